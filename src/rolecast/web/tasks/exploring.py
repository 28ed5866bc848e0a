"""The Explore view."""

from difflib import SequenceMatcher, get_close_matches
from typing import Any

import numpy as np

from rolecast.core.errors import InputError
from rolecast.core.roles import parse_role
from rolecast.english.frequency import frequency
from rolecast.events import api as events
from rolecast.events.ambiguity import with_verbs_chosen
from rolecast.events.model import EventModel, Item
from rolecast.events.participants import DECIMALS
from rolecast.events.vocabulary import Vocabulary
from rolecast.formats.cells import is_missing
from rolecast.formats.files import StrPath
from rolecast.web import schemas
from rolecast.web.worker import Progress

MAX_SUGGESTIONS = 3
MIN_LIKENESS = 0.74  # of two spellings, by difflib; four letters with one wrong have 0.75
# Of a word's uses in the model's corpus, the share as a verb. "Knife" has 0.001, "chair" 0.003 and "milk" 0.02.
MIN_VERB_SHARE = 0.004


def predict(body: schemas.PredictRequest, model: StrPath | None, _: Progress) -> schemas.PredictAnswer:
    event = _event(body)
    return schemas.PredictAnswer(fillers={role: _fillers(role, event, body.top, model) for role in body.roles})


def explore(body: schemas.PredictRequest, model: StrPath | None, _: Progress) -> schemas.ExploreAnswer:
    judge, typed = EventModel.load(model), {role: word for role, word in _event(body).items() if not is_missing(word)}
    words = {role: _checked(word, role, judge) for role, word in typed.items()}
    event = {role: word for role, word in typed.items() if words[role].used}
    if len(event) > 1:
        (context,) = with_verbs_chosen([event], judge)
        fits = judge.fit([Item(context, role, context[role]) for role in event])
        for role, fit in zip(event, fits.tolist(), strict=True):
            words[role].fit = round(fit, DECIMALS)
    asked = [role for role in body.roles if event.keys() - {parse_role(role)}]
    return schemas.ExploreAnswer(words=words, fillers={role: _fillers(role, event, body.top, model) for role in asked})


def _event(body: schemas.PredictRequest) -> dict[str, str]:
    event = {parse_role(role): word for role, word in body.event.items()}
    if len(event) < len(body.event):
        raise InputError("the event names one role twice")
    return event


def _fillers(role: str, event: dict[str, Any], top: int, model: StrPath | None) -> Any:
    return events.predict(role=role, top=top, model=model, **event).to_dict("records")


def _checked(word: str, role: str, judge: EventModel) -> schemas.Word:
    """Whether the model can use a typed word in this role, and what its user should know about that."""
    entry, vocabulary, taken_as = judge.entry(word, role), judge.vocabulary, judge.scored_as(word, role)
    in_roles = np.exp(judge.bias[:, entry.ids[0]])
    is_seldom_a_verb = role == "verb" and in_roles[judge.column(role)] / in_roles.sum() < MIN_VERB_SHARE
    if not entry.in_dictionary:
        notice = "Unknown word, so it is left out."
    elif is_seldom_a_verb and entry.ids[0] not in vocabulary.verbs:
        notice = "Not a verb, so it is left out. It may belong in another role."
    elif is_seldom_a_verb:
        return schemas.Word(notice="Seldom a verb. It may belong in another role.")
    elif not entry.known:
        return schemas.Word(notice=f"A rare word, so “{taken_as}” stands in for it.")
    else:
        return schemas.Word()
    return schemas.Word(used=False, notice=notice, suggestions=_suggestions(word, role, vocabulary))


def _suggestions(typed: str, role: str, vocabulary: Vocabulary) -> list[str]:
    """The verbs or common nouns that are spelled most like it; of two as like, the commoner first."""
    known, word = vocabulary.words, "".join(typed.lower().split()[-1:])[:40]
    if role == "verb":
        candidates = [known[index] for index in vocabulary.verbs]
    else:
        candidates = known if role == "manner" else known[: vocabulary.nouns]
    near = get_close_matches(word, [one for one in candidates if one[0] != "<"], 10 * MAX_SUGGESTIONS, MIN_LIKENESS)
    near.sort(key=lambda one: (-round(SequenceMatcher(None, word, one).ratio(), 1), -frequency(one)))
    return near[:MAX_SUGGESTIONS]
