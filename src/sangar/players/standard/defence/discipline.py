"""Fire in the enemy's turn, for either side: what a shot gains, against the "?" and the later shots that it costs."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.greedy.fire import every_shot
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.stakes import kept_places
from sangar.players.standard.wish import Advice
from sangar.players.tactics.danger import (
    Battery,
    battery,
    danger_from,
    firepower_at,
    harm,
    harm_of,
    harm_to,
    shared_danger,
)
from sangar.players.tactics.shots import CONCEALMENT, WORTH_A_ROLL, Shot, risk_of
from sangar.players.tactics.special_shots import with_lane
from sangar.players.tactics.worth import fighting_strength, soft_worth, worth
from sangar.tactical.action import DONE
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.infantry.fire_table import fate
from sangar.tactical.infantry.movement import moving_at, moving_stacks
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_VEIL, _VEIL_IN_CLOSE_COMBAT = 0.05, 0.1
"""What a "?" is worth beyond the fire that it keeps off."""
_REPLIES = 0.6
"""The shots that a stack would have before the side's next chance at it."""
_PINNED = 0.35
"""What it adds to pin a unit that could advance into a friend or a stake."""
_HALTED = 1.15
"""A unit that breaks on the move has also failed to get there."""
_COMES = (0.45, 0.45, 0.4, 0.3, 0.2, 0.1)
"""By range, the chance that a stack that has yet to move will offer a close shot."""
_SPENT = 0.5
"""The share of such a shot that is lost by having fired."""
_FOLLOWS = 0.15
"""The chance that a stack near a Location will pass through its Residual FP."""
_DECISIVE, _HARMLESS = 2.5, 0.2
"""In the enemy's last turn, what a stack counts for if it can reach a stake, and if it cannot."""
_LONGEST_RUSH = 7
_LONG_SHOT = 0.17
"""No "?" is given up for a smaller chance to break somebody, however big the stack."""
_UNDER_A_MARKER = 1.2
"""For the leaders and weapons that go with the squads under a "?"."""
_TEMPTING = 0.25
_GARRISON = 2.5
"""How much worse it is to break by Final Protective Fire when a stake rests on the firer."""


def _marker_worth(appraisal: Appraisal) -> float:
    """What one of the enemy's "?" is taken to hide."""
    return _UNDER_A_MARKER * appraisal.squads_per_marker * (0.5 + appraisal.usual_enemy.firepower / 8)


def _halved(guns: Battery) -> Battery:
    """A12.13: as against a "?"."""
    return Battery(tuple(gun._replace(firepower=gun.firepower / 2) for gun in guns.guns), guns.leadership)


def bare_value(shot: Shot) -> float:
    """Without greedy's flat price for a "?"."""
    return shot.value + CONCEALMENT * sum(unit.concealed for unit in shot.attack.group.members)


def appraised_shots(appraisal: Appraisal, firers: Sequence[Unit] | None = None) -> list[Shot]:
    """Greedy's, with a "?" taken for its share of the enemy's squads, and with the fire that a hit would silence."""
    found, menaces = [], dict[Location, float]()
    for shot in every_shot(appraisal, firers):
        aims = [
            aim for aim in shot.attack.aims if aim.exposure.concealed and not (aim.targets or aim.exposure.friendly)
        ]
        fates = (fate(aim.column, aim.modifier, shot.attack.cowering, appraisal.usual_enemy.morale) for aim in aims)
        if (target := shot.attack.target) not in menaces:
            menaces[target] = _menace(appraisal, target)
        more = (_marker_worth(appraisal) - 1) * sum(map(harm, fates)) * (target not in appraisal.dormant)
        silenced = appraisal.style.silencing * _REPLIES * shot.chance * menaces[target]
        found.append(shot._replace(value=shot.value + more + silenced))
    return sorted(found, key=lambda shot: -shot.value)


def _menace(appraisal: Appraisal, place: Location) -> float:
    """What the best shot of the Infantry there would cost."""
    guns = dict(appraisal.rested_batteries).get(place)
    if guns is None or any(unit.vehicle for unit in appraisal.enemies[place]):
        return 0
    harms, number = danger_from(appraisal.land, place, guns)[0], appraisal.land.number
    return max((harms[number[at]] * fighting_strength(stack) for at, stack in appraisal.friends.items()), default=0)


