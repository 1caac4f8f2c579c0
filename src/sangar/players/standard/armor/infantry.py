"""Infantry in a game with AFV. They march by greedy's search, on values that allow for shells and the garrisons."""

from collections.abc import Iterator

import numpy as np

from sangar.players.greedy import fire
from sangar.players.greedy.fortified import shelter
from sangar.players.greedy.orders import Party
from sangar.players.greedy.outlook import FORBIDDEN, Outlook, outlook
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.garrisons import guard_duty
from sangar.players.standard.armor.gates import barring, within_call
from sangar.players.standard.armor.observers import is_observer, vantages
from sangar.players.standard.armor.posts import on_last_turn
from sangar.players.standard.armor.shellfire import among_armor
from sangar.players.standard.reasons import reason_for
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.land import Field
from sangar.players.tactics.shelling import shell_dread
from sangar.players.tactics.shots import valued
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import squads
from sangar.tactical.infantry.fire import Fire

_SHELLS = 1.5
"""What it adds to greedy's dread of a Spotting Round."""
_ONE_SHELL = 0.5
"""The share of the danger that each squad adds to a stack's, since one shell attacks them all."""
_VEILED = 0.6
_STAY_PUT, _LAST_DASH = 0.15, 0.3
_WORTH_A_VEIL = 0.35
"""The chance to break somebody for which a defender gives up his "?" in his own turn."""


def defending(appraisal: Appraisal) -> bool:
    return among_armor(appraisal) and not appraisal.attacking


@outlook.register
def _outlook(appraisal: Appraisal, party: Party) -> Outlook:
    if not among_armor(appraisal) or "armor.infantry" in appraisal.style.without:
        return outlook.dispatch(Situation)(appraisal, party)
    errand = party.order and party.order.goal.purpose is Purpose.JOIN
    too_late = errand and on_last_turn(appraisal) and not appraisal.attacking
    plain = outlook.dispatch(Situation)(appraisal, party._replace(order=None) if too_late else party)
    if not squads(party.units) and any(is_observer(appraisal, unit) for unit in party.units):
        values = vantages(appraisal) - shell_dread(appraisal)
        return plain._replace(resting=np.where(plain.resting == FORBIDDEN, FORBIDDEN, values))
    duty = guard_duty(appraisal, party.units) / max(1, party.worth)
    added = duty - _SHELLS * shell_dread(appraisal)
    if not appraisal.attacking:
        fear = plain.fear * _wariness(appraisal, party, duty)
        added -= _exposure(appraisal, party, max(0, fear - plain.fear))
        added -= within_call(appraisal) if barring(appraisal) else 0
        plain = plain._replace(fear=fear, striking=plain.striking + _inertia(appraisal, party, fear))
    return plain._replace(resting=plain.resting + added * (plain.resting != FORBIDDEN))


def _wariness(appraisal: Appraisal, party: Party, duty: Field) -> float:
    """On the last turn, men who have yet to reach an objective that needs them have little else to live for."""
    land = appraisal.land
    if on_last_turn(appraisal) and party.at and duty.any() and not duty[land.around[land.number[party.at]]].any():
        return _LAST_DASH
    return appraisal.style.heads_down * (_VEILED if all(unit.concealed for unit in party.units) else 1)


def _exposure(appraisal: Appraisal, party: Party, fear: float) -> Field:
    """What the enemy's next turn costs beyond greedy's estimate."""
    danger = appraisal.danger.standing * (1 - shelter(appraisal, party.units))
    shares = appraisal.land.zeros() + fear / 2
    for place, stack in appraisal.friends.items() if squads(party.units) else ():
        shares[appraisal.land.number[place]] += _ONE_SHELL * squads(unit for unit in stack if unit not in party.units)
    cost: Field = shares * danger
    return cost


def _inertia(appraisal: Appraisal, party: Party, fear: float) -> Field:
    """Men in a foxhole do not skulk: they would be fired at as they left it."""
    values = appraisal.land.zeros()
    if party.at and party.units[0].dug_in:
        here = appraisal.land.number[party.at]
        values[here] = _STAY_PUT + fear * appraisal.danger.halted[here]
    return values


def prep_fire(appraisal: Appraisal) -> Iterator[Advice]:
    """A "?" halves the tanks' machine guns and adds 2 To Hit, so it is kept for a good shot."""
    for command in fire.prep_fire(appraisal):
        shots = valued(appraisal, command) if isinstance(command, Fire) else ()
        veiled = (shot for shot in shots if any(unit.concealed for unit in shot.attack.group.members))
        if all(shot.chance >= _WORTH_A_VEIL for shot in veiled):
            yield Advice(command, reason_for(fire.prep_fire))
