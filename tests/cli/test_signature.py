import json
from pathlib import Path

import pytest

from rolecast import models

STORY = Path(__file__).parents[2] / "examples" / "story.txt"


@pytest.mark.parametrize(
    ("command", "text", "part"),
    [
        (["read"], STORY.read_text(), "reader"),
        (["read", "--incremental"], STORY.read_text(), "events"),
        (["that"], STORY.read_text(), "that"),
        (["similar"], "verb1,verb2\neat,drink", "events"),
        (["say"], "agent,verb\ndog,bark", "ranker"),
        (["say"], "(b / bark :subj (d / dog))", "realizer"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("format", ["jsonl", "tsv"])
def test_scores_can_carry_their_signature(run, tmp_path, command, text, part, format):
    (path := tmp_path / "input").write_text(text)
    lines = run(*command, path, "--signature", "--format", format).out.splitlines()
    last = json.loads(lines[-1])["signature"] if format == "jsonl" else lines[-1].split("\t")[-1]
    assert last.startswith("rolecast:") and f"{part}:{models.digest(part)}" in last.split("|")
