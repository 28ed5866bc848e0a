import pytest


@pytest.mark.parametrize("part", ["ranker", "that"])
def test_a_file_as_the_model_folder_is_refused_before_training(run, tmp_path, part):
    (tmp_path / "a").write_text("mine")
    result = run("train", part, "-o", tmp_path / "a", *(["--treebanks"] if part == "ranker" else []), tmp_path)
    assert result.code == 2 and "--output" in result.err
    assert (tmp_path / "a").read_text() == "mine"


def test_the_readers_scores_never_replace_a_treebank(run, tmp_path):
    (tmp_path / "treebanks").mkdir()
    (path := tmp_path / "treebanks" / "ewt-test.conllu").write_text("mine")
    assert "would replace an input" in run("eval", "reader", "--data", tmp_path, "-o", path).err
