"""Every route to a game, as everybody who might ask for it."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from sangar.web.table.access import GameGuard
from sangar.web.table.models import StoredGame
from tests.matches import SKIRMISH, saved
from tests.online import member, sit_down
from tests.web.test_table import start, upload

WATCHING = """
    games/ID/  games/ID/result  api/games/ID  api/games/ID/map  api/games/ID/picture
    api/games/ID/public  api/games/ID/public/pulse  api/games/ID/public/moments  api/games/ID/public/moments/0
    online/games/ID/dice  online/games/ID/rolls.json
"""
PLAYING = "api/games/ID/export  api/games/ID/delete  solo/sheet/ID"
AT_A_SEAT = """
    commands advance chore undo rewind concede fire-orders preview moments moments/0 pulse chat consent
    suggestion delegate
    let-pass preferences choices arrivals dials why-not sight gazala/choices gazala/aim gazala/layers
"""
SEAT = "api/games/ID/sides/german"
ROUTES = {
    **dict.fromkeys(WATCHING.split(), "watching"),
    **dict.fromkeys(PLAYING.split(), "playing"),
    **dict.fromkeys([SEAT, *(f"{SEAT}/{route}" for route in AT_A_SEAT.split())], "seat"),
}


def addresses(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from addresses(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def test_every_route_that_names_a_game_is_listed():
    found = set()
    for address in addresses(get_resolver().url_patterns):
        if not address.startswith(("campaigns/", "company/")) and re.search(r"uuid\w*:id|games/<", address):
            found.add(re.sub(r"<(\w+:)?id>", "ID", address).replace("<side>", "german").replace("<moment>", "0"))
    assert found == set(ROUTES)


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    monkeypatch.setattr("sangar.web.table.game_routes.picture_response", lambda _: {})
    monkeypatch.setattr("sangar.web.solo.views.sheet", lambda _: {})


def admitted(client, route, id):
    """Whether the guard let him by. What the route then makes of an empty request is for other tests."""
    with transaction.atomic():
        answer = client.get(address := f"/{route.replace('ID', id)}")
        if answer.status_code == 405:
            answer = client.post(address, {}, content_type="application/json")
        transaction.set_rollback(True)
    assert answer.status_code < 500
    return hasattr(answer.wsgi_request, "standing") and answer.status_code != 403


def rights(client, id):
    allowed = {route for route in ROUTES if admitted(client, route, id)}
    kinds = {ROUTES[route] for route in allowed}
    return kinds, {route for route, kind in ROUTES.items() if kind in kinds} - allowed


EVERYTHING, NOTHING = ({"watching", "playing", "seat"}, set()), (set(), set())


def test_an_online_game_is_open_to_each_as_far_as_his_part_goes():
    german, russian = sit_down(SKIRMISH, "german", "russian")
    assert rights(german.client, german.id) == EVERYTHING
    assert rights(russian.client, german.id) == ({"watching", "playing"}, set())
    assert rights(member("spectator"), german.id) == ({"watching"}, set())
    assert rights(Client(), german.id) == NOTHING
    only_to_delete = ({"watching", "playing"}, {"api/games/ID/export", "solo/sheet/ID"})
    assert rights(member("owner", is_superuser=True), german.id) == only_to_delete


def test_with_no_spectators_a_stranger_cannot_tell_that_it_exists():
    german, _ = sit_down(SKIRMISH, "german", "russian", spectators=False)
    stranger = member("stranger")
    assert rights(stranger, german.id) == NOTHING
    absent = stranger.get("/api/games/00000000-0000-0000-0000-000000000000")
    assert (stranger.get(german.game).status_code, stranger.get(german.game).content) == (404, absent.content)
    assert "Skirmish" not in stranger.get("/online/").text


def test_an_id_that_the_guard_cannot_read_is_no_game(rf):
    request = rf.get("/")
    request.resolver_match = resolve("/api/games/00000000-0000-0000-0000-000000000000/sides/german")
    assert GameGuard(print).process_view(request, None, (), {"id": "not one", "side": "german"}).status_code == 404


def test_a_game_against_the_computer_is_its_owners_alone():
    ann, bob = member("ann"), member("bob")
    id = start(ann, text=SKIRMISH, players={"german": "human", "russian": "greedy"}).json()["id"]
    assert (rights(bob, id), rights(Client(), id), rights(ann, id)) == (NOTHING, NOTHING, EVERYTHING)
    assert id in ann.get("/").text and id not in bob.get("/").text + member("owner", is_superuser=True).get("/").text


@pytest.mark.parametrize("way", ["import", "mission", "company"])
def test_however_a_game_is_begun_it_is_for_whoever_began_it(way, monkeypatch):
    ann, bob = member("ann"), member("bob")
    if way == "import":
        upload(ann, "/api/games/import", saved())
    elif way == "mission":
        ann.post("/solo/play", {"mission": "20", "time": "day", "seed": "1", "size": "short"})
    else:
        form = {"name": "Rats", "commander": "Maj Ash", "nationality": "german", "arm": "infantry", "size": "short"}
        page = ann.post("/company/", form).url
        ann.post(f"{page}orders", {"mission": "20", "time": "day"})
        ann.post(f"{page}play")
    id = str(StoredGame.objects.get().id)
    assert [each.get(f"/games/{id}/").status_code for each in (ann, bob)] == [200, 404]
    assert id in ann.get("/").text and id not in bob.get("/").text


def test_a_game_from_before_accounts_is_for_the_owner_of_the_installation(client, settings):
    settings.LOGIN_REQUIRED = False
    id = upload(client, "/api/games/import", saved()).json()["id"]
    settings.LOGIN_REQUIRED = True
    assert id in member("owner", is_superuser=True).get("/").text
    assert member("bob").get(f"/games/{id}/").status_code == 404


def test_nobody_takes_away_or_deletes_an_unfinished_game():
    german, russian = sit_down(SKIRMISH, "german", "russian")
    assert "once it is over" in german.open(f"{german.game}/export").json()["error"]
    assert german.open(f"/online/games/{german.id}/rolls.json").status_code == 404
    assert german.client.post(f"{german.game}/delete").status_code == 422
    german.post("concede")
    copy = upload(german.client, "/api/games/import", german.open(f"{german.game}/export").content).json()["id"]
    assert german.open(f"/api/games/{copy}").json()["online"] is None
    german.client.post(f"{german.game}/delete")
    assert german.id not in german.open("/").text and german.id in russian.open("/").text
    russian.client.post(f"{german.game}/delete")
    assert russian.open(german.game).status_code == 404 and "1516" in russian.open("/online/").text
