"""`scripts/test` on machines other than this one. Its Python is a mock that logs its arguments and installs nothing."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

MOCK_PYTHON = """#!/bin/sh
echo "$*" >> calls
case "$*" in
    *"pip show"*) [ "$TORCH_FROM" = installed ] ;;
    *torch==*download.pytorch.org*) [ "$TORCH_FROM" = pytorch ] ;;
    *torch==*) [ "$TORCH_FROM" = pip ] ;;
esac
"""


@pytest.mark.skipif(os.name != "posix", reason="the script needs a POSIX shell")
@pytest.mark.parametrize(
    ("system", "torch_from", "attempts"),
    [
        ("Linux", "installed", 0),
        ("Linux", "pip", 1),
        ("Linux", "pytorch", 2),
        ("Linux", "nowhere", 2),
        ("Darwin", "pip", 1),
        ("Darwin", "nowhere", 1),
    ],
)
def test_torch_is_a_cpu_build_or_is_left_out(system, torch_from, attempts, tmp_path):
    (mocks := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in {"python": MOCK_PYTHON, "uname": f"#!/bin/sh\necho {system}\n"}.items():
        (mocks / name).write_text(script)
        (mocks / name).chmod(0o755)
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(Path(__file__).parents[1] / "scripts" / "test", tmp_path / "scripts")
    environment = {"PATH": f"{mocks}:{os.environ['PATH']}", "TORCH_FROM": torch_from}
    done = subprocess.run([script, "-k", "owls"], env=environment, capture_output=True, text=True, check=True)
    *earlier, package, tests = (tmp_path / "calls").read_text().splitlines()
    torches = [call for call in earlier if "torch==" in call]
    assert ["+cpu" in call for call in torches] == [system == "Linux"] * attempts
    assert ("train" in package) == ("will be skipped" not in done.stderr) == (torch_from != "nowhere")
    assert tests == "-m pytest -k owls"
