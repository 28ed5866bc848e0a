"""From the user's verbs to drafts: items that have a verb, a frame and any pinned words, but no other words yet."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer import associations, written
from rolecast.designer.pool import Pool
from rolecast.english.sensitive import DISTRESSING_VERBS
from rolecast.english.typed_lists import split_words
from rolecast.english.verb_frames import DATIVE_ALTERNATION, NEEDS_A_HEARER, NEEDS_A_PLACE, NEEDS_THAT
from rolecast.english.verb_patterns import (
    AWKWARD_IN_THE_PASSIVE,
    DONE_TO_ANYONE,
    FINE_BOTH_WAYS,
    NEEDS_MORE_THAN_AN_OBJECT,
    TAKES_A_BARE_CLAUSE,
)
from rolecast.events import columns
from rolecast.formats import tables

NOUN_ROLES = ("agent", "patient", "recipient", "instrument", "location", "time")  # in the order of a sentence
MAX_ITEMS = 300  # and verbs
MAX_CHARACTERS = 60  # of a verb or a pinned word
MIN_OBJECT_SHARE = 0.2  # of a verb's uses in the corpus, for it to count as taking an object
_DESIGNS_WITH_AN_OBJECT = ("reversal", "voice", "relative", "dative")


@dataclass(frozen=True)
class Draft:
    verb: str
    roles: tuple[str, ...]
    pins: Mapping[str, str] = field(default_factory=dict)  # by role, or by a slot such as "atypical" or "agent2"
    repeat: int = 0  # how many earlier drafts have this verb

    def event(self) -> dict[str, str]:
        """The verb, and the words pinned in its roles."""
        return {"verb": self.verb} | {role: self.pins[role] for role in self.roles if role in self.pins}


def drafts_of(frame: pd.DataFrame, pool: Pool, design: str, role: str) -> list[Draft]:
    """A draft for each verb that can take the design's frame. A warning names the others."""
    slots = (*NOUN_ROLES, "atypical", "possible", "anomalous", "agent2", f"{role}2")
    headers = {slot: header for slot in slots if (header := tables.find_column(frame, slot))}
    headers["verb"] = tables.require_column(frame, "verb")
    drafts: list[Draft] = []
    left_out = []
    for line, cells in zip(frame.index, columns.contexts(frame, headers), strict=True):
        pins = {slot: re.sub("^(the|an?) ", "", " ".join(cell.split()), flags=re.I) for slot, cell in cells.items()}
        typed = pins.pop("verb", "")
        if pins and not typed:
            raise InputError("words are pinned, but the verb is empty", tables.source_of(frame), line)
        verbs = [typed] if pins else split_words(typed)
        if any(len(word) > MAX_CHARACTERS or "|" in word for word in (*verbs, *pins.values())):
            raise InputError(f"a word may have {MAX_CHARACTERS} characters, and no |", tables.source_of(frame), line)
        for typed in verbs:
            verb = pool.verb(typed)
            if verb is None or (fault := _fault(pool, verb, design, role, pins)):
                left_out.append(f"{typed} ({fault if verb else 'unknown to the event model'})")
            else:
                repeat = sum(draft.verb == verb for draft in drafts)
                drafts.append(Draft(verb, roles_of(pool, verb, design, role, pins), pins, repeat))
        if len(drafts) + len(left_out) > MAX_ITEMS:
            raise InputError(f"a design may have 1 to {MAX_ITEMS} items, and as many verbs")
    if not drafts:
        raise InputError(f"no verb to design with: {', '.join(left_out[:10]) or 'the list is empty'}")
    if left_out:
        warnings.warn(f"left out {', '.join(left_out)}", RolecastWarning, stacklevel=3)
    return drafts


def _shares_with_an_object(pool: Pool, verb: str) -> tuple[float, float]:
    """Of the verb's uses in the corpus, and of its typical events. Where either is unknown, the other stands for it."""
    frame, listed = pool.lexicon.verbs.get(verb), associations.share_with(verb, "agent", "patient")
    in_corpus = frame.objects if frame else 1.0 if listed is None else listed
    return in_corpus, float(in_corpus >= MIN_OBJECT_SHARE) if listed is None else listed


