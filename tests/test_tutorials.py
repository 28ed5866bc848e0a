"""The tutorials' commands, run as written."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from rolecast.formats import tables

DOCS = Path(__file__).parents[1] / "docs"
# A block that follows "`name`:" is a file to save. An `output` block is what the command before it prints.
BLOCK = re.compile(r"(?:`([\w.-]+)`:\n\n)?```(\w*)\n(.*?)```", re.DOTALL)


@pytest.fixture
def follow(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def follow(page):
        printed = None
        for name, language, text in BLOCK.findall((DOCS / page).read_text("utf-8")):
            if language == "sh":
                for line in text.replace("\\\n", " ").splitlines():
                    program, *arguments = shlex.split(line, comments=True)
                    result = run(*arguments)
                    assert (program, result.code) == ("rolecast", 0), result.err
                    printed = result.out
            elif language == "output":
                assert printed == text
            elif name:
                Path(name).write_text(text, "utf-8")

    return follow


def test_norm_stimuli(follow):
    follow("tutorial-stimuli.md")
    assert len(tables.load("lists/list_A.csv")) == 6 + 8 + 4
    assert Path("own-lists/experiment.html").is_file()
    assert Path("ratings.png").read_bytes().startswith(b"\x89PNG")


def test_study_that(follow):
    follow("tutorial-that.md")
    assert set(tables.load("clauses.csv")["has_that"]) == {"0", "1"}
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(lme4)"], capture_output=True).returncode
    ):
        pytest.skip("the commands ran; the last step needs R with lme4")
    assert "scale(information)" in subprocess.run(["Rscript", "model.R"], capture_output=True, text=True).stdout


def test_generate_sentences(follow):
    follow("tutorial-say.md")
    assert "chef" in Path("sentences.txt").read_text("utf-8")


def test_the_examples_for_other_tools(capsys):
    for _, _, code in BLOCK.findall((DOCS / "integrations.md").read_text("utf-8")):
        exec(code, {})
    assert "cut patient the bread" in capsys.readouterr().out
