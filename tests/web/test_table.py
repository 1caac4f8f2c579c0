import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError

from sangar.tactical.shipped import shipped_scenarios
from sangar.web.table import store
from sangar.web.table.models import StoredEntry, StoredGame
from tests.matches import SKIRMISH, saved

pytestmark = pytest.mark.django_db

C8, H5 = [[2, 8], 0], [[7, 5], 0]
SHOT = {"type": "fire", "firers": ["german-C"], "target": H5}


class Remote:
    """One side of a game, through the JSON API."""

    def __init__(self, client, id, side="german"):
        self.client, self.id = client, id
        self.url = f"/api/games/{id}/sides/{side}"
        self.settle()

    def view(self):
        return self.client.get(self.url).json()

    def post(self, route, **body):
        return self.client.post(f"{self.url}/{route}", body, content_type="application/json")

    def change(self, route, **body):
        return self.post(route, **{"revision": self.view()["revision"], **body})

    def settle(self):
        while self.view()["busy"]:
            self.change("advance")

    def do(self, command):
        assert self.change("commands", commands=[command]).status_code == 200
        self.settle()


def upload(client, route, content, name="game.sangar"):
    return client.post(route, {"file": SimpleUploadedFile(name, content)})


def start(client, **order):
    return client.post("/api/games", order, content_type="application/json")


@pytest.fixture
def game(client):
    return Remote(client, upload(client, "/api/games/import", saved(russian="greedy")).json()["id"])


def test_a_new_game_is_listed_on_the_home_page(client):
    created = start(client, scenario="first-steps", players={"american": "human", "german": "greedy"})
    assert created.status_code == 201
    assert client.get(created.json()["url"]).status_code == 200
    assert re.search("American against the computer .* just now", client.get("/").text)


def test_the_result_of_a_shipped_scenario_offers_it_again(client):
    id = start(client, scenario="first-steps", players={"american": "human", "german": "human"}).json()["id"]
    assert client.post(f"/api/games/{id}/sides/american/concede", {}, "application/json").status_code == 200
    assert 'href="/?play=first-steps"' in client.get(f"/games/{id}/result").text


def test_with_no_accounts_the_home_page_says_what_online_play_needs(client):
    assert "sangar serve --host 0.0.0.0" in client.get("/").text


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"scenario": "../README.md", "players": {}}, "unknown scenario"),
        ({"scenario": "first-steps", "players": {"american": "human"}}, "name a player"),
        ({"scenario": "first-steps", "players": {"american": "greedy", "german": "greedy"}}, "at least one"),
        ({"scenario": "first-steps", "players": {"american": "human", "german": "patton"}}, "unknown player"),
    ],
)
def test_a_bad_order_for_a_game_says_why(client, order, cause):
    answer = start(client, **order)
    assert (answer.status_code, StoredGame.objects.count()) == (400, 0)
    assert cause in answer.json()["error"]


def test_a_mistake_in_a_scenario_file_is_named_with_its_line(client):
    answer = upload(client, "/api/scenarios/read", SKIRMISH.replace("at: C8", "at: Z8").encode(), "mine.yaml")
    assert answer.json()["error"].startswith("mine.yaml, line 14: no hex 'Z8'")


def test_a_title_stays_text_in_pages_and_headers(client):
    text = SKIRMISH.replace("title: Skirmish", "title: '<b>\"Hot\"; x=y</b>'")
    id = start(client, text=text, players={"german": "human", "russian": "human"}).json()["id"]
    assert "<b>" not in client.get("/").text + client.get(f"/games/{id}/").text
    assert client.get(f"/api/games/{id}/export")["Content-Disposition"] == 'attachment; filename="bhot-xyb.sangar"'


def test_a_repeated_command_is_refused_and_changes_nothing(game):
    revision = game.view()["revision"]
    assert game.post("commands", revision=revision, commands=[{"type": "done"}]).status_code == 200
    after = game.view()
    assert game.post("commands", revision=revision, commands=[{"type": "done"}]).status_code == 409
    assert game.view() == after


def test_an_illegal_command_is_refused_with_its_rule(game):
    before = game.view()
    answer = game.change("commands", commands=[{"type": "fire", "firers": ["german-C"], "target": C8}])
    assert (answer.status_code, answer.json()["rule"]) == (422, "A7.4")
    assert game.view() == before