def _can_have_an_object(pool: Pool, verb: str) -> bool:
    in_corpus, listed = _shares_with_an_object(pool, verb)
    return in_corpus >= MIN_OBJECT_SHARE or listed >= 0.5 or bool(written.events(verb)) or verb in DONE_TO_ANYONE


def _usually_has_an_object(pool: Pool, verb: str) -> bool:
    in_corpus, listed = _shares_with_an_object(pool, verb)
    return in_corpus >= MIN_OBJECT_SHARE and listed >= 0.5


def _needs_an_object(design: str, role: str) -> bool:
    return role in ("patient", "recipient") or design in _DESIGNS_WITH_AN_OBJECT


def _fault(pool: Pool, verb: str, design: str, role: str, pins: Mapping[str, str]) -> str:
    """Why a verb won't do, or "". A word pinned in the doubtful role overrules the doubt."""
    frame = pool.lexicon.verbs.get(verb)
    if verb in DISTRESSING_VERBS and not pins:
        return "may distress participants; pin one of its words to keep it"
    if frame is None and not pins and not associations.events_with("verb", verb):
        return "too rare as a verb; pin one of its words to keep it"
    if design == "that":
        if verb in NEEDS_THAT:
            return "can't do without 'that'"
        takes_a_clause = verb in NEEDS_A_HEARER or verb in TAKES_A_BARE_CLAUSE
        return "" if takes_a_clause or pins else "seldom takes a clause both with and without 'that'"
    if design == "dative":
        return "" if verb in DATIVE_ALTERNATION or "recipient" in pins else "doesn't take two objects"
    if _needs_an_object(design, role) and "patient" not in pins and not _can_have_an_object(pool, verb):
        return "seldom takes an object"
    if design == "relative":
        return "" if verb in DONE_TO_ANYONE or pins else "isn't done by anyone to anyone; pin a person to keep it"
    if design == "reversal" and verb in FINE_BOTH_WAYS and not pins:
        return "is as likely either way round; pin a person to keep it"
    if design == "voice" and verb in AWKWARD_IN_THE_PASSIVE and not pins:
        return "has no natural passive; pin one of its words to keep it"
    if verb in NEEDS_MORE_THAN_AN_OBJECT and _needs_an_object(design, role) and role != "recipient" and not pins:
        return "needs more than an object"
    if role in pins:
        return ""
    if role == "instrument" and not associations.associates("verb", verb, role):
        return "seldom has an instrument"
    if role == "recipient" and not (verb in DATIVE_ALTERNATION or (frame and frame.recipient)):
        return "seldom has a recipient"
    return ""


def roles_of(pool: Pool, verb: str, design: str, role: str, pins: Mapping[str, str]) -> tuple[str, ...]:
    """The roles that the item's sentences will have."""
    wanted = {role, *pins}
    is_written = not pins and role in ("agent", "patient") and written.events(verb)  # as "the hen laid the egg" is
    if design == "that" or is_written or _needs_an_object(design, role) or _usually_has_an_object(pool, verb):
        wanted |= {"agent", "patient"}
    elif design == "crossed" or "patient" in pins or not _subject_undergoes(pool, verb):
        wanted.add("agent")
    elif "agent" not in wanted:
        wanted.add("patient")
    if design == "dative":
        wanted.add("recipient")
    if verb in NEEDS_A_PLACE and design != "that" and not is_written:
        wanted.add("location")
    return tuple(name for name in NOUN_ROLES if name in wanted)


def _subject_undergoes(pool: Pool, verb: str) -> bool:
    """Whether a verb without an object has a patient as its subject, as in "the ice melted"."""
    if (share := associations.share_with(verb, "agent")) is not None:
        return share < 0.5
    return verb in pool.lexicon.verbs and pool.lexicon.verbs[verb].subject == "patient"
