"""Which items of a set that was given back are to be drawn again, and drawing them."""

import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer.casting import Casting
from rolecast.designer.designs import DESIGNS
from rolecast.designer.drafts import Draft, roles_of
from rolecast.designer.regions import bare_words
from rolecast.designer.selection import Selection
from rolecast.designer.sheet import Sheet
from rolecast.designer.trials import Item, Trial
from rolecast.events import columns

Labels = str | Iterable[object]


@dataclass
class Entry:
    """An item of the set, with the designer's own record of it if it has just been drawn."""

    trials: list[Trial]
    drawn: Item | None = None


def lemmas_of(casting: Casting, trials: Iterable[Trial]) -> set[str]:
    words = {word for trial in trials for word in bare_words(trial.sentence)}
    return words | set(map(casting.pool.lemma, words))


def unwanted_items(entries: dict[str, Entry], keep: Labels | None, redraw: Labels, casting: Casting) -> list[str]:
    kept, redrawn = _named(keep or (), entries), _named(redraw, entries)
    if both := kept & redrawn:
        raise InputError(f"item {', '.join(sorted(both))} can't be both kept and redrawn")
    return [
        label
        for label, entry in entries.items()
        if label not in kept
        if keep is not None or label in redrawn or not casting.excluded.isdisjoint(lemmas_of(casting, entry.trials))
    ]


def _named(labels: Labels, known: Collection[str]) -> set[str]:
    """The items of a list, or of a text such as "1, 4, 7-12"."""
    typed = re.findall(r"[^,;\s]+", re.sub(r"\s*[-–]\s*", "-", labels)) if isinstance(labels, str) else labels
    found = set()
    for label in (str(label).casefold().removesuffix(".0") for label in typed):
        if label in known:
            found.add(label)
        elif (ends := re.fullmatch(r"(\d{1,9})-(\d{1,9})", label)) and int(ends[1]) <= int(ends[2]):
            found |= {name for name in known if name.isdecimal() and int(ends[1]) <= int(name) <= int(ends[2])}
        else:
            raise InputError(f"there is no item {label[:40]}; the items are {columns.some(list(known), str)}")
    return found


def design_of(sheet: Sheet, casting: Casting) -> str:
    for name, design in DESIGNS.items():
        if set(design.conditions) == set(sheet.layout.condition_names):
            casting.role = casting.role if casting.role in design.roles else design.roles[0]
            return name
    known = "; ".join(", ".join(design.conditions) for design in DESIGNS.values())
    raise InputError(f"items can be drawn only for a set whose conditions are those of a design: {known}")


def redraw_items(entries: Sequence[Entry], selection: Selection, design: str) -> None:
    """All new words if that can be done; or else at least a new word in each later condition."""
    casting, unchanged = selection.casting, []
    for done, entry in enumerate(entries, 1):
        old, item = entry.trials, None
        if verb := casting.pool.verb(old[0].verb) if old[0].verb else None:
            context = dict.fromkeys(old[0].event, "") if design != "that" else {}
            draft = Draft(verb, roles_of(casting.pool, verb, design, casting.role, context), {}, done)
            item = selection.make(draft)
            if not item and design in ("typicality", "graded"):
                casting.taken -= {casting.pool.lemma(word) for word in old[0].event.values()}
                item = selection.make(draft)
                casting.reserve(list(old[0].event.values()))
        if item:
            entry.trials = [replace(trial, item=old[0].item, answer=old[0].answer) for trial in item.trials]
            entry.drawn = item
        else:
            unchanged.append(f"{old[0].item} ({old[0].verb})")
        if selection.progress:
            selection.progress(done, len(entries))
    if unchanged:
        message = f"no other words make the contrast in item {', '.join(unchanged)}, so it stays as it was"
        warnings.warn(f"{message}; edit or delete its rows", RolecastWarning, stacklevel=3)
