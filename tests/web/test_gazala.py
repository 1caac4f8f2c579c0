"""Gazala through the table's JSON API."""

import json
from pathlib import Path

import pytest
from defusedxml import ElementTree

from sangar.gazala.game import Options
from sangar.gazala.scenario_file import shipped_scenarios
from sangar.web.table.gazala import choices, guide
from sangar.web.table.models import StoredGame
from tests.gazala.matches import match, saved
from tests.matches import saved as saved_skirmish
from tests.matches import settled
from tests.web.test_table import Remote, start, upload

pytestmark = pytest.mark.django_db

INTRODUCTION = "dawn-at-retma"
ACTIVATE = {"type": "order", "formation": "dak"}
PANZERS = "15-panzer/i-8-panzer"


def opened(client, save, side="axis"):
    return Remote(client, upload(client, "/api/games/import", save).json()["id"], side)


@pytest.fixture
def game(client):
    return opened(client, saved(empire="standard"))


def test_a_game_starts_from_the_home_page_on_either_side_and_is_listed(client):
    assert "Play Dawn at Retma" in client.get("/").text
    created = start(client, scenario=INTRODUCTION, players={"axis": "standard", "empire": "human"}).json()
    assert "gazala/main.js" in client.get(created["url"]).text
    assert client.get(f"/api/games/{created['id']}").json()["first"] == "empire"
    assert "Empire against the computer · 27 May" in client.get("/").text


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ({"axis": "human"}, "name a player"),
        ({"axis": "standard", "empire": "standard"}, "at least one"),
        ({"axis": "human", "empire": "auchinleck"}, "unknown player"),
    ],
)
def test_bad_seating_starts_nothing(client, players, cause):
    answer = start(client, scenario=INTRODUCTION, players=players)
    assert (answer.status_code, StoredGame.objects.count()) == (400, 0)
    assert cause in answer.json()["error"]


def test_a_scenario_file_of_ones_own_is_read_and_its_mistakes_are_placed(client):
    text = shipped_scenarios()[INTRODUCTION].document.text
    card = upload(client, "/api/scenarios/read", text.encode(), "mine.yaml").json()
    assert (card["game"], card["opponents"][0]) == ("gazala", "standard")
    assert start(client, text=card["text"], players={"axis": "human", "empire": "human"}).status_code == 201
    wrong = upload(client, "/api/scenarios/read", text.replace("at: Retma", "at: Cairo").encode(), "mine.yaml")
    assert "mine.yaml, line" in wrong.json()["error"]


def test_the_page_is_told_nothing_of_an_enemy_that_has_not_been_seen(game):
    answers = [game.view(), game.post("gazala/aim", formation="dak", hex=3523).json()]
    answers.append(game.client.get(f"{game.url}/gazala/layers").json())
    assert not any(secret in json.dumps(answers) for secret in ("4-armoured", "RTR", "KRRC", "seed"))
    assert game.post("gazala/choices", units=["4-armoured/3-rtr"]).status_code == 422
    assert game.client.get(game.url.replace("axis", "empire")).status_code == 404


def test_a_click_is_answered_with_a_command_or_with_the_reason_why_not(game):
    game.do(ACTIVATE)
    assert [2927, "1"] in game.post("gazala/choices", units=[PANZERS]).json()["destinations"]
    (move,) = game.post("gazala/aim", units=[PANZERS], hex=2927).json()["proposals"]
    assert move["command"] == {"type": "move", "units": [PANZERS], "to": 2927}
    assert "beyond their 12 MP" in game.post("gazala/aim", units=[PANZERS], hex=5020).json()["refusal"]["summary"]
    assert game.post("gazala/aim", hex=9999).status_code == 422
    assert game.post("gazala/aim", formation="the-navy", hex=2927).json()["proposals"] == []


def test_a_stale_command_changes_nothing_and_undo_gives_the_points_back(game):
    revision = game.view()["revision"]
    game.do(ACTIVATE)
    assert game.post("commands", revision=revision, commands=[{"type": "done"}]).status_code == 409
    assert game.view()["account"]["command_points"] == 4
    assert game.change("undo").json()["account"]["command_points"] == 6


