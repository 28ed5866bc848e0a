"""`stimuli`: verbs in, a row per sentence out."""

import re
import warnings
from collections.abc import Iterable
from typing import Any

import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import parse_role
from rolecast.designer import scenes
from rolecast.designer.casting import Casting, Draft
from rolecast.designer.designs import DESIGNS, Items
from rolecast.designer.nouns import Lexicon
from rolecast.designer.pool import SUITS, Pool
from rolecast.designer.sentences import sentences
from rolecast.events.model import EventModel, Item
from rolecast.events.vocabulary import Lemma
from rolecast.formats import tables
from rolecast.formats.files import StrPath

MAX_ITEMS = 300  # and verbs
MAX_CHARACTERS = 60  # of a verb or a pinned word
_BARE = ("saw", "wound", "found", "lay", "fell", "bore", "ground")  # in a list of verbs, not past tenses
_CLEAR = 1.0  # a smaller difference in fit is seldom one that readers feel
_TRANSITIVE, _CLAUSAL = 0.2, 0.01  # the share of a verb's uses that shows it takes an object, or a clause


def stimuli(
    verbs: Iterable[str] | pd.DataFrame,
    role: str | None = None,
    items: int | None = None,
    *,
    design: str = "typicality",
    exclude: Iterable[str] = (),
    match: pd.DataFrame | None = None,
    seed: int = 0,
    model: StrPath | None = None,
) -> pd.DataFrame:
    """Propose matched sentence sets, by default one for each verb.

    A table of `verbs` may pin words in columns named by role, `atypical`, or `agent2` and the like. `match` is
    a table of further norms to match on: a `word` column, and numbers.
    """
    if design not in DESIGNS:
        raise InputError(f"unknown design {design!r}; use {', '.join(DESIGNS)}")
    role = DESIGNS[design].roles[0] if role is None else parse_role(role)
    if role not in DESIGNS[design].roles:
        raise InputError(f"the {design} design has no {role} target; use {', '.join(DESIGNS[design].roles)}")
    frame = verbs if isinstance(verbs, pd.DataFrame) else pd.DataFrame({"verb": _listed(verbs)})
    if len(frame) > MAX_ITEMS or not (items is None or 0 < items <= MAX_ITEMS):
        raise InputError(f"a design may have 1 to {MAX_ITEMS} items, and as many verbs")
    pool = Pool(Lexicon.load(model), EventModel.load(model), _listed(exclude), match)
    drafts = _drafts(frame, pool, design, role)
    count = items or len(drafts)
    # A verb's further items start afresh, since pinned words would repeat.
    drafts += [Draft(drafts[n % len(drafts)].verb, drafts[n % len(drafts)].roles) for n in range(count - len(drafts))]
    judged = ("agent", "patient") if design == "reversal" else (role,)  # there, both words change their role
    casting = Casting(pool, drafts, seed)
    table = _table(DESIGNS[design].build(casting, role, count), role, judged, pool, model)
    if design == "typicality" and (doubtful := casting.doubtful(role)):
        message = f"little evidence supports the typical {role} in items {', '.join(str(n + 1) for n in doubtful)}"
        warnings.warn(f"{message}; read those first, and pin a better word", RolecastWarning, stacklevel=2)
    # Conditions come in pairs, the better first; those of voice and that have one event.
    gaps = pd.Series(table["fit"].to_numpy()[::2] - table["fit"].to_numpy()[1::2], table["item"][::2])
    if design not in ("voice", "that") and len(weak := gaps.index[gaps < _CLEAR].unique()):
        message = f"the conditions differ by less than {_CLEAR:g} in fit in items {', '.join(map(str, weak))}"
        warnings.warn(f"{message}; give more verbs than items, or pin words", RolecastWarning, stacklevel=2)
    return table


def _listed(words: Iterable[str]) -> list[str]:
    return re.split("[,\n]", words) if isinstance(words, str) else list(words)


