"""The first cases of each target. `fuzz.py` runs as many as there is time for."""

import importlib
import lzma
import shutil
from pathlib import Path

import pytest

from rolecast import ModelError
from rolecast.formats.files import read_text


@pytest.fixture
def fuzz(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("fuzz")


@pytest.mark.parametrize(
    "target", ["trees", "derivations", "conllu", "table", "forms", "arpa", "categories", "grammar", "dotccg", "model"]
)
def test_damage_gives_a_result_or_a_rolecast_error(fuzz, target, tmp_path_factory):
    outcomes = {fuzz.run_case(target, fuzz.Case(case), tmp_path_factory.mktemp(target)) for case in range(30)}
    assert outcomes == {True, False}


@pytest.mark.parametrize("target", ["chat", "transcript", "subtitles", "markdown", "latex"])
def test_damaged_prose_is_still_read_or_is_refused(fuzz, target, tmp_path_factory):
    outcomes = {fuzz.run_case(target, fuzz.Case(case), tmp_path_factory.mktemp(target)) for case in range(15)}
    assert True in outcomes


@pytest.mark.parametrize(
    ("part", "file", "old", "new"),
    [
        ("events", "vocabulary.json", '"nouns":4', '"nouns":0.5'),
        ("events", "vocabulary.json", '"verbs":[4,5]', '"verbs":[4,255]'),
        ("events", "vocabulary.json", '"ate":"eat"', '"ate":0.5'),
        ("events", "vocabulary.json", '"cow",', "2,"),
        ("reader", "lexicon.json", '["hunt.01"]', "[{}]"),
        ("reader", "labels.json", '"tags": ["', '"tags": ["x '),
        ("nouns", "words.json.xz", '{"food":0.7}', '{"food":"x"}'),
    ],
)
@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
def test_a_model_written_wrongly_is_refused(fuzz, tmp_path, part, file, old, new):
    stored, use = fuzz.PARTS[part]
    path = shutil.copytree(fuzz.STORED / stored[0] / part, tmp_path / part) / file
    text = read_text(path)
    assert old in text
    path.write_bytes((lzma.compress if file.endswith(".xz") else bytes)(text.replace(old, new, 1).encode()))
    fuzz.rehash(path)
    with pytest.raises(ModelError, match="damaged"):
        use(tmp_path)
