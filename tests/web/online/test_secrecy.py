"""Everything that is sent to a player or a spectator is the same, byte for byte, whatever is hidden from him."""

import re
from random import Random
from uuid import UUID

import pytest

from sangar.core.hexes import Hex, Location
from sangar.players.greedy import Greedy
from sangar.tactical.fortifications.laying import Fortify
from sangar.tactical.fortifications.works import Work
from sangar.tactical.infantry.hidden_setup import Hide
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.setup import Place as Put
from sangar.tactical.seat import TacticalSeat
from sangar.web.table import store
from tests.online import DONE, Place, member, sit_down
from tests.properties.disguises import disguised

SECRETS = """
title: Secrets
map: blank[A-J]
terrain: {F2: woods, F4: woods, F6: woods, G3: woods, G5: wooden-building, G7: woods, H2: woods, B2: woods}
turns: 2
moves_first: german
sides:
  german:
    san: 0
    forces:
      - units: [{unit: 4-6-7, at: B4}, {unit: 4-6-7, at: B6}, {unit: 4-6-7, at: D8}, {unit: 8-1, at: B4}]
  russian:
    san: 0
    forces:
      - units: [4-4-7, 4-5-8, 2 x dummy]
        fortifications: [12 mines]
        set_up: {rows: E-H, numbers: 1-8}
        concealed: yes
        hidden: 1
victory: {side: german, control: {buildings: G5}}
"""


@pytest.fixture(autouse=True)
def one_seed(monkeypatch):
    monkeypatch.setattr("sangar.core.dice.secrets.token_hex", lambda _: "the secret seed")


def at(name):
    return Location(Hex(ord(name[0]) - ord("A"), int(name[1:])))


def glance(seat):
    """What his page fetches by itself."""
    seat.get("pulse")
    return seat.get()


def look(seat, pages=False):
    """Everything that he can ask for without changing the game."""
    view = glance(seat)
    seat.get(f"moments/{len(seat.get('moments')) - 1}")
    own = [unit["id"] for unit in view.get("units", ()) if unit["side"] == seat.side and unit["location"]][:1]
    if own:
        seat.post("choices", units=own)
        seat.post("why-not", units=own, place=at("F4"))
        seat.post("sight", viewer=at("D4"))
        seat.post("preview", command={"type": "fire", "firers": own, "target": at("G5")})
    if seat.side and "stacks" in view:
        seat.get("gazala/layers")
        seat.post("gazala/choices")
    for address in ("/", "/online/", f"/games/{seat.id}/", f"/online/games/{seat.id}/dice", seat.game) * pages:
        seat.open(address)


def transcript(seat):
    """With the game's id and the pages' CSRF tokens blotted out. It is emptied."""
    answers, seat.heard = seat.heard, []
    texts = ((answer.status_code, answer.text.replace(seat.id, "ID")) for answer in answers)
    return [(status, re.sub(r'(csrf\S* (content|value)=)"\w+"', r"\1", text)) for status, text in texts]


def assert_same(real, other):
    """In pieces, so that a failure shows where."""
    for (status, text), (other_status, other_text) in zip(real, other, strict=True):
        assert (text.split(", "), status) == (other_text.split(", "), other_status)


def cautious_game(secrets, general, **terms):
    """The Germans walk about in sight of the defence, and never touch it. It ends before the last pass."""
    german, russian = sit_down(SECRETS.replace("turns: 2", "turns: 1"), "german", "russian", **terms)
    watchers = [german, Place(member("cid"), german.id)]

    russian.change("preferences", **general, every_phase=False)
    russian.post("fire-orders", orders=secrets["orders"])
    for number, command in enumerate(secrets["set_up"]):
        russian.change("undo") if command == "undo" else russian.do(command)
        if number == 5:
            for each in watchers:
                look(each, pages=True)
    paths = [("german-A", ["C4", "D4"]), ("german-B", ["C6"])]
    while deciding := (game := german.match.game).deciding:
        for each in watchers:
            (look if (deciding, game.state.steps[-1].tag) == ("german", "movement") else glance)(each)
        kept = [list(each.heard) for each in watchers]
        if deciding == "russian":
            russian.do(DONE)
        elif game.state.steps[-1].tag == "movement" and paths:
            unit, path = paths.pop()
            german.do(*(Move((unit,), at(name)) for name in path))
        else:
            german.do(DONE)
    assert not paths
    for each, heard in zip(watchers, kept, strict=True):
        each.heard = heard
    store.delete(UUID(german.id))
    return [transcript(each) for each in watchers]