def test_an_override_survives_export_and_import_and_can_be_gone_back_on(game):
    game.do({"type": "move-counter", "unit": PANZERS, "to": 1020})
    copy = opened(game.client, game.client.get(f"/api/games/{game.id}/export").content)
    view = copy.view()
    assert view["stacks"] == game.view()["stacks"] and view["log"][-1]["kind"] == "override"
    stacks = copy.change("rewind", line=len(view["log"]) - 1).json()["stacks"]
    assert 1020 not in [stack["hex"] for stack in stacks]


def test_typed_dice_have_ten_sides(client):
    game = opened(client, saved(options=Options(typed_dice=("axis",)), empire="standard"))
    game.do({"type": "order", "formation": "90-light"})
    assert game.view()["question"]["sides"] == 10
    assert game.change("commands", commands=[{"type": "roll-dice", "faces": [11]}]).status_code == 422
    game.do({"type": "roll-dice", "faces": [10]})
    assert any("does not get the order" in line["text"] for line in game.view()["log"])


def test_the_staff_finish_one_order_in_short_steps_and_then_hand_back():
    played = settled(match(empire="idle"))
    played.submit("axis", [played.game.commands.load(ACTIVATE)])
    played.start_chore("axis")
    steps = 0
    while played.busy:
        played.advance("axis")
        steps += 1
    assert steps > 3
    assert played.game.deciding == "axis" and not played.seating.chairs["axis"].chore


def test_the_guide_advises_no_march_that_would_move_nobody():
    played = settled(match(empire="idle"))
    game = played.game
    played.submit("axis", [game.commands.load(ACTIVATE)])
    for _ in range(6):
        if not (advised := guide.staff_order(played, "axis")):
            return
        hex = guide.aim_of(game, game.formations[advised]).hex
        (march,) = choices.aim(choices.Hand(game, "axis", advised, []), hex)["proposals"]
        assert march["ruling"]["areas"]
        played.submit("axis", [game.commands.load(march["command"])])
    pytest.fail("the guide never runs out of marches")


def test_a_long_scenario_has_an_air_plot_and_supply_lines(client):
    game = opened(client, saved("the-cauldron", empire="idle"))
    game.do(game.post("gazala/choices").json()["air_plots"][-1]["command"])
    assert game.view()["account"]["air"][1] == 0
    supply = client.get(f"{game.url}/gazala/layers").json()["supply"]
    assert any(corps["to_edge"]["path"][-1] // 100 == 1 for corps in supply)


def test_a_save_of_format_1_plays_on_to_a_result_that_can_be_stepped_back_through(client):
    game = opened(client, (Path(__file__).parents[1] / "format-1" / "gazala-real-dice.sangar").read_bytes())
    assert client.get(f"{game.url}/moments/0").status_code == 422
    view = game.view()
    while not view["result"]:
        command = {"type": "roll-dice" if view["question"] else "done"}
        body = {"revision": view["revision"], "commands": [command]}
        view = game.post("advance" if view["busy"] else "commands", **body).json()
    assert "Tanks lost" in client.get(f"/games/{game.id}/result").text
    assert all(stack["units"] for stack in client.get(f"{game.url}/moments/0").json()["stacks"])


def test_each_game_refuses_the_routes_of_the_other(game):
    assert game.post("choices", units=[]).status_code == 404
    assert game.change("let-pass").status_code == 404
    assert opened(game.client, saved_skirmish(), "german").post("gazala/choices").status_code == 404


def test_the_map_and_a_poster_are_pictures(client):
    for url, word in (("/gazala/map.svg", "Trigh Capuzzo"), (f"/gazala/{INTRODUCTION}/poster.svg", "Retma")):
        assert word in "".join(ElementTree.fromstring(client.get(url).content).itertext())
    assert client.get("/gazala/alamein/poster.svg").status_code == 404
