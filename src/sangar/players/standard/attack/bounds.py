"""The Movement Phase: the cheapest units go first and draw the fire, and each plans its way again at every step."""

from collections.abc import Iterator
from math import exp

from sangar.core.procedure import Command
from sangar.players.greedy import movement
from sangar.players.greedy.horses import reins
from sangar.players.greedy.orders import Party, party_of
from sangar.players.greedy.paths import Paths
from sangar.players.greedy.smoke import own_screen, parting_screens
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.stakes import Prospect
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose, march
from sangar.players.tactics.worth import squads
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace

_FOR_THOSE_BEHIND = "Smoke will cover those who follow."
_STRAGGLING = "A unit on its own should make for the men who need it."


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    offensive = Offensive(appraisal)
    fresh = [unit for unit in appraisal.able() if not (unit.acted or unit.berserk or unit.mounted or unit.gun)]

    def turn(party: Party) -> tuple[bool, float, float]:
        way = march(appraisal, party.units[0], party.order.goal) if party.order else 0
        return not squads(party.units), party.worth, way

    yield from (Advice(command, _FOR_THOSE_BEHIND) for command in parting_screens(appraisal))
    for party in sorted(_marching_order(offensive, offensive.parties(fresh), offensive.parties(fresh, 3)), key=turn):
        if (party.order or party.at is None or party.units[0].real) and not holds_the_crest(appraisal, party):
            yield from _steps(offensive, party, Pace(party.at, dug_in=party.units[0].dug_in))


def _marching_order(offensive: Offensive, singles: list[Party], stacks: list[Party]) -> list[Party]:
    """A leader hurries a whole stack along, for as long as it keeps well out of the fire."""
    for stack in stacks:
        if squads(stack.units) > 1 and any(unit.leader for unit in stack.units) and offensive.plans_for(stack):
            parts = [party for party in singles if any(unit in stack.units for unit in party.units)]
            whole = sum(len(party.units) for party in parts) == len(stack.units)
            if whole and _better_together(offensive, stack, parts):
                singles = [stack, *(party for party in singles if party not in parts)]
    return singles


def _better_together(offensive: Offensive, stack: Party, parts: list[Party]) -> bool:
    def value(party: Party) -> float:
        options = paths_of(offensive, party, Pace(party.at)).options()
        return exp(options[0].value) if options else 0

    return value(stack) > sum(value(party) for party in parts if offensive.plans_for(party))


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving, units = appraisal.state.step(Moving), [unit for unit in appraisal.able() if not unit.berserk]
    if moving and units and moving.pace.dashing:
        yield from (Advice(command, "A Dash must be finished.") for command in movement.next_steps(appraisal))
    elif moving and units:
        offensive = Offensive(appraisal)
        yield from _steps(offensive, party_of(appraisal, units, offensive.orders), moving.pace)
        yield from (Advice(command, _FOR_THOSE_BEHIND) for command in parting_screens(appraisal))


def paths_of(offensive: Offensive, party: Party, pace: Pace) -> Paths:
    return Paths(offensive.appraisal, party, Prospect(offensive, party).stakes(), pace)


def _steps(offensive: Offensive, party: Party, pace: Pace) -> Iterator[Advice]:
    """Every first step that is better than staying."""
    appraisal = offensive.appraisal
    if not offensive.plans_for(party):
        yield from (Advice(command, _STRAGGLING) for command in movement.steps(appraisal, party, pace))
        return
    yield from (Advice(command, "Leaving the map scores.") for command in movement.exits(party))
    paths = paths_of(offensive, party, pace)
    if options := paths.options():
        yield from (Advice(each, "Smoke will cover the crossing.") for each in own_screen(paths, options[0].value))
    if step := next((command for _, command in options if command is None or not command.dash), None):
        yield from (Advice(each, "The horses are of use only if led.") for each in reins(appraisal, party, step))
    for _, command in options:
        if command is None:
            return
        yield Advice(command, _why(offensive, party, command))


def _why(offensive: Offensive, party: Party, command: Command) -> str:
    assert party.order is not None
    goal = party.order.goal
    name = offensive.appraisal.seat.map.name(goal.places[0])
    if goal.purpose is Purpose.HOLD:
        return f"Somebody must guard {name}."
    if offensive.last:
        return f"It is the last chance to reach {name}."
    if isinstance(command, Move) and command.mode == "assault":
        return f"Assault Movement gains a better place for the attack on {name}, at little risk."
    return f"It is the safest way to reach {name} in time."
