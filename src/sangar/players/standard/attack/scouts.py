"""Half-squads, which draw the enemy's fire at half the price."""

from collections.abc import Iterator

from sangar.players.greedy import organisation
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.wish import Advice
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.deployment import Deploy

_SQUADS_PER_PAIR = 7
"""A smaller force needs its squads whole."""


def deployments(appraisal: Appraisal) -> Iterator[Advice]:
    """A2.9: in the set-up, where it costs nothing. Those with weapons or special training stay whole."""
    squads = [unit for unit in appraisal.units if unit.type.kind is Kind.SQUAD]
    if _scouts(appraisal) or len(squads) < _SQUADS_PER_PAIR:
        return
    plain = [unit for unit in squads if not (unit.weapons or unit.mounted or unit.traits)]
    for squad in sorted(plain, key=lambda unit: unit.type.firepower):
        for command in appraisal.seat.candidates(Deploy, [squad.id]):
            yield Advice(command, "Half-squads will scout ahead and draw the enemy's fire.")


def recombinations(appraisal: Appraisal) -> Iterator[Advice]:
    """It keeps a pair."""
    for command in organisation.recombinations(appraisal) if _scouts(appraisal) > 2 else ():
        yield Advice(command, "There are scouts enough, and a squad is worth more whole.")


def _scouts(appraisal: Appraisal) -> int:
    return sum(unit.type.kind is Kind.HALF_SQUAD and unit.good_order and not unit.weapons for unit in appraisal.units)
