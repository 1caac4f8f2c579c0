"""Against a real Dask scheduler on loopback, whose workers are processes of their own."""

import socket
import subprocess
import sys
import threading
import time

import pytest
from distributed import LocalCluster

from sangar.simulation import basis, cluster, runs
from tests.simulating import figures

LINE = "dawn-at-retma --games 12 --players random,idle"


@pytest.fixture
def farm(tmp_path):
    """A scheduler, and its two workers by name."""
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, protocol="tcp") as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", str(tmp_path), "--name"]
        workers = {name: subprocess.Popen([*command, name], stderr=subprocess.DEVNULL) for name in "ab"}
        try:
            local.wait_for_workers(2, timeout=120)
            yield local, workers
        finally:
            for worker in workers.values():
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_result(farm, summary, sangar, monkeypatch):
    (local, workers), killed, over = farm, [], threading.Event()

    def kill_a_busy_worker():
        while not (killed or over.is_set()):
            busy = [each.name for each in list(local.scheduler.workers.values()) if each.processing]
            if busy and any(runs.folder().glob("*/games.jsonl")):
                workers[busy[0]].kill()
                killed.append(busy[0])
            time.sleep(0.005)

    threading.Thread(target=kill_a_busy_worker, daemon=True).start()
    try:
        spread = summary(f"{LINE} --scheduler {local.scheduler_address}")
    finally:
        over.set()
    assert (len(killed), len(local.scheduler.workers), spread["finished"]) == (1, 1, 12)
    assert figures(spread) == figures(summary(LINE))

    monkeypatch.setattr(basis, "program", lambda: "another")
    code, _, errors = sangar(f"simulate {LINE} --scheduler {local.scheduler_address}")
    assert code == 2
    assert "on a worker of the cluster: Sangar, a board or a solitaire table is not the same" in errors


def test_a_scheduler_without_workers_is_waited_for_and_its_loss_is_reported(sangar, monkeypatch):
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, protocol="tcp") as local:
        submit = cluster.Cluster.submit
        monkeypatch.setattr(cluster.Cluster, "submit", lambda *arguments: (submit(*arguments), local.close())[0])
        code, output, errors = sangar(f"simulate {LINE} --games 1 --json --scheduler {local.scheduler_address}")
    assert (code, output) == (2, "")
    assert "has no workers" in errors
    assert "the same command resumes" in errors


def test_a_dead_address_is_named(sangar, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        answer = sangar(f"simulate {LINE} --json --scheduler {address}")
    assert answer == (2, "", f"sangar: no Dask scheduler answers at {address}\n")


def test_without_dask_the_extra_is_named(sangar, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, errors = sangar(f"simulate {LINE} --scheduler somewhere")
    assert (code, ".[cluster]" in errors) == (2, True)
