"""Write the table of common verbs that mean much the same as each rare one.

python scripts/verb_relatives.py WORDNET    # WordNet 3.0's folder, with data.verb and index.sense

A verb's relatives are the synonyms of its first sense, and then the more general verbs above that sense.
"""

import sys
from pathlib import Path

from rolecast.english.frequency import zipf
from rolecast.english.verb_relatives import TABLE
from rolecast.formats import wordnet

COMMON = 4.5  # on the Zipf scale; a verb this frequent needs no relatives
RARE = 2.5  # and one this rare is of no use as a relative
MAX_RELATIVES = 4
MAX_RANK = 2  # a synonym must have the sense as its first or second, or it would mostly mean something else
TOO_GENERAL = frozenset("be have do make get take give change alter modify act move go cause".split())


def relatives_of(verb: str, senses: dict[str, list[wordnet.Sense]]) -> list[str]:
    first, found = senses[verb][0], []
    for height, synonyms in enumerate(first.lineage[:3]):
        for place, word in enumerate(synonyms):
            names_its_kind = height > 0 and place == 0
            if names_its_kind or any(sense.lineage[0] == synonyms for sense in senses.get(word, [])[:MAX_RANK]):
                found.append(word.replace("_", " "))
    useful = (word for word in found if word != verb and word not in TOO_GENERAL and zipf(word) > RARE)
    return list(dict.fromkeys(useful))[:MAX_RELATIVES]


if __name__ == "__main__":
    senses = wordnet.load(Path(sys.argv[1]), "verb")
    rows = {verb: relatives_of(verb, senses) for verb in sorted(senses) if verb.isalpha() and zipf(verb) < COMMON}
    TABLE.write_text("".join(f"{verb}\t{','.join(words)}\n" for verb, words in rows.items() if words), "utf-8")
