import logging
from itertools import count

from rolecast.core import progress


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
