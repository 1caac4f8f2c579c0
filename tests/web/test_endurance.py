"""Small runs of the benchmarks that try a real server. Each exits with an error if what it shows does not hold."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.postgres import VARIABLE

ROOT = Path(__file__).parents[2]
ON_ONE_SERVER = """
import sys
from pathlib import Path
import tests.conftest  # for its settings of Hypothesis
from benchmarks.bad_files import bad_files
from benchmarks.crashes import full_disk, kills
from benchmarks.fuzz_api import fuzz
from tests.club import script
from tests.serving import ForkedServer

with ForkedServer(Path(sys.argv[1])) as server:
    print(kills(server, moments := script("crashes", 30), 2))
    print(full_disk(server, moments, really=False))
    print(fuzz(server, 4, routes="/(commands|preview|rewind|sight|games)$"))
    print(bad_files(server, quick=True))
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, and reads /proc")


def python(*arguments, **environment):
    command, environment = [sys.executable, *arguments], {**os.environ, **environment}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_games_at_once_on_postgresql_with_two_workers(postgres):
    said = python(
        "benchmarks/many_games.py", "--postgres", "--games=3", "--commands=5", "--pause=0", **{VARIABLE: postgres}
    )
    assert "3 games, 15 commands, none lost or doubled" in said


def test_kills_a_full_disk_schemathesis_and_bad_files(tmp_path):
    """They share a process, since importing Sangar costs more than any of them."""
    said = python("-c", ON_ONE_SERVER, tmp_path)
    for words in ("2 kills: all", "could not write to its disk", "no server error", "uploads refused"):
        assert words in said