def first_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for shot, gain in _ranked(appraisal, first=True):
        if gain > WORTH_A_ROLL:
            command = with_lane(appraisal, shot)
            yield Advice(command, _why(shot) if command is shot.command else "A Fire Lane bars the way for the rest.")
        elif bare_value(shot) > _TEMPTING:
            yield Advice(DONE, 'Hold fire: a stronger stack may follow, or the "?" is worth more than the shot.')


def final_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for shot, gain in _ranked(appraisal, first=False):
        if gain > WORTH_A_ROLL:
            veiled = any(unit.concealed for unit in shot.attack.group.members)
            yield Advice(shot.command, 'The shot is worth the "?".' if veiled else "There is nothing to save it for.")


def _why(shot: Shot) -> str:
    if shot.protective:
        return "Stopping him is worth the risk of breaking."
    return "No better target is likely to come in this turn."


def _ranked(appraisal: Appraisal, first: bool) -> list[tuple[Shot, float]]:
    """Each shot with what it gains over holding fire, the best first."""
    gains = []
    for shot in appraised_shots(appraisal):
        if bare_value(shot) > 0 or shot.protective:
            gain = _gain(appraisal, shot, first) - _veils(appraisal, shot)
            gains.append((shot, gain - _later(appraisal, shot) if first and gain > 0 else gain))
    return sorted(gains, key=lambda each: -each[1])


def _gain(appraisal: Appraisal, shot: Shot, first: bool) -> float:
    attack, risk = shot.attack, risk_of(shot.attack)
    effect, target = shot.value + risk, attack.target
    risk -= bare_value(shot) - shot.value
    if appraisal.state.attacker != appraisal.side and _closes(appraisal, target):
        for aim in (aim for aim in attack.aims if not (aim.exposure.friendly or aim.reading or aim.unmanned)):
            men = [
                (worth(unit), unit.morale)
                for unit in aim.targets
                if unit.multi_man and not (unit.broken or unit.pinned)
            ]
            for value, morale in men if aim.targets else [(_marker_worth(appraisal), appraisal.usual_enemy.morale)]:
                effect += _PINNED * value * fate(aim.column, aim.modifier, attack.cowering, morale).pinned
    if first:
        effect = _HALTED * effect + _residual(appraisal, shot)
    if shot.protective and not set(attack.group.origins).isdisjoint(kept_places(appraisal)):
        risk *= _GARRISON * (_DECISIVE if _final(appraisal) else 1)
    return effect * _weight(appraisal, target) - risk


def _final(appraisal: Appraisal) -> bool:
    return not (appraisal.enemy_turns or appraisal.turns_left or appraisal.brief)


def _closes(appraisal: Appraisal, place: Location) -> bool:
    """An enemy there could advance into a friend or a stake."""
    beside = appraisal.seat.ground.exits(place)
    return any(each in appraisal.friends for each in beside) or not set(beside).isdisjoint(kept_places(appraisal))


def _weight(appraisal: Appraisal, place: Location) -> float:
    """In the last Player Turn of the game, only those who can still reach a stake matter."""
    if not _final(appraisal) or appraisal.state.attacker == appraisal.side or not (kept := kept_places(appraisal)):
        return 1
    stack, moving = appraisal.enemies.get(place, ()), moving_at(appraisal.state, place)
    if moving:
        left = 0 if moving.pace.assault else max(0, _LONGEST_RUSH - moving.pace.spent)
    else:
        left = _LONGEST_RUSH if appraisal.state.phase is Phase.MOVEMENT and _yet_to_move(appraisal, stack) else 0
    able = any(not (unit.broken or unit.pinned) for unit in stack)
    near = min(distance(place.hex, each.hex) for each in kept) <= 1 + left / 1.5
    return _DECISIVE if able and near else _HARMLESS


