"""That the benchmark measures the right things. No test depends on a speed."""

import json
import os
from functools import partial

import pytest

from rolecast.evaluation.bench import interfaces, jobs, measure, page, reading, saying
from rolecast.evaluation.bench.features import CORPUS_BUILD, FEATURES, Sample


def rows_of(result):
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_a_row_for_each_side_with_its_spread_and_memory(run):
    (own,) = rows_of(run("bench", "--job", "ccg", "--rounds", "2", "--format", "jsonl"))
    assert list(own) == list(jobs.COLUMNS)
    assert 0 < own["low"] <= own["median"] <= own["high"] and own["peak_mb"] > 0
    assert own["ratio"] is None  # this job has no peer


def test_the_extraction_job_counts_words():
    assert saying.ccg_extract(["The cook sliced an onion."])(0) > 0


def test_a_missing_peer_is_reported_as_missing(run, monkeypatch):
    sides = {"here": partial(partial, float), "absent": partial(__import__, "no_such_peer")}
    monkeypatch.setitem(jobs.JOBS, "say", lambda given: [jobs.Pair("things/s", "", sides)])
    result = run("bench", "--job", "say", "--format", "jsonl")
    here, absent = rows_of(result)
    assert [here[name] for name in ("median", "low", "high", "ratio")] == [2, 1, 3, None]  # the rounds' numbers
    assert (absent["unit"], absent["median"]) == ("missing", None)
    assert "no_such_peer is not installed" in result.err


def test_a_command_is_timed_through_the_command_line():
    from rolecast.cli import main

    side = partial(reading.command, main, "corpus build", ["Dogs bark.", "Cats purr.\n\nBirds sing.\n"], 5)
    (words_a_second,), _ = measure.measure(side, 1)
    assert words_a_second > 0


def test_rounds_share_no_text_and_keep_its_lines(tmp_path):
    text = "".join(f"w{n} x{n} y{n}\n" for n in range(1000))
    (tmp_path / "text.txt").write_text(text)
    warm_up, *parts = jobs.Inputs(None, None, tmp_path / "text.txt", [], 3, 0.01, tmp_path).parts
    assert text.startswith(warm_up + "".join(parts))
    assert [len(part.split()) for part in parts] == pytest.approx([100] * 10, abs=1)


def test_a_long_text_keeps_its_paragraphs_and_repeats_a_short_file(tmp_path):
    (tmp_path / "text.txt").write_text(text := "Dogs bark.\n\nCats purr.\n" * 50)
    given = jobs.Inputs(None, None, tmp_path / "text.txt", [], 3, 0.01, tmp_path)
    assert given.file_of(400).read_text() == text * 2


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="can't keep a command to one core")
def test_a_command_is_timed_in_a_process_of_its_own(tmp_path):
    (tmp_path / "text.txt").write_text("Dogs bark.")
    (words_a_second,), megabytes = measure.measure(partial(interfaces.on_file, "read", tmp_path / "text.txt", 2), 1)
    (items_a_second,), _ = measure.measure(partial(interfaces.on_cores, CORPUS_BUILD, 2, SENTENCES, 1), 1)
    assert words_a_second > 0 and items_a_second > 0 and megabytes > 100


def test_pyrealb_is_timed_on_the_same_sentences():
    pytest.importorskip("pyrealb", reason="needs the bench group")
    rows = saying.events(100, 1)
    assert [sorted(s.rstrip(".").split()) for s in saying.said(rows)] == [
        sorted(s.rstrip(".").split()) for s in saying.said_by_pyrealb(rows)
    ]


def test_bad_input_is_refused_before_anything_is_measured(run, tmp_path):
    (tmp_path / "short.txt").write_text("Dogs bark.")
    for arguments, cause in [
        (["--job", "fly"], "unknown job 'fly'"),
        ([tmp_path / "short.txt"], "too short"),
        (["--grammar", tmp_path], "grammar.xml"),
        ([tmp_path / "short.txt", "-o", tmp_path / "short.txt"], "short.txt"),
    ]:
        result = run("bench", *arguments)
        assert result.code == 2 and cause in result.err and "measuring" not in result.err


SENTENCES = ["The baker said that she sliced the bread.", "Dogs bark.", "He knew the cat had left."]


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_takes_its_input_as_a_function_and_as_a_command(name, run, tmp_path):
    feature = FEATURES[name]
    given = feature.input(Sample(2, 0, SENTENCES))
    assert feature.call(given) is not None
    result = run(*feature.arguments(given, tmp_path))
    assert result.code == 0 and next(tmp_path.glob("out.*")).stat().st_size, result.err


def test_every_route_that_does_work_is_timed():
    from rolecast.cli.bench import create_app
    from rolecast.web.routes import router

    timed = {f"/api/{route.path}" for route in page.ROUTES.values()}
    assert timed == {route.path for route in router.routes} - {"/api/designs", "/api/progress"}
    (milliseconds,), _ = measure.measure(partial(page.request, create_app, "table", 2, SENTENCES, 1), 1)
    assert milliseconds > 0
