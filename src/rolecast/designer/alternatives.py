"""Which nouns could take a typical word's place, and which could not.

A middling rating may mean "unlikely", or that the rater is unsure whether a thing can be done at all. So what is
possible is settled first, from tables of what each kind of action can be done to or with; the rater then says how
likely it is.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

import numpy as np

from rolecast.designer import associations, data, written
from rolecast.designer.pool import Mask, Pool, everyday_nouns
from rolecast.designer.wording import Event

MIN_FIT = 1.0  # with the verb alone; about that of a noun rated 3 or 4 of 7 in the tables of typical events
_TOO_BIG_FOR_A_ROOM = ("road vehicle", "heavy machine", "craft", "structure", "plant", "beast")


@cache
def nouns_of(entries: str) -> frozenset[str]:
    """The nouns of a cell such as "@blade spade", where @ marks a group or a class. A dash means none."""
    groups = {row["group"]: row["members"] for row in data.rows("noun_groups")}
    found: set[str] = set()
    for entry in entries.removeprefix("-").split():
        name = entry.removeprefix("@")
        if entry == name:
            found.add(entry)
        elif name in groups:
            found |= nouns_of(groups[name])
        else:
            found |= {noun for noun, sort in everyday_nouns().items() if sort.noun_class == name.replace("_", " ")}
    return frozenset(found)


@cache
def _listed(column: str) -> dict[tuple[str, str], set[str]]:
    """By a role, and the verb or the typical noun that decides."""
    found: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in data.rows("contrasts"):
        for word in nouns_of(row["when"]):
            found[row["role"], word.replace("_", " ")] |= nouns_of(row[column])
    return dict(found)


def _entry(pool: Pool, event: Event, role: str, column: str) -> Collection[str] | None:
    """What the tables list; None if they are silent. A verb's own row overrules those that it shares."""
    if role == "patient" and (cell := written.cell(event["verb"], column)):
        return nouns_of(cell)
    decider = event["verb"] if role in ("patient", "recipient") else pool.lemma(event[role])
    return _listed(column).get((role, decider))


def _from_table(pool: Pool, event: Event, role: str, column: str) -> Mask:
    return pool.among(_entry(pool, event, role, column) or ())


def possible(pool: Pool, event: Event, role: str, is_pinned: bool = False) -> Mask:
    """The nouns that could have this role in the event, however unlikely. For a pinned word, some are always sought."""
    sort, listed = pool.sort(event[role]), _from_table(pool, event, role, "possible")
    if role == "patient" and _entry(pool, event, role, "possible") is not None:
        alike = pool.kinds == "animal" if sort.kind == "animal" else (pool.animacy == "animate") == sort.is_animate
        if (listed & alike).any() or not is_pinned:
            return np.asarray(listed & alike)
    if role == "time":
        return pool.among(nouns_of("@moment"))
    if role == "recipient":
        return listed if listed.any() else pool.among(nouns_of("@personage"))
    if role == "location" and pool.sort(event.get("patient", "")).noun_class in _TOO_BIG_FOR_A_ROOM:
        listed &= pool.among(nouns_of("@open_ground @water"))
    if role in ("location", "instrument"):
        return listed if sort.noun_class else _like_the_verbs_own(pool, event, role)
    if sort.kind in ("person", "group") or (role == "agent" and not sort.kind):
        # A waiter is an unlikely agent of another's trade, but things happen to waiters as they do to anyone.
        return pool.among(nouns_of("@adult" if role == "agent" else "@personage"))
    if sort.kind == "animal":
        animals = pool.among(nouns_of("@animal"))
        if role == "agent":  # few can bark or sting
            return animals & _like_the_verbs_own(pool, event, role)
        return listed & animals if (listed & animals).any() else animals
    allowed = listed if listed.any() else _like_the_verbs_own(pool, event, role)
    return allowed & np.isin(pool.animacy, sort.animacy) if sort.kind else allowed


def _like_the_verbs_own(pool: Pool, event: Event, role: str) -> Mask:
    """Where the tables are silent: nouns in the classes of the verb's typical fillers, which fit the verb itself."""
    classes = {pool.sort(word).noun_class for word in associations.associates("verb", event["verb"], role)} - {""}
    return np.isin(pool.classes, list(classes)) & (pool.fits_with(event["verb"], role) >= MIN_FIT)


def anomalous(pool: Pool, event: Event, role: str) -> Mask:
    """The nouns that probably couldn't."""
    listed = _from_table(pool, event, role, "anomalous")
    if role == "agent":
        listed = pool.among(nouns_of("@thing @critter @insect @sea_animal"))
    elif role != "patient":
        listed = listed if listed.any() else pool.among(nouns_of("@thing"))
    elif not written.cell(event["verb"], "anomalous") and not listed.any():
        listed = pool.among(nouns_of("@thing @intangible" if pool.sort(event[role]).is_animate else "@intangible"))
    return listed & ~possible(pool, event, role) & ~_from_table(pool, event, role, "possible")
