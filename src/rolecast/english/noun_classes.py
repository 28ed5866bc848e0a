"""What kind of thing each of 17,500 nouns names.

The classes come from each noun's first four senses in WordNet 3.0 (copyright 2006 by Princeton University), weighed by
corpus counts and by the noun's uses as an instrument in the tables of typical events. The table is a fixed input: no
model is run to remake it, and a wrong row is corrected in place.
"""

from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_suffix(".tsv")


@cache
def noun_classes() -> dict[str, list[str]]:
    """For each noun, some of person, animal, thing, implement, place and abstract."""
    rows = (line.split("\t") for line in TABLE.read_text("utf-8").splitlines())
    return {noun: classes.split() for noun, classes in rows}
