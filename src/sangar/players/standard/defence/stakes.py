"""The places on which the game turns."""

from functools import lru_cache

from sangar.core.hexes import ROOF, SEWER, Location
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.goals import Purpose
from sangar.tactical.victory import Control


@lru_cache(maxsize=1)
def kept_places(appraisal: Appraisal) -> list[Location]:
    """Those that the side must keep the enemy from. In an objective, a unit in any of them bars his Control."""
    victory, ground, places = appraisal.seat.scenario.victory, appraisal.seat.ground, list[Location]()
    for condition in victory.conditions if victory else ():
        for index in condition.objectives if isinstance(condition, Control) else ():
            holder, hexes = appraisal.state.control[index], appraisal.seat.scenario.objectives[index].hexes
            if holder == appraisal.side or (holder is None and condition.side != appraisal.side):
                places += [Location(hex, level) for hex in hexes for level in ground.levels(hex)]
    places += [
        place for goal in appraisal.goals if goal.purpose in (Purpose.HOLD, Purpose.SCREEN) for place in goal.places
    ]
    return [each for each in dict.fromkeys(places) if each.level not in (SEWER, ROOF) and each in appraisal.land.number]