@pytest.mark.parametrize("command", [{}, {"type": "nuke"}, {"type": "fire"}, {**SHOT, "target": "there"}])
def test_a_malformed_command_is_a_bad_request(game, command):
    assert game.change("commands", commands=[command]).status_code == 400


def test_the_computers_side_and_the_seed_are_not_served(client):
    id = upload(client, "/api/games/import", saved(seed="open-sesame", russian="greedy")).json()["id"]
    assert client.get(f"/api/games/{id}/sides/russian").status_code == 404
    assert "open-sesame" not in client.get(f"/api/games/{id}").text + json.dumps(Remote(client, id).view())


def test_the_view_holds_nothing_of_a_concealed_enemy(client):
    id = upload(client, "/api/games/import", saved("platoon-action", italian="greedy")).json()["id"]
    view = Remote(client, id, "british").view()
    assert {unit["kind"] for unit in view["units"] if unit["side"] == "italian"} == {"unknown"}
    assert "italian-" not in json.dumps(view)


def test_every_command_is_in_the_database(game):
    game.do(SHOT)
    before = game.view()
    store._remembered.clear()
    assert game.view() == before


def test_a_failed_write_leaves_the_game_as_it_was_stored(game, monkeypatch):
    def full_disk(*_):
        raise DatabaseError("disk full")

    before = game.view()
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(StoredEntry.objects, "bulk_create", full_disk)
        game.change("commands", commands=[SHOT])
    assert game.view() == before


def test_a_change_computed_from_an_older_version_is_not_stored(game):
    id = StoredGame.objects.get().id
    with pytest.raises(store.Stale), store.changing(id) as match:
        match.seating.chairs["german"].every_phase = True
        StoredGame.objects.update(version=999)
    assert not game.view()["every_phase"]


def test_an_exported_game_imports_whole_and_rolls_the_same_dice(client, game):
    game.do({"type": "done"})
    twin = Remote(
        client, upload(client, "/api/games/import", client.get(f"/api/games/{game.id}/export").content).json()["id"]
    )
    for each in (game, twin):
        each.do({"type": "done"})
    assert twin.view() == game.view()
    assert any(line["dice"] for line in twin.view()["log"])


@pytest.mark.parametrize("content", [b"", b"not a game", saved()[:200]], ids=["empty", "text", "cut"])
def test_a_file_that_is_no_save_is_refused_by_name(client, content):
    answer = upload(client, "/api/games/import", content, "holiday.sangar")
    assert (answer.status_code, StoredGame.objects.count()) == (400, 0)
    assert answer.json()["error"].startswith("holiday.sangar: ")


def test_undo_is_stored_and_stops_at_a_roll(game):
    game.do({"type": "done"})
    assert game.change("undo").json()["decision"]["step"] == "prep-fire"
    store._remembered.clear()
    game.do(SHOT)
    assert game.change("undo").status_code == 422


def test_going_back_past_a_roll_is_an_override(game):
    game.do(SHOT)
    line = next(index for index, line in enumerate(game.view()["log"]) if line["kind"] == "fire")
    view = game.change("rewind", line=line).json()
    assert [line["kind"] for line in view["log"][line:]] == ["override"]
    assert "german-C" in view["decision"]["actors"]


def test_a_selection_gets_its_routes_and_a_wrong_click_its_reason(game):
    game.do({"type": "done"})
    routes = game.post("choices", units=["german-C"]).json()["routes"]
    assert {route["cost"] for route in routes} == {"1", "2", "3", "4"}
    assert (
        game.post("why-not", units=["german-C"], place=[[12, 1], 0]).json()["summary"].startswith("M1 is out of reach")
    )


def test_without_free_checks_no_line_is_traced_for_the_asking(client):
    id = start(client, text=SKIRMISH, players={"german": "human", "russian": "idle"}, free_los=False).json()["id"]
    assert Remote(client, id).post("sight", viewer=C8).json()["rule"] == "A6.11"


def test_the_sight_tool_passes_on_a_close_call(client):
    text = SKIRMISH.replace("blank[A-M]", "village")
    id = start(client, text=text, players={"german": "human", "russian": "idle"}).json()["id"]
    line = Remote(client, id).post("sight", viewer=[[14, 2], 0], target=[[17, 7], 0]).json()
    assert line["graze"] == "only grazes stone building in P4"


