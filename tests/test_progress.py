import logging
import re
from itertools import count

import pytest

from rolecast.core import progress
from rolecast.evaluation.bench.features import FEATURES, Sample
from rolecast.web import messages


def test_a_message_every_few_seconds_and_none_for_a_short_job(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "rolecast")
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_MESSAGES", 3)
    monkeypatch.setattr(progress, "monotonic", count().__next__)  # a second a step
    assert list(progress.counted("ab", "letters read")) == ["a", "b"] and not caplog.messages
    assert list(progress.counted([500] * 7, "rows scored", 3500, size=int)) == [500] * 7
    assert caplog.messages == ["1,500 of 3,500 rows scored", "3,000 of 3,500 rows scored"]


def test_fit_shows_progress_apart_from_its_result(monkeypatch, run, tmp_path):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_MESSAGES", 0)
    (tmp_path / "a.csv").write_text("verb,role,filler\ncut,patient,bread\ncut,agent,chef\n")
    result = run("fit", tmp_path / "a.csv")
    assert "1 of 2 fillers scored\n2 of 2 fillers scored" in result.err and len(result.out.splitlines()) == 3


@pytest.mark.parametrize("name", ["read", "that", "ccg derive", "form", "say forms", "say events", "rate", "surprisal"])
def test_a_command_that_can_take_long_shows_progress(name, monkeypatch, run, tmp_path):
    feature = FEATURES[name]
    given = feature.input(Sample(2, 0, ["She said that he left.", "We know the dog barked."]))
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_MESSAGES", 0)
    result = run(*feature.arguments(given, tmp_path))
    assert result.code == 0 and re.search(r"^2 (of 2 )?[a-z]+ [a-z]+$", result.err, re.MULTILINE), result.err


def test_progress_is_not_among_the_notes_of_the_page(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_MESSAGES", 0)
    with messages.collected() as (_, notes):
        assert list(progress.counted("ab", "letters read")) == ["a", "b"]
    assert notes == []
