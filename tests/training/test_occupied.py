import pytest


@pytest.mark.parametrize(
    ("part", "command"),
    [
        ("lm", "lm INPUT"),
        ("that", "that INPUT"),
        ("that", "that --adapt INPUT"),
        ("nouns", "nouns --corpus INPUT --wordnet INPUT"),
        ("realizer", "ranker --treebanks INPUT"),
        ("ranker", "ranker --treebanks INPUT"),
    ],
)
def test_an_occupied_folder_is_refused_before_any_input_is_read(run, tmp_path, part, command):
    empty, notes = tmp_path / "empty", tmp_path / "model" / part / "notes.txt"
    empty.mkdir()
    notes.parent.mkdir(parents=True)
    notes.write_text("mine")
    result = run("train", *(empty if word == "INPUT" else word for word in command.split()), "-o", tmp_path / "model")
    assert (result.code, notes.read_text()) == (2, "mine")
    assert "is not a rolecast model" in result.err