def defence(squad, hidden, dummies, mines, fumbles=(), orders=()):
    places = {"russian-A": squad, "russian-B": hidden, "russian-C": dummies[0], "russian-D": dummies[1]}
    set_up = [*fumbles, *(Put((id,), at(name)) for id, name in places.items()), Hide(("russian-B",))]
    return {"set_up": [*set_up, *(Fortify(0, Work.MINES, at(name), 6) for name in mines)], "orders": list(orders)}


@pytest.mark.parametrize(
    ("general", "free_los"),
    [({"standing_order": "ask-good-odds"}, True), ({"standing_order": "hold", "away": True}, False)],
    ids=["asked", "away"],
)
def test_two_whole_games_with_other_secrets_send_the_same_bytes(general, free_los):
    """In the first, real squads overlook the Germans. In the second only dummies do, and he set up in more commands."""
    one = defence("F4", "F6", ("G3", "H2"), ("E2", "E3"))
    fumbles = [Put(("russian-A",), at("G7")), "undo", Put(("russian-C",), at("F2"))]
    other = defence(
        "H2", "G7", ("F4", "G3"), ("G4", "H6"), fumbles, [{"units": ["russian-B"], "hexes": [at("H8").hex]}]
    )
    first, second = (cautious_game(each, general, free_los=free_los, rated=False) for each in (one, other))
    for real, twin in zip(first, second, strict=True):
        assert len(real) > 25
        assert_same(real, twin)
        assert not any(re.search("the secret seed|russian-[A-D]", text) for _, text in real)


def unaltered_by(disguise, seat):
    """What he is sent now, and what he would be sent if the hidden facts were others."""
    game, seat.heard = seat.match.game, []
    truth = game.snapshot()
    look(seat)
    real = transcript(seat)
    game.restore(disguise(game).snapshot())
    altered = game.snapshot() != truth
    look(seat)
    game.restore(truth)
    assert_same(real, transcript(seat))
    return altered


def test_in_a_game_fought_to_the_end_nothing_sent_changes_with_the_hidden_facts():
    german, russian = sit_down(SECRETS, "german", "russian", free_los=True)
    seats, chance, altered = {"german": german, "russian": russian}, Random(1), 0
    spectator = Place(member("cid"), german.id)
    for command in defence("F4", "G5", ("F6", "G3"), ("E4", "E6"))["set_up"]:
        russian.do(command)
    while side := (game := german.match.game).deciding:
        if not game.question and chance.random() < 0.15:
            altered += unaltered_by(lambda game: disguised(game, "german", chance), chance.choice([german, spectator]))
        seats[side].do(Greedy().decide(TacticalSeat(game, side), chance))
    assert altered > 5 and {"fire", "move", "reveal"} <= {event.kind for event in game.journal}


def test_nor_in_gazala():
    axis, empire = sit_down("dawn-at-retma", "axis", "empire", advice=True)
    seats, chance, altered = {"axis": axis, "empire": empire}, Random(1), 0

    def disguise(game):
        account = game.state.accounts["empire"]
        account.command_points, account.standing_order = account.command_points + 1, "hold"
        for unit in game.forces["empire"]:
            if not unit.seen:
                unit.unsupplied, unit.active, unit.moved = (chance.random() < 0.5 for _ in range(3))
        return game

    watchers = [axis, Place(member("cid"), axis.id)]
    while side := (game := axis.match.game).deciding:
        if not game.question and chance.random() < 0.7:
            altered += unaltered_by(disguise, chance.choice(watchers))
        assert seats[side].change("chore").status_code == 200
    assert altered > 4


def test_standing_orders_given_in_the_enemys_turn_do_not_stir_his_page():
    axis, empire = sit_down("dawn-at-retma", "axis", "empire")
    mover, waiter = (axis, empire) if axis.get("pulse")["awaited"] else (empire, axis)
    before = mover.get("pulse"), mover.get()
    assert waiter.post("fire-orders", orders=[{"then": "hold"}]).status_code == 200
    assert (mover.get("pulse"), mover.get()) == before and waiter.get()["fire_orders"][0]["then"] == "hold"
