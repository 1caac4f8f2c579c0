"""The maps to train on, as tables. They are generated boards, on which no shipped scenario is played."""

import pickle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sangar.boards.map import load_map
from sangar.boards.sight.tables import Table
from sangar.core.hexes import Location
from sangar.players.standard.instinct.records import Numbers, Reals, Terrain, table
from sangar.players.standard.instinct.survey import Survey
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import land_of
from sangar.tactical.ground import ground_of
from training.sandtable.battle import NOWHERE, Hop

LAYOUTS = (
    *(f"{kind}-{number}" for kind in ("village", "farmland", "hills") for number in (1, 2, 3)),
    *("town-1", "woods-1", "woods-2", "jungle-1"),
    "farmland-4[G-AA] / village-4[G-AA]",
    "farmland-5[G-AA] / village-5[G-AA]",
    "hills-4[G-AA] / town-2[G-AA]",
    "woods-3[G-AA] / village-6[G-AA]",
)


class Ground(NamedTuple):
    terrain: Terrain
    hops: Table
    far: Reals
    """The MF to each Location from each."""
    buildings: Numbers
    """Each Location's, or `NOWHERE`."""
    heights: Numbers


def _survey(layout: str) -> Ground:
    land = land_of(ground_of(load_map(layout)))
    count = len(land.locations)
    terrain = Survey(land).traced_from(range(count))
    every = [[hop for hop in land.hops(place) if not hop.whole] for place in land.locations]
    hops = table(Hop, count, max(map(len, every)))
    for number, row in enumerate(every):
        for index, hop in enumerate(row):
            passed = NOWHERE if hop.bypassed is None else hop.bypassed
            hops[number, index] = (hop.to, max(1, round(2 * hop.cost)), hop.exposed, passed)
    far = np.array([distances(land, (place,)) for place in land.locations], np.float32)
    facts = [land.ground.map.hexes[place.hex] for place in land.locations]
    buildings = np.array([NOWHERE if each.building is None else each.building for each in facts], np.int32)
    heights = np.array([land.ground.height(Location(place.hex)) for place in land.locations], np.int32)
    return Ground(terrain._replace(sights=terrain.sights[:count].copy()), hops, far, buildings, heights)


def grounds(folder: Path) -> list[Ground]:
    """They take a minute to trace, so they are kept in a folder."""
    if not (file := folder / "grounds.pickle").exists():
        file.write_bytes(pickle.dumps([_survey(layout) for layout in LAYOUTS]))
    kept: list[Ground] = pickle.loads(file.read_bytes())
    return kept
