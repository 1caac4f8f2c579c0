"""An attacker's set-up: each squad where its plan for the whole game starts best."""

from collections.abc import Iterator
from random import Random

import numpy as np

from sangar.players.greedy.gun_sites import piece_of
from sangar.players.greedy.orders import Party, heavy
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.stakes import Prospect
from sangar.players.standard.wish import Advice
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.setup import Place

_WHIM = 0.03
"""Places this close in value are chosen between by lot."""
_PAIRED, _CROWDED = 0.08, 0.1
"""Squads start in pairs, so that one leader can hurry or direct two."""


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    chance, land, forces = appraisal.chance or Random(0), appraisal.land, appraisal.seat.scenario.forces
    waiting = [unit for unit in appraisal.able() if not (unit.location or unit.hidden_at or unit.aboard)]
    waiting = [unit for unit in waiting if unit.multi_man and not (unit.mounted or piece_of(unit))]
    offensive = Offensive(appraisal)
    for unit in sorted(waiting, key=lambda unit: -worth(unit)):
        party, area = (
            Party((unit,), offensive.orders.get(unit.id)),
            () if unit.force is None else forces[unit.force].area,
        )
        if not (area and offensive.plans_for(party)):
            continue
        values = np.log(1e-9 + Prospect(offensive, party).later)
        if appraisal.side != appraisal.seat.scenario.moves_first:
            values -= appraisal.danger.standing
        for place, stack in appraisal.friends.items():
            pairs = squads(stack) == 1 and any(map(heavy, stack)) == heavy(unit)
            values[land.number[place]] += _PAIRED if pairs else -_CROWDED
        ranked = np.argsort(-values[land.numbers(area)] - [_WHIM * chance.random() for _ in area], kind="stable")
        yield from (Advice(Place((unit.id,), area[at]), "The attack starts best from there.") for at in ranked.tolist())
