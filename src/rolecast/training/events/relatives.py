"""Stand-ins for rare nouns from WordNet."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from rolecast.formats.wordnet import Sense

Senses = Mapping[str, Sequence[Sense]]


def relatives(senses: Senses, rare: Sequence[str], nouns: Sequence[str], count: int) -> dict[str, list[int]]:
    """For each rare word in WordNet, the places in `nouns` of those whose first senses share most of its hypernyms."""
    known = [place for place, noun in enumerate(nouns) if noun in senses]
    if len(known) < count:
        return {}
    uses = Counter(name for place in known for name in senses[nouns[place]][0].ancestors if name)
    columns = {name: column for column, name in enumerate(sorted(uses))}
    weights = np.log(len(known) / np.array([uses[name] for name in columns])) + 1e-3

    def vectors(words: Sequence[str]) -> sparse.csr_array:
        cells = [
            (row, columns[name]) for row, word in enumerate(words) for name in senses[word][0].ancestors if name in uses
        ]
        rows, places = np.array(cells, np.int64).reshape(-1, 2).T
        lengths = np.sqrt(np.bincount(rows, weights[places] ** 2))
        return sparse.csr_array((weights[places] / lengths[rows], (rows, places)), (len(words), len(columns)))

    table, words = vectors([nouns[place] for place in known]).T, [word for word in rare if word in senses]
    # Of near ties the commoner noun wins, as the model knows it better.
    rarity, found = 0.05 * np.arange(len(known)) / len(known), {}
    for first in range(0, len(words), 1000):
        part = words[first : first + 1000]
        distances = rarity - (vectors(part) @ table).toarray()
        for word, row, near in zip(part, distances, np.argpartition(distances, count - 1)[:, :count], strict=True):
            found[word] = [known[n] for n in near[np.argsort(row[near])]]
    return found
