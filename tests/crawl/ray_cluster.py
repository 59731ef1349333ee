"""Run the Ray example on a cluster of two nodes on this machine, and kill a worker on the way."""

import os
import runpy
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

# Ray reads these as it is imported. The first keeps every socket on the loopback interface.
os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
EXAMPLES = Path(__file__).parents[2] / "examples"
ATTEMPTS = Path("attempts").absolute()
sys.path.insert(0, str(EXAMPLES))


def sabotage(documents, rank, world_size):
    """The first try at the second task dies with its worker, when it has written a part."""
    import ray

    is_doomed = rank == 1 and not any(ATTEMPTS.glob("1 *"))
    (ATTEMPTS / f"{rank} {ray.get_runtime_context().get_node_id()} {os.getpid()}").touch()
    while len(os.listdir(ATTEMPTS)) < 2:  # So that each task holds a node.
        time.sleep(0.05)
    for number, document in enumerate(documents):
        if is_doomed and number == 250:
            # datatrove runs a task in a child of Ray's worker.
            for process in (os.getppid(), os.getpid()):
                os.kill(process, signal.SIGKILL)
        yield document


def main(home):
    import datatrove_local
    import ray
    from ray.cluster_utils import Cluster

    os.environ.update(HOME=home, TMPDIR=home, RAY_TMPDIR=home)
    ATTEMPTS.mkdir()
    *steps, writer = datatrove_local.steps(sys.argv[1], sys.argv[2])
    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 80 << 20}
    cluster = Cluster()
    try:
        # Even with the dashboard and the statistics off, this process asks clouds' metadata
        # services where it is running. Nothing here needs it.
        with patch("ray._private.node.Node.start_api_server"):
            cluster.add_node(**node, include_dashboard=False, no_monitor=True)
        cluster.add_node(**node)
        sys.argv += ["--address", cluster.address]
        with patch("datatrove_local.steps", return_value=[*steps, sabotage, writer]):
            runpy.run_path(str(EXAMPLES / "datatrove_ray.py"), run_name="__main__")
    finally:
        ray.shutdown()
        cluster.shutdown()


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("the cluster took too long"))
    signal.alarm(300)
    with TemporaryDirectory() as folder:  # A socket's path must be short.
        main(folder)