def _drafts(frame: pd.DataFrame, pool: Pool, design: str, role: str) -> list[Draft]:
    """A draft for each verb that can take the design's frame."""
    columns = {
        slot: column
        for slot in (*SUITS, "atypical", "agent2", f"{role}2")
        if (column := tables.find_column(frame, slot))
    }
    columns["verb"] = tables.require_column(frame, "verb")
    drafts, skipped = [], []
    for line, cells in zip(frame.index, frame[list(columns.values())].itertuples(index=False), strict=True):
        words = ("" if pd.isna(cell) else " ".join(str(cell).split()) for cell in cells)
        pins = {
            slot: re.sub("^(the|an?) ", "", word, flags=re.I) for slot, word in zip(columns, words, strict=True) if word
        }
        if any(len(word) > MAX_CHARACTERS for word in pins.values()):
            raise InputError(f"a word may have {MAX_CHARACTERS} characters", tables.source_of(frame), line)
        if not pins:
            continue
        if "verb" not in pins:
            raise InputError("words are pinned, but the verb is empty", tables.source_of(frame), line)
        typed = pins.pop("verb")
        entry = pool.model.entry(f"to {typed}" if typed.lower() in _BARE else typed, "verb")
        verb = Lemma(pool.model.vocabulary.words[entry.ids[0]])
        if fault := _fault(pool, verb, design, role, pins) if entry.known else "unknown to the event model":
            skipped.append(f"{typed} ({fault})")
        else:
            drafts.append(Draft(verb, _roles(pool, verb, design, role, pins), pins))
    if not drafts:
        raise InputError(f"no verb to design with: {', '.join(skipped[:10]) or 'the list is empty'}")
    if skipped:
        warnings.warn(f"left out {', '.join(skipped)}", RolecastWarning, stacklevel=3)
    return drafts


def _needs_object(design: str, role: str) -> bool:
    return role in ("patient", "recipient") or design in ("reversal", "voice")


def _fault(pool: Pool, verb: str, design: str, role: str, pins: dict[str, str]) -> str:
    """Why a verb won't do, or "". A word pinned in the doubtful role overrules the corpus."""
    frame = pool.lexicon.verbs.get(verb)
    if frame is None:
        return "" if pins else "too rare as a verb; pin one of its words to keep it"
    if design == "that":
        return "" if frame.clauses >= _CLAUSAL or pins else "seldom takes a clause with 'that'"
    if (
        _needs_object(design, role)
        and frame.objects < _TRANSITIVE
        and "patient" not in pins
        and not scenes.takes(verb, "patient")
    ):
        return "seldom takes an object"
    if role == "instrument" and frame.objects < _TRANSITIVE and role not in (*frame.seen, *pins):
        return "seldom has an instrument"
    if role == "recipient" and not (frame.recipient or role in pins or scenes.takes(verb, role)):
        return "seldom has a recipient"
    return ""


def _roles(pool: Pool, verb: str, design: str, role: str, pins: dict[str, str]) -> tuple[str, ...]:
    frame = pool.lexicon.verbs.get(verb)
    transitive = design == "that" or frame is None or frame.objects >= _TRANSITIVE
    transitive |= _needs_object(design, role) and scenes.takes(verb, "patient")
    undergoes = frame is not None and frame.subject == "patient" and design == "typicality" and "patient" not in pins
    wanted = {role, *pins, *(["agent", "patient"] if transitive else [] if undergoes else ["agent"])}
    wanted |= set() if "agent" in wanted else {"patient"}
    return tuple(name for name in SUITS if name in wanted)


def _table(items: Items, role: str, judged: tuple[str, ...], pool: Pool, model: StrPath | None) -> pd.DataFrame:
    numbers, trials = zip(*((number, trial) for number, own in enumerate(items, 1) for trial in own), strict=True)
    fillers = [trial.event[role] for trial in trials]
    scores = pool.model.score([Item(t.event, name, t.event[name]) for t in trials for name in judged], zeroed=False)
    fit, percentile = (own.astype(float).reshape(len(trials), -1).mean(1) for own in (scores.fit, scores.percentile))
    columns: dict[str, Any] = {
        "item": numbers,
        "condition": [trial.condition for trial in trials],
        "verb": [trial.report[1] if trial.report else trial.event["verb"] for trial in trials],
        "role": role,
        "filler": fillers,
        "sentence": sentences(trials, pool, model),
        "fit": fit.round(3),
        "percentile": percentile.round(1),
        **dict(zip(pool.names, pool.measures(fillers).T, strict=True)),
        "animacy": [noun.animacy if noun.kind else "" for noun in map(pool.noun, fillers)],
    }
    table = pd.DataFrame(columns).astype({"length": int})
    if trials[0].report:
        return table
    # With the context under its roles' names, `fit` can score the table again after edits.
    context = {name: [trial.event.get(name, "") for trial in trials] for name in SUITS if name != role}
    return table.assign(**{name: words for name, words in context.items() if any(words)})