def test_each_moment_of_the_past_has_the_map_as_it_then_was(client, game):
    for words in (["stone-rubble"], ["woods"]):
        game.do({"type": "correct-terrain", "hex": H5[0], "words": words})
    game.do({"type": "concede"})
    moments = range(len(client.get(f"{game.url}/moments").json()))
    keys = dict.fromkeys(client.get(f"{game.url}/moments/{moment}").json()["terrain"] for moment in moments)
    maps = [client.get(f"/api/games/{game.id}/map?terrain={key}").json() for key in keys]
    described = [entry["terrain"] for map in maps for entry in map["hexes"] if entry["name"] == "H5"]
    assert [words.partition(",")[0] for words in described] == ["stone building", "stone rubble", "woods"]
    assert client.get(f"/api/games/{game.id}/map?terrain=none").status_code == 422


def test_the_past_and_the_result_open_when_the_game_is_over(client, game):
    assert client.get(f"{game.url}/moments/0").status_code == 422
    assert client.get(f"/games/{game.id}/result").status_code == 302
    game.do({"type": "concede"})
    assert client.get(f"{game.url}/moments/0").json()["phase"] == "set-up"
    result = client.get(f"/games/{game.id}/result").text
    assert "Russian victory" in result and "Play it again" not in result


def test_a_game_whose_board_has_gone_says_so_and_can_still_be_exported(client, vasl_boards, monkeypatch):
    text = SKIRMISH.replace("blank[A-M]", '"4"')
    id = start(client, text=text, players={"german": "human", "russian": "idle"}).json()["id"]
    monkeypatch.delenv("SANGAR_BOARDS")
    store._remembered.clear()
    assert "board" in client.get(f"/api/games/{id}").json()["error"]
    assert client.get(f"/api/games/{id}/export").status_code == 200


def test_a_deleted_game_is_gone(client, game):
    client.post(f"/api/games/{game.id}/delete")
    assert (client.get(game.url).status_code, StoredEntry.objects.count()) == (404, 0)


def test_a_shot_at_an_empty_hex_is_proposed_with_a_warning(game):
    answer = game.post("why-not", units=["german-C"], place=[[3, 8], 0]).json()
    assert answer["proposal"]["command"]["type"] == "fire"
    assert "no enemy is to be seen" in answer["proposal"]["ruling"]["summary"]


def test_only_a_phase_that_may_pass_by_itself_is_kept_as_a_stop(game):
    wishes = {"standing_order": "ask", "every_phase": False}
    assert game.change("preferences", **wishes, stops=["rout", "movement", "rout"]).json()["stops"] == ["rout"]
    assert game.change("preferences", **wishes, stops=["lunch"]).status_code in (400, 422)


@pytest.mark.parametrize(
    ("scenario", "topics"), [("first-steps", []), ("jungle-crossing", ["No Quarter", "Fording", "Banzai"])]
)
def test_the_briefing_lists_the_rules_that_the_forces_and_the_map_imply(client, scenario, topics):
    id = upload(client, "/api/games/import", saved(scenario)).json()["id"]
    rules = client.get(f"/api/games/{id}").json()["implied_rules"]
    assert bool(rules) == bool(topics)
    assert all(topic in " ".join(rules) for topic in topics)


def test_the_page_gets_every_past_map_without_the_wall_that_stands_for_a_roadblock(client):
    scenario = SKIRMISH.replace("blank[A-M]", "village[A-M]")
    game = Remote(client, upload(client, "/api/games/import", saved(scenario, russian="idle")).json()["id"])
    bare = game.view()["terrain"]
    game.do({"type": "add-fortification", "kind": "roadblock", "at": [[4, 7], 0], "facing": 2})
    assert game.view()["terrain"] == bare
    game.do({"type": "correct-terrain", "hex": [1, 1], "words": ["marsh"]})
    earlier = game.view()["terrain"]
    game.do({"type": "correct-terrain", "hex": [1, 1], "words": ["brush"]})
    lines = client.get(f"/api/games/{game.id}/map?terrain={earlier}").json()["terrain_lines"]
    assert "marsh" in lines and "wall" not in lines


def test_every_map_on_the_home_page_ships_ready_drawn(client):
    posters = re.findall(r'src="(/static/posters/[^"]+)"', client.get("/").text)
    assert len(posters) == len(shipped_scenarios()) + 1
    assert [poster for poster in posters if client.head(poster).status_code != 200] == [], "run make posters"
