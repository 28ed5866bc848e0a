from dataclasses import replace

import pandas as pd
import pytest

import rolecast
from rolecast.evaluation.events import norms

pytest.importorskip("torch", reason="needs the train extra")

from rolecast.evaluation.events import study
from rolecast.training.events.settings import PRESETS


def test_the_command_trains_each_variant_and_resumes(run, tmp_path, monkeypatch):
    monkeypatch.setitem(PRESETS, "paper", replace(PRESETS["paper"], k=4, d=6, factors=6, batch=8, bfloat16=False))
    monkeypatch.setattr(study, "SMALLER", (4,))
    monkeypatch.setattr(study, "corpus_events", lambda *_, **__: [{"agent": "owl", "verb": "hunt"}])
    (tmp_path / "a.txt").write_text("Owls hunt mice. Cows eat grass. Mice eat cheese.\n" * 4)
    rolecast.build_corpus([tmp_path / "a.txt"], tmp_path / "corpus", workers=1)
    files = dict.fromkeys(
        norms.RATINGS["test"], "verb role filler rating|eat ARG1 grass 7|eat ARG1 owl 1|eat ARG0 cow 5"
    )
    files["bicknell2010"] = "agent verb congruent_patient incongruent_patient|cow eat grass mouse"
    files["gs2013_judgements"] = "subject verb object landmark_verb rating|owl eat mouse hunt 6|cow eat grass hunt 1"
    (folder := tmp_path / "norms" / "test").mkdir(parents=True)
    for name, text in files.items():
        (folder / f"{name}.tsv").write_text(text.replace(" ", "\t").replace("|", "\n"))
    command = ["train", "variants", tmp_path / "corpus", "--data", tmp_path, "-o", tmp_path / "out", "--samples", 16]
    assert run(*command, "--seeds", 2).code == 0
    means = pd.read_csv(tmp_path / "out" / "means.tsv", sep="\t")
    assert means["events"].tolist() == [12] * 6 + [3]
    assert means["role accuracy"].notna().tolist() == [name.endswith("MT") for name in means["variant"]]
    monkeypatch.setattr(study, "trainer_for", None)
    assert run(*command, "--seeds", 2).code == 0


def test_a_finding_is_tested_over_the_seeds_of_the_whole_corpus():
    rows = [(name, 100, seed, seed + 10 * name.endswith("MT")) for name in study.PAPER_VARIANTS for seed in (1, 2, 3)]
    results = pd.DataFrame([*rows, ("ResRoFA-MT", 25, 1, -50)], columns=["variant", "events", "seed", "average"])
    found = study.tests(results.assign(**{"gs2013_judgements": float("nan"), "role accuracy": float("nan")}))
    assert found["difference"].tolist() == [10] * 3 + [0] * 4
    assert (found["p"] < 0.001).tolist() == [True] * 3 + [False] * 4
