"""A real Ray cluster of two one-core nodes, which contacts nothing but loopback."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

# Ray calls out even with usage statistics and the dashboard off. Before raising this version, read its source for
# new ways, in the C++ too, which site/sitecustomize.py can't stop.
RAY = "2.61.0"
QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "",  # where the head would report that statistics are off
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # a node's address is loopback, not found by aiming at a public DNS
    "GLOO_SOCKET_IFNAME": "lo",
    "RES_OPTIONS": "attempts:0",  # no DNS queries: torch looks up the names of its peers
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
}
NODES = """
import socket, sys
from ray.cluster_utils import Cluster
with socket.create_server(("127.0.0.1", 0)) as free:  # Ray Train polls the dashboard's port, even if it is off
    dashboard = {"include_dashboard": False, "dashboard_port": free.getsockname()[1]}
cluster = Cluster()
for _ in range(2):  # a node that may have TPUs asks the cloud's metadata service about them
    cluster.add_node(node_ip_address="127.0.0.1", no_monitor=True, resources={"TPU": 0}, **dashboard)
print("address", cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


class Cluster:
    def __init__(self, home):
        (home / "ray_bootstrap_config.yaml").write_text("{}")  # without one, the head probes for a cloud's metadata
        self.environment = QUIET | {"HOME": str(home), "RAY_TMPDIR": str(home), "RAY_AUTH_MODE": "token"}
        self.environment |= {"PYTHONPATH": str(Path(__file__).parent / "site"), "OMP_NUM_THREADS": "1"}
        self.environment |= {name: os.environ[name] for name in ("PATH", "PYTHONPYCACHEPREFIX") if name in os.environ}
        self.environment["RAY_TRAIN_ENABLE_PREEMPTION_WATCHER"] = "0"  # one process fewer to start
        self.started = []
        self.nodes = self.python(NODES, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def python(self, code, *arguments, **options):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        self.started.append(psutil.Popen(command, env=self.environment, text=True, **options))
        return self.started[-1]

    def drive(self, setup, *arguments):
        """Start a rolecast command on the cluster, after the Python statement `setup`."""
        code = f"{setup}\nfrom rolecast.cli import main\nmain()"
        return self.python(code, *arguments, "--ray", self.address, stderr=subprocess.PIPE)

    def workers(self, title):
        """The cluster's processes that are running a task of this name."""
        found = []
        for process in self.nodes.children(recursive=True):
            with suppress(psutil.Error):
                found += [process] * " ".join(process.cmdline()).startswith(f"ray::{title}")
        return found

    def until(self, condition):
        deadline = time.monotonic() + 300
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return result

    def stop(self):
        running = [process for process in self.started if process.poll() is None]
        processes = [*running, *(child for process in running for child in process.children(recursive=True))]
        with suppress(subprocess.TimeoutExpired):
            self.nodes.communicate(timeout=30)
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.fixture(scope="package")
def cluster():
    if sys.platform != "linux" or not find_spec("ray") or version("ray") != RAY:
        pytest.skip(f"needs Linux and Ray {RAY}, which is known to stay on loopback")
    with tempfile.TemporaryDirectory() as home:  # pytest's folders have names too long for Ray's sockets
        cluster = Cluster(Path(home))
        try:
            cluster.address = next(line for line in cluster.nodes.stdout if line.startswith("address")).split()[1]
            yield cluster
        finally:
            cluster.stop()
        refused = Path(home) / "refused"
        assert not refused.exists(), refused.read_text()
