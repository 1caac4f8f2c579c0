"""Whether to fire, and at what."""

from collections.abc import Iterator, Sequence

import numpy as np

from sangar.players.greedy.fire import every_shot
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct.networks import learned, new_desk, weigh_shot
from sangar.players.standard.instinct.reading import reading_of
from sangar.players.standard.instinct.records import Volley, layout
from sangar.players.standard.wish import Advice
from sangar.players.tactics.shots import Shot, risk_of
from sangar.players.tactics.special_shots import with_lane
from sangar.players.tactics.worth import worth
from sangar.tactical.action import DONE
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.movement import moving_at
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_VOLLEY = layout(Volley)
_WORTH_A_THOUGHT = 0.015
_USUAL_MOVE = 6
_TEMPTING = 0.25
_SPECIAL_PRICE = 0.1
"""Of a flame or other special shot, which the network has not learned. It keeps its own value."""


def gains(appraisal: Appraisal, firers: Sequence[Unit] | None = None) -> list[tuple[float, Shot]]:
    """What each shot gains over holding fire, the best first. In a fire phase only the best at each target counts."""
    found: list[tuple[float, Shot]] = []
    first, aimed = appraisal.state.phase is Phase.MOVEMENT, set()
    for shot in every_shot(appraisal, firers):
        masks = sum(unit.concealed for unit in shot.attack.group.members)
        plain = type(shot.command) is Fire and not any(aim.exposure.friendly for aim in shot.attack.aims)
        if not plain or shot.attack.target not in appraisal.enemies:
            found.append((shot.value - _SPECIAL_PRICE, shot))
        elif (first or shot.attack.target not in aimed) and shot.value + risk_of(shot.attack) > _WORTH_A_THOUGHT:
            found.append((_gain(appraisal, shot, masks), shot))
            if not masks:
                aimed.add(shot.attack.target)
    return sorted(found, key=lambda each: -each[0])


def _gain(appraisal: Appraisal, shot: Shot, masks: int) -> float:
    attack, reading, phase = shot.attack, reading_of(appraisal), appraisal.state.phase
    aim, group = max(attack.aims, key=lambda aim: len(aim.targets)), attack.group
    targets, moving = [unit for each in attack.aims for unit in each.targets], moving_at(appraisal.state, attack.target)
    broken = [unit for unit in targets if unit.broken]
    volley = (
        appraisal.land.number[attack.target],
        aim.column,
        aim.modifier,
        sum(worth(unit) for unit in targets if not unit.broken) if targets else appraisal.squads_per_marker,
        sum(map(worth, broken)),
        sum(worth(unit) for unit in broken if not unit.dm),
        not targets,
        any(unit.leader for unit in targets),
        any(unit.pinned for unit in targets),
        max(0, _USUAL_MOVE - moving.pace.spent) if moving and not moving.pace.assault else 0,
        phase is Phase.PREP_FIRE,
        phase is Phase.MOVEMENT,
        phase is Phase.ADVANCING_FIRE,
        any(piece.again for piece in group.pieces) and not shot.protective,
        shot.protective,
        len(group.origins),
        masks,
    )
    scene = reading.scene(group.members, group.origins[0], firing=True)
    return float(weigh_shot(reading.terrain, scene, learned(), new_desk(1, 1), np.array([volley], _VOLLEY)))


def first_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for gain, shot in gains(appraisal):
        if gain > 0:
            command = with_lane(appraisal, shot)
            yield Advice(command, _why(shot) if command is shot.command else "A Fire Lane bars the way for the rest.")
        elif shot.chance > _TEMPTING:
            yield Advice(DONE, 'Hold fire: a stronger stack may follow, or the "?" is worth more than the shot.')


def parting_shots(appraisal: Appraisal) -> Iterator[Advice]:
    return (Advice(shot.command, _why(shot)) for gain, shot in gains(appraisal) if gain > 0)


def _why(shot: Shot) -> str:
    if shot.protective:
        return "Stopping him is worth the risk of breaking."
    if any(unit.concealed for unit in shot.attack.group.members):
        return 'The shot is worth the "?".'
    if all(aim.targets and all(unit.broken for unit in aim.targets) for aim in shot.attack.aims):
        return "Fire keeps broken men under DM, so that they can hardly rally."
    return "It is the shot that does most for the objectives."
