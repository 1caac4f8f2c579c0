"""What players stored with the first release still opens, whole, and plays on. See format-1/README.md."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.test import Client

from sangar.campaign.orders import Stage
from sangar.campaign.soundness import faults
from sangar.core.codec import dump_tagged
from sangar.core.saves import read_save, write_save
from sangar.core.simple_players import RandomPlayer
from sangar.tactical.game import TacticalGame
from sangar.tactical.invariants import broken_invariants
from sangar.web.database import open_database
from sangar.web.headquarters import backups
from sangar.web.headquarters import store as campaigns
from sangar.web.headquarters.models import CompanyLink, MissionGame, StoredCampaign
from sangar.web.online.ladder import ladder
from sangar.web.online.models import Invitation
from sangar.web.table import store
from sangar.web.table.kinds import kind_of
from sangar.web.table.models import StoredGame
from tests.club import PASSWORD
from tests.headquarters import Visitor
from tests.online import Place

KEPT = Path(__file__).with_name("format-1")


def any_command(match, chance):
    return RandomPlayer().decide(match._seat(match.game.deciding), chance)


@pytest.mark.parametrize(
    ("name", "entries", "deciding", "story"),
    [
        ("armor-and-artillery", 311, "american", {"drive", "shot", "artillery"}),
        ("night", 120, "russian", {"flare"}),
        ("solitaire", 125, "british", {"activation", "event", "command"}),
        ("online", 66, None, {"combat", "result"}),
        ("gazala", 60, "axis", {"assault", "retreat"}),
    ],
)
def test_a_save_opens_with_its_past_and_plays_on(name, entries, deciding, story):
    match = store.open_save(read_save((KEPT / f"{name}.sangar").read_bytes(), name))
    game, record, chance = match.game, match.record, Random(1)
    assert (len(record.entries), game.deciding) == (entries, deciding)
    assert story <= {event.kind for event in game.journal}
    assert record.state_at(entries - 1) == record.head.rest
    assert game.question or game.snapshot() == record.head.rest
    assert kind_of(match).table(match, side := match.humans[0], 0)["log"]
    assert kind_of(match).past(match, side, record.state_at(entries // 2))

    while game.deciding and len(record.entries) < entries + 25:
        record.apply(game.deciding, any_command(match, chance))
    assert not (isinstance(game, TacticalGame) and not game.question and list(broken_invariants(game)))
    assert store.open_save(read_save(write_save(store.save_of(match)), name)).record.head == record.head


def check_campaigns():
    group, solo = (StoredCampaign.objects.get(solo=each).id for each in (False, True))
    assert [fault for id in (group, solo) for fault in faults(campaigns.read(id))] == []
    stages = [company.orders[-1].stage for company in campaigns.read(group).companies]
    assert stages == [Stage.CLOSED, Stage.REFITTING, *[Stage.ISSUED] * 10]
    assert [order.open for order in campaigns.read(solo).companies[0].orders] == [False, True]
    assert (MissionGame.objects.count(), CompanyLink.objects.count()) == (2, 1)
    return group, solo


@pytest.mark.django_db
def test_a_backup_restores_its_campaigns_with_their_games_and_links():
    assert len(backups.restore((KEPT / "campaigns.zip").read_bytes(), "campaigns.zip").campaigns) == 2
    group, _ = check_campaigns()
    Visitor(group, "127.0.0.1").do("take-defaults", "rifles-b-m1")
    assert not campaigns.read(group).order("rifles-b-m1").open


@pytest.fixture
def old_database(transactional_db, settings, tmp_path):
    """In the place of the tests' own, and opened as the server opens it."""
    settings.LOGIN_REQUIRED = True
    (file := tmp_path / "old.sqlite3").write_bytes(gzip.decompress((KEPT / "sangar.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(":memory:")) as own, closing(sqlite3.connect(file)) as old:
        connection.ensure_connection()
        connection.connection.backup(own)
        try:
            old.backup(connection.connection)
            open_database()
            yield
        finally:
            connection.ensure_connection()
            own.backup(connection.connection)


def step(place):
    before = len(place.match.record.entries) + len(place.match.record.head.flight)
    command = dump_tagged(any_command(place.match, Random(1)))
    assert place.post("commands", revision=place.get()["revision"], commands=[command]).status_code == 200
    assert len(place.match.record.entries) + len(place.match.record.head.flight) > before


def test_a_clubs_database_is_migrated_and_its_members_go_on_where_they_were(old_database):
    ann, bob = Client(), Client()
    assert ann.post("/account/sign-in", {"username": "ann", "password": PASSWORD}).status_code == 302
    rungs = ladder().rungs
    assert [(rung.account.username, rung.rating) for rung in rungs] == [("ann", 1516), ("bob", 1484)]
    bob.force_login(rungs[1].account)
    games = {game.summary["title"]: str(game.id) for game in StoredGame.objects.all()}
    assert len(games) == 6

    step(raid := Place(ann, games["The Forester's Lodge"], "russian"))
    step(Place(bob, games["Dawn at Retma"], "axis"))
    assert bob.get(raid.game).status_code == 404

    dice = bob.get(f"/online/games/{games['First Steps']}/dice").context
    assert dice["rolls"] and not dice["unsound"]
    british = Place(ann, id := games["The Shepherd's Hut"], "british")
    italian = Place(bob, id, "italian")
    assert italian.get("pulse")["awaited"]
    assert "Your move." in str(italian.get("chat")) and british.get()["fire_orders"][0]["then"] == "fire"
    assert italian.get()["petition"]["side"] == "british"
    assert italian.change("consent", agreed=False).status_code == 200
    step(italian)
    assert Invitation.objects.get(game=None).terms["text"].startswith("game: gazala")

    group, solo = check_campaigns()
    (master := Visitor(group)).cookies = ann.cookies
    (picture,) = campaigns.read(group).order("rifles-a-m1").last_report.pictures
    assert master.open("picture", "rifles-a-m1", picture.file).status_code == 200
    master.do("take-defaults", "rifles-b-m1")
    assert not campaigns.read(group).order("rifles-b-m1").open
    assert "Maj Ash" in bob.get(f"/company/{solo}/").text
    assert bob.post(f"/company/{solo}/train", {"course": "night"}).status_code == 302
