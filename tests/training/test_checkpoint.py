import pytest

from rolecast.core.errors import ModelError

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training import checkpoint  # noqa: E402


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"weights": 1}, "damaged"),
        ([1], "damaged"),
        ({"format": 2, "settings": {"seed": 1}}, "checkpoint format 2"),
        ({"format": 1, "settings": {"seed": 2}}, "another seed"),
    ],
)
def test_only_this_runs_checkpoint_is_resumed(tmp_path, content, cause):
    torch.save(content, tmp_path / "checkpoint.pt")
    with pytest.raises(ModelError, match=cause):
        checkpoint.load(tmp_path / "checkpoint.pt", {"seed": 1})
