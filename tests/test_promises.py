"""Programs written against a release keep working, and what they saved keeps opening.

`stored/` only grows. At a release, record the public surface: python tests/test_promises.py
"""

import dataclasses
import inspect
import json
import re
import zlib
from pathlib import Path

import pandas as pd
import pytest
import typer

import rolecast
from rolecast import models
from rolecast.cli import commands

STORED = Path(__file__).parent / "stored"
EXAMPLES = Path(__file__).parents[1] / "examples"


def _commands(command, name="rolecast"):
    yield name, [flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")]
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _parameters(value):
    """Each parameter's name and, if it can be given by position, its place."""
    if not (inspect.isfunction(value) or dataclasses.is_dataclass(value)):
        return []
    parameters = inspect.signature(value).parameters.values()
    return [p.name if p.kind is p.KEYWORD_ONLY else f"{n} {p.name}" for n, p in enumerate(parameters)]


def surface():
    from rolecast import reading
    from rolecast.web.app import create_app

    text, event = "She said the dog barked.", pd.DataFrame({"verb": ["eat"], "role": "patient", "filler": "pie"})
    tables = {
        "read": reading.EVENT_COLUMNS,
        "read --incremental": reading.WORD_COLUMNS,
        "read --format jsonl": reading.record(rolecast.read(text)[0]),
        "fit": rolecast.fit(event, signature=True),
        "rate": rolecast.rate([text], signature=True),
        "predict --role": rolecast.predict(verb="eat", role="patient"),
        "predict --word": rolecast.predict(verb="eat", word="pie"),
        "similar": rolecast.similar(pd.DataFrame({"verb1": ["eat"], "verb2": "drink"})),
        "that": rolecast.that(text),
        "that --suggest": rolecast.suggest_that(text),
        "say": rolecast.say(pd.DataFrame({"agent": ["dog"], "verb": "bark"})),
        "corpus query": rolecast.query_corpus(STORED / "format-1" / "corpus", verb="hunt"),
        "ccg test": rolecast.ccg_test(EXAMPLES / "grammar")[0],
    }
    routes = create_app().openapi()["paths"]
    return {
        **{f"rolecast.{name}": _parameters(getattr(rolecast, name)) for name in rolecast.__all__},
        **dict(_commands(typer.main.get_command(commands()))),
        **{f"route {path}": list(methods) for path, methods in routes.items()},
        **{f"columns of {name}": list(columns) for name, columns in tables.items()},
    }


def test_the_released_public_surface_is_still_there():
    pytest.importorskip("fastapi", reason="needs the web extra")
    now, released = surface(), json.loads((STORED / "surface.json").read_bytes())
    assert released.keys() - now.keys() == set()
    assert {name: [item for item in now[name] if item in items] for name, items in released.items()} == released


def test_a_format_1_reader_and_event_model_open():
    (sentence,) = rolecast.read("Owls hunt.", model=STORED / "format-1" / "model")
    (owls,) = sentence.events[0].participants
    assert (sentence.events[0].sense, owls.role, owls.head) == ("hunt.01", "ARG0", "owl")
    assert owls.fit == pytest.approx(0.832, abs=2e-3)


def test_a_format_2_reader_opens():
    (sentence,) = rolecast.read("Owls hunt.", model=STORED / "format-2" / "reader-model")
    (owls,) = sentence.events[0].participants
    assert (sentence.events[0].sense, owls.role, owls.thematic, owls.head) == ("hunt.01", "ARG0", "agent", "owl")


def test_a_format_2_event_model_opens():
    folder = STORED / "format-2" / "events-model"
    best = rolecast.predict(agent="cow", verb="eat", role="patient", top=1, model=folder).iloc[0]
    assert (best.filler, best.fit) == ("hay", pytest.approx(3.38, abs=2e-3))
    pair = pd.DataFrame({"verb": ["eat"], "agent1": "cow", "agent2": "owl"})
    assert rolecast.similar(pair, model=folder).similarity[0] == pytest.approx(0.7406, abs=2e-3)


def test_a_format_1_corpus_opens():
    found = rolecast.query_corpus(STORED / "format-1" / "corpus", verb="hunt", role="patient")
    assert found.iloc[0].tolist() == ["hunt", "patient", "mouse", 1, "Owls hunt [mice] at night.", "owls.txt:1", 0]


@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
def test_format_1_nouns_open():
    folder = STORED / "format-1" / "nouns-model"
    table = rolecast.stimuli(["cut"], "instrument", model=folder)
    assert table.loc[0, ["filler", "frequency"]].tolist() == ["knife", 4.2]
    assert table.loc[0, "agent"] in ("chef", "baker")  # the shipped event model picks among its cooks
    assert table.loc[0, "patient"] in ("bread", "cake")  # and its foods


def test_every_kind_of_model_is_stored_in_each_of_its_formats():
    source = "".join(path.read_text("utf-8") for path in models.SHIPPED.parent.rglob("*.py"))
    latest = dict(re.findall(r'^PART, FORMAT.* = "(\w+)", (\d+)', source, re.MULTILINE))
    stored = {(path.parent.name, json.loads(path.read_bytes())["format"]) for path in STORED.rglob(models.MANIFEST)}
    assert stored == {(part, number + 1) for part, last in latest.items() for number in range(int(last))}


def test_the_shipped_models_have_cards_and_stay_within_their_size():
    parts = [manifest.parent for manifest in models.SHIPPED.glob(f"*/{models.MANIFEST}")]
    sizes = {part.name: sum(file.stat().st_size for file in part.iterdir()) for part in parts}
    assert all((part / models.CARD).is_file() for part in parts)
    assert sizes["events"] <= 20e6
    zipped = sum(len(zlib.compress(file.read_bytes(), 1)) for part in parts for file in part.iterdir())
    assert zipped <= 96e6  # so that the wheel stays under 100 MB


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(values)}" for name, values in surface().items())
    (STORED / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
