"""Write the table of noun classes by which the reader tells an instrument from a manner or a companion.

python scripts/noun_classes.py nltk_data/corpora/wordnet
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from rolecast.designer.nouns import ABSTRACT, Lexicon
from rolecast.events import typical
from rolecast.events.model import EventModel
from rolecast.formats import wordnet
from rolecast.reader.thematic import NOUN_CLASSES
from rolecast.training.designer.classes import class_of

IMPLEMENTS = {"tool", "device", "container", "vehicle"}
SENSES = 4  # later ones are too rare to count: a dog is also a kind of catch
LEAST_USES = 4  # as an instrument in the tables of typical events, for a noun to count as one whatever its class
# After "with" these are manners, though each has a sense or a use as an instrument.
MANNERS = """
    air alarm courage effort energy fear force gesture glance jerk laugh laughter look motion nod patience relief skill
    smile speed style tone violence voice way
""".split()


def classes(senses: list[wordnet.Sense], usual: str, uses: int) -> Iterator[str]:
    """`usual` is the class of the noun's commonest use."""
    could = not IMPLEMENTS.isdisjoint(map(class_of, senses[:SENSES]))
    if usual in IMPLEMENTS or (could and uses >= LEAST_USES):
        yield "implement"
    elif usual in ("person", "group") and uses < LEAST_USES:
        yield "person"
    elif usual in ABSTRACT and uses < LEAST_USES and not could:
        yield "abstract"
    elif usual != "place":
        yield "thing"
    if usual in ("place", "animal"):
        yield usual


def main(folder: str) -> None:
    senses, nouns = wordnet.load(Path(folder)), Lexicon.load().nouns
    uses = typical.uses()["instrument"]
    rows = dict.fromkeys(MANNERS, "abstract")
    for word in EventModel.load().vocabulary.words:
        if word in senses and word not in rows:
            usual = nouns[word].kind if word in nouns else class_of(senses[word][0])
            rows[word] = " ".join(classes(senses[word], usual, uses[word]))
    NOUN_CLASSES.write_text("".join(f"{word}\t{own}\n" for word, own in sorted(rows.items())), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