def _veils(appraisal: Appraisal, shot: Shot) -> float:
    """What the firers would lose with their "?". It is less where the enemy has other targets anyway."""
    veiled = [unit for unit in shot.attack.group.members if unit.concealed and unit.location]
    if not veiled:
        return 0
    if shot.chance < _LONG_SHOT and appraisal.enemy_turns:
        return inf
    land, guns = appraisal.land, appraisal.rested_batteries
    weaker, price = tuple((at, _halved(each)) for at, each in guns), 0.0
    for unit in veiled:
        assert unit.location is not None
        here, others = land.number[unit.location], land.numbers(at for at in appraisal.friends if at != unit.location)
        saved = max(0, shared_danger(land, guns, others)[here] - shared_danger(land, weaker, others)[here])
        beset = any(place in appraisal.enemies for place in appraisal.seat.ground.exits(unit.location))
        price += worth(unit) / (1 + unit.single_man) * (_VEIL + _VEIL_IN_CLOSE_COMBAT * beset + saved)
    price *= 2 if appraisal.state.attacker == appraisal.side else 1  # the enemy's Prep Fire comes next
    return price * appraisal.style.secrecy * (0.6 if appraisal.attacking else 1)


def _yet_to_move(appraisal: Appraisal, stack: Sequence[Unit]) -> list[Unit]:
    moving = {id for each in moving_stacks(appraisal.state) for id in each.units}
    fresh = (unit for unit in stack if unit.id not in moving and not unit.afv)
    return [unit for unit in fresh if not (unit.acted or unit.broken or unit.pinned or unit.has_fired or unit.melee)]


def _prize(appraisal: Appraisal, units: Sequence[Unit]) -> float:
    return sum(
        _marker_worth(appraisal) if unit.type is UNKNOWN else soft_worth(unit) * (0.3 if unit.broken else 1)
        for unit in units
    )


def _residual(appraisal: Appraisal, shot: Shot) -> float:
    """A8.2: what the shot leaves for those who may follow."""
    land, target = appraisal.land, shot.attack.target
    firepower, number = shot.attack.residual(), land.number[target]
    if firepower <= appraisal.state.residual(target):
        return 0
    near = [stack for place, stack in appraisal.enemies.items() if distance(place.hex, target.hex) <= 3]
    following = min(3, sum(_prize(appraisal, _yet_to_move(appraisal, stack)) for stack in near))
    drm = int(land.tem[number]) - 1 - int(land.open[number])
    return _FOLLOWS * following * harm(fate(firepower, drm, 0, appraisal.usual_enemy.morale))


def _later(appraisal: Appraisal, shot: Shot) -> float:
    """What First Fire gives up: Final Fire at those who stand, or a full shot at those who have yet to come."""
    if shot.protective:
        return 0
    group, price = shot.attack.group, 0.0
    for origin in group.origins:
        pieces = [piece for piece in group.pieces if piece.origin == origin]
        guns = battery(list({piece.unit.id: piece.unit for piece in pieces}.values()))
        again = all(piece.again for piece in pieces)
        guns, here = _halved(guns) if again else guns, appraisal.land.number[origin]
        close = float(harm_of(firepower_at(guns.guns, np.array([1]), fresh=True), np.array([0]))[0])
        standing = coming = 0.0
        for place, stack in appraisal.enemies.items():
            reach, waiting = distance(origin.hex, place.hex), _yet_to_move(appraisal, stack)
            steps = reach // 3 if any(unit.mounted for unit in waiting) else reach
            if waiting and steps < len(_COMES):
                coming += _COMES[steps] * _prize(appraisal, waiting) * close * _weight(appraisal, place)
            if place != shot.attack.target and (reach <= 1 or not again) and appraisal.sees(origin, place):
                veiled = all(unit.concealed for unit in stack)
                value = _prize(appraisal, stack) * harm_to(appraisal.land, place, guns, veiled)[here]
                kept = (0.4 if reach <= 1 and not again else 0) + 0.3 * bool(waiting)
                standing = max(standing, value * (1 - kept) * _weight(appraisal, place))
        sharing = sum(distance(origin.hex, place.hex) <= 2 for place in appraisal.friends) or 1
        coming = min(coming / sharing**0.5, 2.5 * close * (_DECISIVE if _final(appraisal) else 1))
        coming *= _SPENT * (1.4 if again else 1)
        price += max(standing, coming) + min(standing, coming) / 2
    return price * appraisal.style.restraint * (1 + _REPLIES / 2)
