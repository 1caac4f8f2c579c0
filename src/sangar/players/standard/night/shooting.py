"""Fire and light by night, when a "?" is often worth more than a shot."""

from collections.abc import Iterator

from sangar.core.hexes import distance
from sangar.players.greedy import fire, flares
from sangar.players.greedy.driving import stands_to_fire
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.plan import plan_of
from sangar.players.standard.wish import Advice
from sangar.players.tactics.shots import CONCEALMENT, GOOD_ODDS, WORTH_A_ROLL, Shot
from sangar.tactical.action import DONE
from sangar.tactical.infantry.fire import FinalFire
from sangar.tactical.infantry.hidden_setup import Appear
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, ids

_WORTH_FIRST_FIRE = 0.2
_CLOSE = 3


def volleys(appraisal: Appraisal) -> Iterator[Advice]:
    """Prep Fire and Advancing Fire. The plan has already paid for the firers' "?"."""
    firers = _firers(appraisal) if fire.every_shot(appraisal) else []
    for shot in fire.every_shot(appraisal, firers) if firers else ():
        veils = sum(unit.concealed and unit.on_foot for unit in shot.attack.group.members)
        if shot.value + CONCEALMENT * veils > WORTH_A_ROLL:
            yield Advice(shot.command, "The shot is worth more than stealth or a move.")


def _firers(appraisal: Appraisal) -> list[Unit]:
    """Those whom the plan names, with any leader who stays beside them, and all who have nothing to lose."""
    plan, late = plan_of(appraisal), appraisal.state.phase is Phase.ADVANCING_FIRE
    places = {team.at for team, course in plan.items() if course.fires}
    teams = [
        team
        for team, course in plan.items()
        if course.fires or (team.at in places and not (team.squads or course.step))
    ]
    bound = [
        unit
        for unit in appraisal.units
        if unit.has_fired or unit.opportunity or unit.gun or unit.location in appraisal.enemies
    ]
    halted = [vehicle for vehicle in appraisal.vehicles if late or stands_to_fire(appraisal, vehicle)]
    crews = [unit for vehicle in halted for unit in (vehicle, *appraisal.state.carried_by(vehicle))]
    return [*(unit for team in teams for unit in team.units), *bound, *crews]


def lie_low(appraisal: Appraisal) -> Iterator[Advice]:
    """An attacker or a garrison needs its "?" for the assault, and gives it up only for a telling shot."""
    shots = fire.every_shot(appraisal)
    telling = [shot for shot in shots if _telling(appraisal, shot)]
    if len(telling) < len(shots):
        price = WORTH_A_ROLL if isinstance(appraisal.state.steps[-1], FinalFire) else _WORTH_FIRST_FIRE
        yield from (Advice(shot.command, "It is a telling shot.") for shot in telling if shot.value > price)
        yield Advice(DONE, 'Hold fire: the "?" will be needed for the assault.')


def _telling(appraisal: Appraisal, shot: Shot) -> bool:
    """Of two concealed stacks, the one that fires first has half its FP, and the reply has all of it."""
    group, target = shot.attack.group, shot.attack.target
    if not any(unit.concealed and unit.on_foot for unit in group.members):
        return True
    known = any(not unit.concealed for unit in appraisal.enemies.get(target, ()))
    if appraisal.attacking:
        return (known or appraisal.in_objective(target)) and shot.chance >= GOOD_ODDS
    watchers = (place for place, stack in appraisal.enemies.items() if not all(unit.broken for unit in stack))
    if appraisal.in_objective(group.origins[0]) and any(appraisal.sees(place, group.origins[0]) for place in watchers):
        storming = distance(group.origins[0].hex, target.hex) <= 1
        return shot.chance >= (GOOD_ODDS if known or storming else appraisal.style.sure_shot)
    return True


def keep_quiet(_: Appraisal) -> Iterator[Advice]:
    """Searching fire would leave a Gunflash, and by night any hex may hide somebody."""
    yield from ()


def come_out(appraisal: Appraisal) -> Iterator[Advice]:
    """Hidden men can neither fire with their stack nor go to another's help."""
    lurkers = [unit for unit in appraisal.hidden if unit.on_foot and not unit.gun]
    for lair in filter(None, dict.fromkeys(unit.hidden_at for unit in lurkers)):
        if appraisal.attacking or any(distance(lair.hex, place.hex) <= _CLOSE for place in appraisal.enemies):
            units = [unit for unit in lurkers if unit.hidden_at == lair]
            yield Advice(Appear(ids(units)), 'The enemy is close, and under a "?" they can fire with the rest.')


def light(appraisal: Appraisal) -> Iterator[Advice]:
    """Light would cost an attacker his "?" on the move, and the easier Ambush."""
    if not appraisal.attacking:
        yield from (Advice(each, "The light should help your fire more than his.") for each in flares.light(appraisal))
