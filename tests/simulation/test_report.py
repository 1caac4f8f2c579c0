import re
from collections import Counter

import pytest
from PIL import Image

from sangar import registry
from sangar.boards.map import Map
from sangar.core.saves import read_save
from sangar.core.simple_players import Idle, RandomPlayer
from sangar.simulation.order import Fixture, Order, Played
from sangar.simulation.report import Report
from sangar.simulation.runs import Run
from sangar.web.table import store
from tests.simulating import WITH_BALANCES

MISSION = """
title: Patrol
map: blank[A-M]
date: 1941-04
turns: 2
sides:
  british:
    forces: [{units: [{unit: 4-5-7, at: C3}]}]
  german: {}
rules:
  solitaire: {goal: take, vpos: [H5], suspects: [{at: H5}]}
"""


@pytest.fixture
def plain_pictures(monkeypatch):
    monkeypatch.setattr(Map, "picture", lambda map, source: Image.new("RGB", (8, 8)))


def replayed(sangar, tmp_path, line):
    assert sangar(f"replay {line} --out game.sangar")[0] == 0
    return store.open_save(read_save((tmp_path / "game.sangar").read_bytes(), "game"))


@pytest.mark.parametrize(
    ("wins", "games", "words"),
    [(9, 10, "leans to the A side"), (5, 10, "Too few"), (50, 100, "Even"), (10, 100, "Lopsided.* B side")],
)
def test_the_verdict_claims_no_more_than_the_interval_shows(wins, games, words):
    order = Order("tactical", "", "", {"a": "A", "b": "B"}, ("idle", "idle"), "0", games)
    report = Report(order, [Played(Fixture(number), "ab"[number >= wins]) for number in range(games)])
    assert re.search(words, report.verdict())


def test_each_balance_is_played_and_its_effect_measured(summary, sangar, tmp_path):
    (tmp_path / "card.yaml").write_text(WITH_BALANCES)
    line = "card.yaml --games 4 --players idle,idle"
    assert summary(line)["balances"] == {}
    result = summary(f"{line} --balances")
    assert (result["games"], result["wins_by_seat"]) == (4, [0, 4])
    assert {side: each["effect"] for side, each in result["balances"].items()} == {"american": 1, "german": 0}
    output = sangar(f"simulate {line} --jobs 1 --reuse")[1]
    assert "American side wins 100% of 4 games with it: +100 points (+31 to +100)." in output
    assert "+0 points (-49 to +49), which may be chance." in output
    game = replayed(sangar, tmp_path, f"{result['run']} 3 --balance American").game
    assert (game.scenario.balance, game.state.result.winner) == ("american", "american")


def test_a_replay_is_the_game_that_was_counted_and_the_map_shows_its_losses(summary, sangar, tmp_path, plain_pictures):
    (tmp_path / "card.yaml").write_text(WITH_BALANCES.replace("First Steps", "<b>Steps</b>"))
    result = summary("card.yaml --games 3 --players greedy,random --no-balances --report out/report.html")
    played = max(Run(result["run"]).games(), key=lambda each: len(each.tolls["german"].places))
    game = replayed(sangar, tmp_path, f"{result['run']} {played.fixture.number}").game
    assert game.state.result == (played.winner, played.reason)
    fallen = [event.place.hex for event in game.journal if event.kind == "casualty" and event.side == "german"]
    assert Counter(fallen) == Counter(played.tolls["german"].places) != {}

    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    shown = sum(map(int, re.findall(r'class="count"[^>]*>(\d+)<', page)))
    assert shown == sum(len(toll.places) for each in Run(result["run"]).games() for toll in each.tolls.values())
    assert "<b>Steps" not in page
    assert "not playtests by people" in page
    assert not re.search(r"<script|<link|src=|<image href=\"(?!data:)", page)


def test_a_replay_that_would_be_another_game_is_refused(summary, sangar, monkeypatch):
    run = summary("first-steps --games 1 --players random,random")["run"]
    monkeypatch.setattr(RandomPlayer, "decide", Idle.decide)
    for line, cause in [(f"{run} 0", "no longer goes as"), (f"{run} 1", "not played a game 1"), (".. 0", "no run")]:
        code, _, errors = sangar(f"replay {line} --out game.sangar")
        assert code == 2
        assert cause in errors


def test_gazala_has_a_report_and_replays(summary, sangar, tmp_path):
    result = summary("dawn-at-retma --games 1 --players greedy,idle --report report.html")
    assert 'class="heat"' in (tmp_path / "report.html").read_text("utf-8")
    assert result["wins"][replayed(sangar, tmp_path, f"{result['run']} 0").game.state.result.winner] == 1


def test_a_mission_has_a_report_and_replays(summary, sangar, tmp_path, plain_pictures):
    (tmp_path / "mission.yaml").write_text(MISSION)
    result = summary("mission.yaml --games 1 --players idle --report report.html")
    match = replayed(sangar, tmp_path, f"{result['run']} 0")
    assert (result["players"], result["wins"][match.game.state.result.winner]) == (["idle", "enemy"], 1)
    assert match.humans == list(registry.load_scenario("mission.yaml").sides)[:1]
