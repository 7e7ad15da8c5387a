"""``--ray`` on real Ray. Every node is on loopback, and nothing contacts another address."""

import ipaddress
import os
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import pytest
from ray._private import ray_constants
from ray._private.utils import psutil  # Ray brings its own copy.
from ray.cluster_utils import Cluster

from nonliteral.corpus import processes
from nonliteral.corpus.ray_data import pool_shape
from nonliteral.corpus.ray_start import node_options
from nonliteral.corpus.tagging import SetupError


def survivors(family, seconds=60):
    """Wait for processes to end. Kill and return those that do not."""

    def is_running(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + seconds
    while (family := list(filter(is_running, family))) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return family


@pytest.fixture
def cluster(ray_folder):
    """Two nodes of one CPU each."""
    assert not ray_constants.ENABLE_RAY_CLUSTER, "Ray would ask a name server for its address"
    nodes = Cluster()
    try:
        for _ in range(2):
            nodes.add_node(wait=False, **node_options(1))
        nodes.wait_for_nodes(timeout=300)
        yield nodes
    finally:
        family = psutil.Process().children(recursive=True)
        nodes.shutdown()
        survivors(family, seconds=5)


def test_a_cluster_that_loses_a_worker_and_a_node_gives_the_same_records(
    cluster, drive, corpus, records, monkeypatch
):
    [other] = cluster.worker_nodes
    head = cluster.head_node.node_id

    def busy_on(node):
        return {pid for place, pid in driver.steps("begin") if place == node}

    driver = drive("-o", "ray", "--ray", cluster.address)
    driver.wait_for(lambda: busy_on(head) and busy_on(other.node_id))
    [victim] = busy_on(other.node_id)
    os.kill(victim, signal.SIGKILL)
    driver.wait_for(lambda: busy_on(other.node_id) - {victim})  # Its replacement.
    raylet = psutil.Process(other.all_processes["raylet"][0].process.pid)
    family = raylet.children(recursive=True)
    cluster.remove_node(other, allow_graceful=False)
    survivors(family, seconds=0)
    driver.allow(100)
    status, messages = driver.end()
    assert status == 0, messages
    assert "Traceback" not in messages

    # How many workers Ray starts depends on timing. Each loads once, and tags many shards.
    loads, ends = driver.steps("load"), driver.steps("end")
    assert 3 <= len(loads) == len(set(loads)) < 17 <= len(ends)
    assert {node for node, _ in ends} == {head}
    monkeypatch.setattr(processes, "core_count", lambda: 2)
    corpus("-o", "one")
    corpus("-o", "jobs", "--jobs", "2")
    assert len(records("one")) == 2 + 1 + 60 + 3 + 1
    assert records("ray") == records("one") == records("jobs")
    assert sorted(os.listdir("ray")) == sorted(os.listdir("one"))


def test_a_local_ray_keeps_to_loopback_and_ends_with_ctrl_c(drive, corpus, records, monkeypatch):
    for name in ("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "RAY_USAGE_STATS_ENABLED", "RAY_AUTH_TOKEN"):
        monkeypatch.delenv(name)  # The command must set them itself.
    driver = drive("-o", "ray", "--ray", "--ray-workers", "1")
    driver.wait_for(lambda: driver.steps("begin"))
    parent = psutil.Process(driver.process.pid)
    family = parent.children(recursive=True)
    commands, addresses = [], set()
    for process in [parent, *family]:
        with suppress(psutil.NoSuchProcess):
            commands.append(" ".join(process.cmdline()))
            for each in process.net_connections():
                addresses |= {
                    end.ip.removeprefix("::ffff:") for end in (each.laddr, each.raddr) if end
                }
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses), addresses
    assert any("raylet" in command for command in commands)
    assert not any("dashboard.py" in command for command in commands)

    driver.allow(1)
    driver.wait_for(lambda: list(Path("ray").glob("*.jsonl")) and len(driver.steps("begin")) > 1)
    os.killpg(driver.process.pid, signal.SIGINT)  # As a terminal does.
    status, messages = driver.end()
    assert not survivors(family)
    assert status == 130, messages
    assert messages.splitlines()[-1].startswith("Stopped. Finished shards are kept")
    assert "Traceback" not in messages
    assert "Tagged " in corpus("-o", "ray")
    corpus("-o", "one")
    assert records("ray") == records("one")


def test_an_address_without_a_cluster_is_refused_at_once(corpus):
    with socket.socket() as silent:  # Bound, so that the port is nobody else's, but not listening.
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        message = corpus("-o", "out", "--ray", address, status=2)
    assert f"No Ray cluster answers at {address}" in message
    assert "put --ray after the inputs" in corpus("-o", "out", "--ray", "more.txt", status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("gpus", "device", "workers", "shape"),
    [
        (4, "auto", None, (16, 0)),
        (0, "cpu", 3, (3, 0)),
        (4, "cuda", None, (4, 1)),
        (4, "cuda", 8, (8, 0.5)),
        (2, "cuda", 5, (5, 0.3333)),
        (0, "cuda", 2, (2, 1)),  # A cluster that adds nodes on demand.
    ],
)
def test_workers_share_the_cpus_or_the_gpus(gpus, device, workers, shape):
    assert pool_shape(16, gpus, device, workers) == shape


def test_cuda_on_a_cluster_without_a_gpu_is_refused():
    with pytest.raises(SetupError, match="has no GPU"):
        pool_shape(16, 0, "cuda", None)
