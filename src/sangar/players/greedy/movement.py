"""The Movement Phase. The way is planned anew at every step, so a stack that is shot at may think again."""

from collections.abc import Iterator

from sangar.core.procedure import Command
from sangar.players.greedy.horses import reins
from sangar.players.greedy.orders import Party, parties, party_of
from sangar.players.greedy.outlook import outlook
from sangar.players.greedy.paths import Paths
from sangar.players.greedy.smoke import covering_screens, own_screen, parting_screens
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.greedy.tunnels import trips
from sangar.players.tactics.goals import Purpose, march
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import squads
from sangar.tactical.infantry.exits import Exit
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import ids


def first_steps(situation: Situation) -> Iterator[Command]:
    """The leading squads go first and draw the fire. Lone leaders go last, when they know where the men are.

    Where men must keep near a leader, those who have none wait to see where he goes.
    """
    commanded = situation.brief is not None and situation.brief.leader_reach is not None

    def turn(party: Party) -> tuple[bool, bool, float]:
        following = commanded and not any(unit.leader for unit in party.units)
        way = march(situation, party.units[0], party.order.goal) if party.order else 0
        return not squads(party.units), following, way

    fresh = [unit for unit in situation.able() if not (unit.acted or unit.berserk or unit.mounted or unit.gun)]
    waiting = sorted(parties(situation, fresh), key=turn)
    yield from parting_screens(situation)
    yield from covering_screens(situation, waiting)
    for party in waiting:
        if (party.order or party.at is None or party.units[0].real) and not holds_the_crest(situation, party):
            yield from steps(situation, party, Pace(party.at, dug_in=party.units[0].dug_in))


def next_steps(situation: Situation) -> Iterator[Command]:
    moving, units = situation.state.step(Moving), [unit for unit in situation.able() if not unit.berserk]
    if moving and units and moving.pace.dashing:
        yield from (Move(ids(units), moving.pace.dash[2], mode) for mode in ("normal", "double-time"))
    elif moving and units:
        yield from steps(situation, party_of(situation, units), moving.pace)
        yield from parting_screens(situation)


def exits(party: Party) -> Iterator[Exit]:
    if party.order and party.order.goal.purpose is Purpose.EXIT and party.at in party.order.goal.places:
        yield Exit(ids(party.units))


def steps(situation: Situation, party: Party, pace: Pace) -> Iterator[Command]:
    """Every first step that is better than staying."""
    yield from exits(party)
    prospects = outlook(situation, party)
    paths = Paths(situation, party, prospects, pace)
    if options := paths.options():
        yield from trips(situation, party, prospects, options[0].value)
        yield from own_screen(paths, options[0].value)
    if step := next((command for _, command in options if command is None or not command.dash), None):
        yield from reins(situation, party, step)
    for _, command in options:
        if command is None:
            return
        yield command
