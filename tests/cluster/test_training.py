import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rolecast.events.model import EventModel

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training.events.recipe import train_events  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402

TINY = {"k": 8, "d": 12, "factors": 10, "batch": 64, "negatives": 16, "steps": 200, "steps_per_check": 20}
TINY |= {"bfloat16": False, "subsample": 0.0, "rate": 0.02}
SETUP = f"""
from dataclasses import replace
from rolecast.training.events.settings import PRESETS
PRESETS["corpus"] = replace(PRESETS["corpus"], **{TINY})
"""


def checks(messages):
    """Step to dev perplexity."""
    return {int(step): float(value) for step, value in re.findall(r"step (\d+) of.*perplexity (\S+)", messages)}


def test_two_workers_resume_and_reach_the_loss_of_one(cluster, tmp_path, caplog):
    rng, table = np.random.default_rng(0), tmp_path / "events.csv"
    topics = rng.integers(20, size=3000)
    words = {role: topics * 3 + rng.integers(3, size=len(topics)) for role in ("agent", "verb", "patient")}
    spelled = {role: [role + chr(97 + n // 26) + chr(97 + n % 26) for n in own] for role, own in words.items()}
    pd.DataFrame(spelled).to_csv(table, index=False)
    with caplog.at_level("INFO", "rolecast"):
        train_events([table], tmp_path / "one", tmp_path / "one.work", replace(PRESETS["corpus"], **TINY))
    one = checks(caplog.text)
    assert one[200] < one[20] / 3

    command = ["train", "events", table.as_uri(), "-o", (tmp_path / "two").as_uri(), "--preset", "corpus"]
    driver = cluster.drive(SETUP, *command)
    cluster.until(lambda: driver.poll() is not None or any(tmp_path.glob("two.work/[!.]*.pt")))
    assert driver.poll() is None, driver.stderr.read()
    workers = cluster.workers("RayTrainWorker")
    assert len({worker.ppid() for worker in workers}) == 2  # one on each node
    for process in [driver, *workers]:
        process.kill()
    driver.communicate()
    (saved,) = tmp_path.glob("two.work/[!.]*.pt")
    reached = torch.load(saved)["progress"][0]
    assert reached < 200

    driver = cluster.drive(SETUP, *command)
    messages = driver.communicate(timeout=600)[1]
    assert driver.returncode == 0, messages
    two = checks(messages)
    assert list(two) == list(range(reached + 20, 201, 20))
    assert two == pytest.approx({step: one[step] for step in two}, rel=0.03)
    assert EventModel.load(tmp_path / "two").roles == EventModel.load(tmp_path / "one").roles
    alone, together = (torch.load(tmp_path / f"{run}.work" / saved.name)["network"] for run in ("one", "two"))
    torch.testing.assert_close(together, alone, atol=0.02, rtol=0)
