import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from sangar.core.simple_players import RandomPlayer
from sangar.simulation import basis, runs
from sangar.simulation.runs import Run
from tests.simulating import FIRST_STEPS, figures

LINE = "card.yaml --games 4 --players random,random"


@pytest.fixture
def interrupted(sangar, monkeypatch, tmp_path):
    """Ctrl-C after two games. Gives the file that holds them."""
    (tmp_path / "card.yaml").write_text(FIRST_STEPS)
    add = Run.add

    def add_two(run, played):
        if played.fixture.number == 2:
            raise KeyboardInterrupt
        add(run, played)

    with monkeypatch.context() as patch:
        patch.setattr(Run, "add", add_two)
        code, output, errors = sangar(f"simulate --json --jobs 1 {LINE}")
    assert (code, output, errors) == (130, "", "Stopped after 2 of 4 games. The same command goes on from here.\n")
    return next(runs.folder().glob("*/games.jsonl"))


def test_an_interrupted_run_goes_on_and_a_finished_one_is_played_afresh(interrupted, summary):
    resumed, afresh = summary(LINE), summary(LINE)
    assert (resumed["resumed"], afresh["resumed"], figures(resumed)) == (2, 0, figures(afresh))


def test_a_torn_or_doubled_line_is_not_counted(interrupted, summary):
    _, first, second = interrupted.read_bytes().split(b"\n")
    interrupted.write_bytes(b"\n".join([first, first, b"\0\xff", b"[]", second[:-9]]))
    resumed = summary(LINE)
    assert (resumed["resumed"], resumed["games"]) == (1, 4)
    assert summary(f"{LINE} --reuse") == resumed | {"resumed": 4}


@pytest.mark.parametrize("change", ["scenario", "players", "seed", "program", "board"])
def test_games_on_another_basis_are_never_mixed_in(interrupted, summary, monkeypatch, tmp_path, change):
    if change == "scenario":
        (tmp_path / "card.yaml").write_text(FIRST_STEPS.replace("elr: 2", "elr: 3"))
    if change == "program":
        monkeypatch.setattr(basis, "program", lambda: "a later one")
    if change == "board":
        from sangar.boards.map import load_map
        from sangar.simulation.subject import find_subject

        monkeypatch.setitem(load_map(find_subject("card.yaml", None).maps[0]).hashes, "village", "redrawn")
    more = {"players": "--players idle,random", "seed": "--seed 5"}.get(change, "")
    assert summary(f"{LINE} --games 1 --reuse {more}")["resumed"] == 0


def test_a_longer_run_may_reuse_a_shorter_one(interrupted, summary):
    assert summary(f"{LINE} --games 3 --reuse")["resumed"] == 2


def test_a_run_that_cannot_be_kept_is_still_played(sangar, tmp_path):
    (tmp_path / "home").write_text("a file in the way")
    code, output, errors = sangar("simulate first-steps --games 1 --players idle,idle --json")
    assert (code, json.loads(output)["finished"], json.loads(output)["run"]) == (0, 1, None)
    assert "cannot be resumed" in errors


def test_the_same_command_twice_at_once_leaves_the_first_alone(interrupted, sangar):
    before = interrupted.read_bytes()
    with runs.holding(interrupted.with_name("lock")):
        _, output, errors = sangar(f"simulate --json --jobs 1 {LINE}")
    assert (json.loads(output)["finished"], interrupted.read_bytes()) == (4, before)
    assert "Another process" in errors


def test_only_the_latest_runs_are_kept(summary, monkeypatch):
    monkeypatch.setattr(runs, "MOST_KEPT", 2)
    made = [summary(f"first-steps --games 1 --players idle,idle --seed {seed}")["run"] for seed in range(3)]
    assert [run.id for run in runs.runs_of("")] == [made[2], made[1]]


def test_a_game_that_crashes_is_counted_as_unfinished_with_its_seed(summary, sangar, monkeypatch):
    decide = RandomPlayer.decide

    def faulty(player, seat, chance):
        return 1 / 0 if seat._game.dice.seed == "s:1" and seat._game.state.turn == 2 else decide(player, seat, chance)

    monkeypatch.setattr(RandomPlayer, "decide", faulty)
    result = summary("first-steps --games 3 --seed s --players random,idle")
    [failure] = result["unfinished"]
    assert (result["games"], result["finished"], failure["game"], failure["seed"]) == (3, 2, 1, "s:1")
    assert "ZeroDivisionError" in failure["error"]
    assert sangar(f"replay {result['run']} 1 --out crash.sangar")[0] == 0


def test_a_killed_run_takes_its_workers_along_and_then_resumes(summary):
    line = "dawn-at-retma --games 16 --players random,idle"
    process = subprocess.Popen([sys.executable, "-m", "sangar", "simulate", "--jobs", "2", *line.split()])
    try:
        while process.poll() is None and not any(map(os.path.getsize, runs.folder().glob("*/games.jsonl"))):
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
    finally:
        os.kill(process.pid, signal.SIGKILL)
        process.wait()
    give_up = time.monotonic() + 60
    while (alive := list(filter(_alive, workers))) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert (len(workers), alive) == (2, [])
    result = summary(line)
    assert result["finished"] == 16 > result["resumed"] > 0


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
