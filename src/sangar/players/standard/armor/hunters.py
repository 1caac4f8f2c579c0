"""Panzerfausts, bottles and charges, but not those that would cost the men more than the tank."""

from collections.abc import Iterator

from sangar.core.hexes import Location
from sangar.core.procedure import Command
from sangar.players.greedy import tank_hunting
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.gates import gates_of
from sangar.players.standard.reasons import reason_for
from sangar.players.standard.wish import Advice
from sangar.players.tactics.worth import fate_value, worth
from sangar.tactical.demolition.firing import ThrowCharge
from sangar.tactical.guns.backblast import DESPERATION
from sangar.tactical.guns.panzerfausts import FirePanzerfaust
from sangar.tactical.guns.shot_preview import overall_chances
from sangar.tactical.guns.shots import Shot

_BACKBLAST = 0.75
"""C13.81: one die on the 1 FP column kills a third of the time, and breaks as often again."""
_ON_GUARD = 1.5


def backblast(appraisal: Appraisal, shot: Shot) -> float:
    """In squads: what a shot in desperation costs those who are with the firer."""
    if shot.order.option != DESPERATION:
        return 0
    here = shot.gunner.origin
    stack = appraisal.friends.get(here, [shot.gunner.unit])
    return _BACKBLAST * sum(map(worth, stack)) * (_ON_GUARD if _guards(appraisal, here) else 1)


def _guards(appraisal: Appraisal, place: Location | None) -> bool:
    objectives = appraisal.seat.scenario.objectives
    return bool(place and (place in gates_of(appraisal) or any(place.hex in each.hexes for each in objectives)))


def strikes(appraisal: Appraisal) -> Iterator[Advice]:
    for command in tank_hunting.strikes(appraisal):
        if not _suicidal(appraisal, command):
            yield Advice(command, reason_for(tank_hunting.strikes))


def _suicidal(appraisal: Appraisal, command: Command) -> bool:
    """On a ground floor a Panzerfaust can take +2 To Hit instead. A sentry's own charge would open his gate."""
    if isinstance(command, FirePanzerfaust) and command.desperate:
        shot, target = appraisal.seat.plan(command).shot, appraisal.state.units.get(command.vehicle)
        gain = fate_value(target, overall_chances(appraisal.game, shot)) if target else 0
        return not shot.gunner.origin.level or gain < backblast(appraisal, shot)
    if isinstance(command, ThrowCharge):
        return appraisal.seat.plan(command).unit.location in gates_of(appraisal)
    return False
