import time
from concurrent.futures import ThreadPoolExecutor

from rolecast import models


def test_a_model_is_built_once_however_many_threads_ask():
    built = []

    def build(model):
        time.sleep(0.02)  # long enough for the others to arrive
        built.append(model)
        return object()

    with ThreadPoolExecutor(8) as threads:
        loaded = set(threads.map(lambda _: models.load(build, None, "reader"), range(8)))
    assert (len(loaded), built) == (1, [None])


def test_a_model_is_built_again_when_its_weights_change(tmp_path):
    def build(model):
        return (models.open_part("toy", 1, model).folder / "weights.json").read_text()

    for weights in ("1", "2"):
        with models.writing_part("toy", 1, tmp_path, {}) as folder:
            (folder / "weights.json").write_text(weights)
        assert models.load(build, tmp_path, "toy") == weights
