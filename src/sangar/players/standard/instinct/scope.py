"""The fights that the networks have learned."""

from sangar.players.standard.appraisal import Appraisal
from sangar.tactical.fortifications.works import Work
from sangar.tactical.victory import Control

_OBSTACLES = frozenset({Work.WIRE, Work.MINES})


def contested(appraisal: Appraisal) -> list[Control]:
    """The victory conditions, if all that they ask is for one side to take ground."""
    victory = appraisal.seat.scenario.victory
    conditions = victory.conditions if victory and len(victory.ways) == 1 else ()
    controls = [each for each in conditions if isinstance(each, Control) and each.objectives and each.needed]
    whole = victory and (len(conditions) == 1 or victory.ways[0].conditions == ("all", conditions))
    alike = len(controls) == len(conditions) and len({each.side for each in controls}) == 1
    return controls if whole and alike else []


def schooled(appraisal: Appraisal) -> bool:
    """Infantry fight for ground by day. The sand table has no vehicles, Guns, horses, wire or mines."""
    scenario = appraisal.seat.scenario
    if appraisal.night or scenario.mechanized or not appraisal.style.schooling or appraisal.brief:
        return False
    works = [*(lot.kind for lot in scenario.allotments), *(work.kind for work in scenario.works)]
    horses = any("mounted" in counter.statuses for force in scenario.forces for counter in force.counters)
    return _OBSTACLES.isdisjoint(works) and not horses and bool(contested(appraisal))


def unschooled(appraisal: Appraisal) -> bool:
    return not schooled(appraisal)
