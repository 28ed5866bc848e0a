"""The nouns and verbs of WordNet 3.0's database files (`data.noun`, `data.verb` and `index.sense`)."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from rolecast.core.errors import InputError
from rolecast.formats.files import read_lines


@dataclass(frozen=True)
class Sense:
    """One meaning of a word."""

    rank: int  # from 1
    count: int  # how often it was tagged in SemCor
    ancestors: frozenset[str]  # it and its hypernyms, named as in "tool.1"
    usages: frozenset[str]  # such as "ethnic_slur.1"
    definition: str
    lineage: tuple[tuple[str, ...], ...] = field(default=(), compare=False)  # its synonyms, then each hypernym's


def load(folder: Path, word_class: str = "noun") -> dict[str, list[Sense]]:
    """The senses of each common noun, or of each verb. A sense that is spelled with a capital is left out."""
    words: dict[str, list[str]] = {}
    definitions: dict[str, str] = {}
    pointers: dict[tuple[str, str], list[str]] = defaultdict(list)
    entries: list[tuple[str, str, int, int]] = []
    path, number = folder / f"data.{word_class}", 0
    try:
        for number, line in enumerate(read_lines(path), 1):  # noqa: B007
            if not line.startswith(" "):  # the licence is indented
                offset, _, _, count, *rest = line.partition("|")[0].split()
                words[offset], links = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
                definitions[offset] = line.partition("|")[2].partition('; "')[0].strip()  # without its examples
                links = links[: 4 * int(rest[2 * int(count, 16)])]  # a verb's frames follow them
                for symbol, target in zip(links[::4], links[1::4], strict=True):
                    pointers[offset, symbol].append(target)
        path = folder / "index.sense"
        for number, line in enumerate(read_lines(path), 1):  # noqa: B007
            key, offset, rank, count = line.split()
            if key.partition("%")[2].startswith("1" if word_class == "noun" else "2"):
                entries.append((key.partition("%")[0], offset, int(rank), int(count)))
    except InputError:
        raise
    except (ValueError, IndexError):
        raise InputError("not a line of a WordNet database", path, number) from None

    names = {at: f"{word}.{rank}" for word, at, rank, _ in entries if word == "".join(words.get(at, [])[:1]).lower()}
    senses: dict[str, list[Sense]] = defaultdict(list)
    for word, offset, place, times in entries:
        if word in words.get(offset, ()):
            above = [offset]
            for synset in above:
                above += [parent for parent in pointers.get((synset, "@"), ()) if parent not in above]
            ancestors, usages = (
                frozenset(names.get(at, "") for at in group) for group in (above, pointers.get((offset, ";u"), ()))
            )
            lineage = tuple(tuple(words.get(at, ())) for at in above)
            senses[word].append(Sense(place, times, ancestors, usages, definitions[offset], lineage))
    return {word: sorted(of_word, key=lambda sense: sense.rank) for word, of_word in senses.items()}
