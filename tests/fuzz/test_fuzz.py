"""The first cases of each target. `fuzz.py` runs as many as there is time for."""

import importlib
from pathlib import Path

import pytest


@pytest.fixture
def fuzz(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("fuzz")


@pytest.mark.parametrize("target", ["trees", "derivations", "conllu", "forms", "arpa", "categories", "grammar"])
def test_damage_gives_a_result_or_a_rolecast_error(fuzz, target, tmp_path_factory):
    outcomes = {fuzz.run_case(target, case, tmp_path_factory.mktemp(target)) for case in range(30)}
    assert outcomes == {True, False}
