"""Simulations through the API, with the runner's turns taken by hand."""

import pytest
from django.test import Client

from sangar.core.pools import Here
from sangar.simulation import basis, runner, waiting
from sangar.simulation.runner import Runner
from sangar.simulation.runs import Run
from sangar.web.accounts.models import Account
from sangar.web.table.models import StoredGame
from tests.matches import SKIRMISH

pytestmark = pytest.mark.django_db
RUNS = "/api/balance/runs"


@pytest.fixture(autouse=True)
def no_runner(monkeypatch, tmp_path):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))
    monkeypatch.setattr(waiting, "wake", lambda: None)


def member(name):
    client = Client()
    client.force_login(Account.objects.create(username=name))
    return client


def post(client, url, **body):
    return client.post(url, body, content_type="application/json")


def start(client, **more):
    answer = post(client, RUNS, **{"text": SKIRMISH, "players": ["idle", "idle"], "games": 3} | more)
    assert answer.status_code == 201
    return f"{RUNS}/{answer.json()['id']}"


def standing(client, run):
    answer = client.get(run).json()
    return answer["state"], answer["played"]


def take_a_turn():
    return Runner(Here(), lambda: True).take_a_turn()


def test_the_server_plays_nothing_itself_and_a_stopped_run_resumes(client, monkeypatch):
    run, add = start(client), Run.add
    assert standing(client, run) == ("waiting", 0)
    with monkeypatch.context() as patch:
        patch.setattr(Run, "add", lambda *arguments: (add(*arguments), post(client, f"{run}/stop")))
        take_a_turn()
    assert (standing(client, run), take_a_turn()) == (("stopped", 1), False)
    post(client, f"{run}/resume")
    take_a_turn()
    assert standing(client, run) == ("finished", 3)


def test_owners_take_turns_and_each_has_one_run_in_hand(monkeypatch):
    monkeypatch.setattr(runner, "TURN_SECONDS", 0)
    ann, bob = member("ann"), member("bob")
    first, second, other = start(ann, seed="1"), start(ann, games=1000), start(bob, games=1)
    take_a_turn()
    take_a_turn()
    assert (standing(ann, first), standing(ann, second)) == (("stopped", 0), ("waiting", 1))
    assert standing(bob, other) == ("finished", 1)


def test_only_its_owner_sees_or_touches_a_run(client):
    ann, bob = member("ann"), member("bob")
    run = start(ann)
    page = ann.get(run).json()["url"]
    for stranger in (bob, client):
        answers = [stranger.get(url) for url in (run, page, f"{page}report.html")]
        answers += [post(stranger, f"{run}/{verb}", number=0) for verb in ("stop", "resume", "replay")]
        assert ({answer.status_code for answer in answers}, stranger.get(RUNS).json()["runs"]) == ({404}, [])
    assert (ann.get(page).status_code, standing(ann, run)) == (200, ("waiting", 0))
    assert start(bob) != run


def test_a_replay_becomes_a_finished_game_of_the_owners():
    run = start(ann := member("ann"))
    take_a_turn()
    assert post(ann, f"{run}/replay", number=3).status_code == 400
    assert post(ann, f"{run}/replay", number=2).json() == {"url": None}
    take_a_turn()
    url, game = post(ann, f"{run}/replay", number=2).json()["url"], StoredGame.objects.get()
    assert (url, game.owner.username, game.summary["status"]) == (f"/games/{game.id}/", "ann", "Russian victory")


def test_a_run_does_not_go_on_under_another_program(client, monkeypatch):
    run = start(client)
    monkeypatch.setattr(basis, "program", lambda: "a later one")
    take_a_turn()
    assert standing(client, run) == ("stopped", 0)
    assert "not the same" in client.get(run).json()["problem"]


def test_a_game_that_takes_too_long_stops_its_run(client, monkeypatch):
    run = start(client)
    monkeypatch.setattr(runner, "LONGEST_GAME_SECONDS", -1)
    take_a_turn()
    assert "a game took more than" in client.get(run).json()["problem"]


@pytest.mark.parametrize(
    ("more", "jobs", "status"),
    [
        ({"games": 1001}, "", 422),
        ({"players": ["idle", "genius"]}, "", 400),
        ({"text": "title: Bad"}, "", 400),
        ({}, "0", 400),
        ({}, "many", 400),
    ],
)
def test_a_run_that_may_not_be_is_refused(client, monkeypatch, more, jobs, status):
    monkeypatch.setenv("SANGAR_SIMULATION_JOBS", jobs)
    assert post(client, RUNS, **{"text": SKIRMISH} | more).status_code == status
    assert not take_a_turn()
