"""Designing a set of stimuli, and revising one."""

from typing import Any

import pandas as pd

from rolecast.designer import api, balance, revising
from rolecast.designer.designs import DESIGNS
from rolecast.designer.layout import Layout
from rolecast.formats.files import StrPath
from rolecast.web import schemas
from rolecast.web.tasks.frames import fields_of, frame_of
from rolecast.web.worker import Progress

# What each design is about, and an example of its conditions.
_EXPLAINED = {
    "typicality": ("One word is typical, or possible but unlikely.", "The chef cut the bread / the candle."),
    "graded": ("One word is typical, possible or impossible.", "The chef cut the bread / the candle / the breeze."),
    "reversal": ("Two people swap roles.", "The nurse bandaged the boy. / The boy bandaged the nurse."),
    "crossed": (
        "Two agents by two words, each of which suits one of them.",
        "The surgeon / the astronaut repaired the artery / the satellite.",
    ),
    "voice": ("One event, active and passive.", "The chef cut the bread. / The bread was cut by the chef."),
    "that": (
        "Your verbs, such as say and know, report an event with and without “that”.",
        "The waiter said (that) the chef cut the bread.",
    ),
    "relative": (
        "A subject relative clause and an object relative clause.",
        "The nurse who thanked the doctor / who the doctor thanked left.",
    ),
    "dative": (
        "Your verbs, such as give and send, have two objects or a phrase with “to”.",
        "The clerk gave the guest the key / the key to the guest.",
    ),
}


def designs() -> dict[str, dict[str, Any]]:
    return {
        name: {"conditions": design.conditions, "roles": design.roles}
        | dict(zip(("about", "example"), _EXPLAINED[name], strict=True))
        for name, design in DESIGNS.items()
    }


def stimuli(body: schemas.StimuliRequest, model: StrPath | None, progress: Progress) -> schemas.TableAnswer:
    options: dict[str, Any] = _options(body) | {"design": body.design, "model": model, "progress": progress}
    return answer_for(api.stimuli(body.verbs, body.role, body.items, **options))


def revise(body: schemas.ReviseRequest, model: StrPath | None, progress: Progress) -> schemas.TableAnswer:
    options: dict[str, Any] = _options(body) | {"keep": body.keep, "model": model, "progress": progress}
    return answer_for(revising.revise_stimuli(frame_of(body), **options))


def _options(body: schemas.DesignOptions) -> dict[str, Any]:
    options = body.model_dump(include=set(schemas.DesignOptions.model_fields))
    return {"match": "surprisal" if options.pop("match_surprisal") else None} | options


def answer_for(table: pd.DataFrame) -> schemas.TableAnswer:
    conditions = set(Layout.of(table).condition_names)
    design = next((name for name, one in DESIGNS.items() if set(one.conditions) == conditions), None)
    summary = schemas.Table(**fields_of(balance.balance(table)))
    return schemas.TableAnswer(**fields_of(table), balance=summary, design=design)
