"""Which column of an uploaded table is put to which use: as the sentence, the verb, the item, and so on.

The library goes by headers. So the page guesses as the library would, lets the user change the guess, and then hands
over a table in which each chosen column has its use for a header.
"""

from contextlib import suppress

import pandas as pd

from rolecast import rating
from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES
from rolecast.designer.layout import CONDITION_HEADERS, ITEM_HEADERS, Layout
from rolecast.events import columns
from rolecast.formats.cells import header_key
from rolecast.formats.tables import TEXT_HEADERS
from rolecast.web.schemas import Measure

Uses = dict[str, int | None]  # each use's column, from 0

USES: dict[Measure, tuple[str, ...]] = {
    "rate": ("sentence", "context", "target", "role", "filler", *ROLES),
    "fit": ("sentence", "role", "filler", *ROLES),
    "surprisal": ("sentence", "context", "word", "item", "condition", "position"),
    "set": ("item", "condition", "sentence"),
}
_HEADERS = {"sentence": TEXT_HEADERS, "item": ITEM_HEADERS, "condition": CONDITION_HEADERS}


def guess(frame: pd.DataFrame, measure: Measure) -> Uses:
    keys = [header_key(str(name)) for name in frame.columns]
    found = {
        use: next((keys.index(header) for header in _HEADERS.get(use, (use,)) if header in keys), None)
        for use in USES[measure]
    }
    if "verb" in found:
        with suppress(InputError):  # then the headers alone decide, and scoring will say what is unclear
            named = columns.role_columns(frame)
            found |= {role: list(frame.columns).index(named[role]) if role in named else None for role in ROLES}
    if found.get("context") is not None and (measure == "surprisal" or not _is_rated_in_context(frame, found)):
        found["context"] = None
    if measure == "rate" and found["sentence"] is not None:
        found |= dict.fromkeys(("role", "filler", *ROLES))
    if measure == "surprisal" and found["sentence"] is not None:
        found |= dict.fromkeys(("word", "item", "condition", "position"))
    return found


def _is_rated_in_context(frame: pd.DataFrame, found: Uses) -> bool:
    """A `context` column may hold only the names of conditions."""
    texts = {use: place for use in ("sentence", "context", "target") if (place := found[use]) is not None}
    chosen = frame.iloc[:, list(texts.values())].set_axis(list(texts), axis=1)
    return len(texts) > 1 and rating.texts_of(chosen, None, None, None)[1]["context"] != "none"


def suited_measure(frame: pd.DataFrame) -> Measure:
    with suppress(InputError):
        if None not in guess(frame, "set").values() and not Layout.of(frame).fault():
            return "set"
    if guess(frame, "fit")["filler"] is not None:
        return "fit"
    return "rate" if guess(frame, "surprisal")["word"] is None else "surprisal"


def renamed(frame: pd.DataFrame, measure: Measure, uses: Uses) -> pd.DataFrame:
    """The chosen columns under the names of their uses, and then the others.

    One that the library would take by its header, though the user chose otherwise, gets "unused" before its name.
    """
    chosen = {use: place for use, place in uses.items() if place is not None}
    if not uses.keys() <= set(USES[measure]) or not all(0 <= place < frame.shape[1] for place in chosen.values()):
        raise InputError(f"`uses` gives the number of a column, from 0, for any of {', '.join(USES[measure])}")
    guessed, names = set(guess(frame, measure).values()), list(map(str, frame.columns))
    others = {
        place: f"unused {name}" if place in guessed or header_key(name) in chosen else name
        for place, name in enumerate(names)
        if place not in chosen.values()
    }
    return frame.iloc[:, [*chosen.values(), *others]].set_axis([*chosen, *others.values()], axis=1)
