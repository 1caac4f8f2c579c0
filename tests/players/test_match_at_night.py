"""A person is stopped for starshells where it matters, and elsewhere only if he asks."""

import pytest

from sangar import registry
from sangar.core.record import Record
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.action import DONE
from sangar.tactical.infantry.move import Move
from sangar.tactical.modules.night.dark import dark
from sangar.tactical.modules.night.signals import signals
from tests.matches import match, settled
from tests.tactical.nights import night

NIGHT = """
title: A lone sentry
map: blank[A-M]
turns: 2
moves_first: german
sides:
  german: {san: 0, forces: [{units: [{unit: 4-6-7, at: C2}]}]}
  russian: {san: 0, forces: [{units: [{unit: 8-1, at: L9}]}]}
victory: {side: german, control: {hexes: H5}}
rules: {night: 2, no-concealment: yes}
"""


def russian_stops(every_phase):
    """Where he is asked in the German Movement Phase, in which a squad takes three steps far from him."""
    played, stops, way = match(NIGHT), [], ["C3", "C4", "C5"]
    game = played.game
    dark(game.state).first_flare = (0, "german")
    played.seating.chairs["russian"].every_phase = every_phase
    while settled(played).game.state.phase in ("set-up", "rally", "prep-fire", "movement"):
        moving = game.state.phase == "movement"
        stops += [game.state.steps[-1].tag] * (moving and game.deciding == "russian")
        goes = moving and game.deciding == "german" and way
        played.submit(game.deciding, [Move(("german-A",), game.map.location(way.pop(0))) if goes else DONE])
    return stops


def test_he_is_asked_once_as_the_enemy_sets_out():
    assert russian_stops(every_phase=False) == ["starshells"]


def test_stopping_in_every_phase_gives_him_each_step():
    assert russian_stops(every_phase=True) == ["starshells", *["fire-window"] * 3]


def test_a_game_imagined_from_his_view_stops_for_his_cue_and_the_enemy_cannot_see_it():
    played = match(NIGHT)
    game = played.game
    dark(game.state).first_flare = (0, "german")
    while settled(played).game.state.steps[-1].tag != "starshells":
        played.submit(game.deciding, [DONE])
    assert game.forced("russian") is game.imagine(game.view("russian"), {}, "").forced("russian") is None
    seen = signals(game.view("german").state)
    assert (signals(game.state).cue, seen.cue, seen.cued, seen.told) == ("russian", "", (), ("german",))


@pytest.mark.parametrize(("german", "stopped"), [("C2", False), ("L7", True)])
def test_a_hidden_unit_without_freedom_of_movement_stops_him_only_when_it_has_a_target(german, stopped):
    play = night("defensive-fire", german={german: ["4-6-7"]}, russian={"L9": ["4-4-7 no-move"]})
    hidden = play.unit("4-4-7")
    play.state.put(hidden, None)
    hidden.hidden_at = play.at("L9")
    seating = Seating({"german": Chair("idle"), "russian": Chair()})
    assert Match(Record.begin(play.game), seating, registry.player).busy != stopped
