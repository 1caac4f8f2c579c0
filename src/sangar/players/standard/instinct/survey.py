"""A `Land` as a `Terrain`, whose lines of sight are traced as they are needed."""

from collections.abc import Iterable
from functools import cache, lru_cache
from threading import Lock

import numpy as np

from sangar.core.hexes import SEWER
from sangar.players.greedy.tank_assault import toll
from sangar.players.standard.instinct.records import Place, Reals, Sight, Terrain, table
from sangar.players.tactics.danger import harm_table
from sangar.players.tactics.land import Land
from sangar.tactical.charts import chart

_UNTRACED = -1
_FIRST_ROWS = 64
_FAR_OFF = 100


@cache
def charts() -> tuple[Reals, Reals, Reals]:
    odds = [int(row["attack"]) / int(row["defence"]) for row in chart("close-combat")]
    tolls = [toll(needed) for needed in range(14)]
    return harm_table().astype(np.float32), np.array(odds, np.float32), np.array(tolls, np.float32)


class Survey:
    """Get one from `survey_of`. The server's threads share it."""

    def __init__(self, land: Land) -> None:
        self._land, self._traced, self._tracing = land, 0, Lock()
        places = table(Place, len(land.locations))
        places["across"], places["down"] = land.across, land.down
        places["tem"], places["limit"], places["open"] = land.tem, land.limit, land.open
        places["concealing"], places["shelter"] = land.concealing, land.shelter
        places["upstairs"], places["row"] = [0 < level != SEWER for _, level in land.locations], _UNTRACED
        self.terrain = Terrain(places, land.around.astype(np.int32), table(Sight, _FIRST_ROWS, len(places)), *charts())

    def traced_from(self, origins: Iterable[int]) -> Terrain:
        with self._tracing:
            for origin in origins:
                if self.terrain.places["row"][origin] == _UNTRACED:
                    self._trace(origin)
            return self.terrain

    def _trace(self, origin: int) -> None:
        sights = self.terrain.sights
        if self._traced == len(sights):
            self.terrain = self.terrain._replace(sights=np.concatenate([sights, np.zeros_like(sights)]))
        lines, row = self._land.lines(self._land.locations[origin]), self.terrain.sights[self._traced]
        for name, values in lines._replace(range=np.minimum(lines.range, _FAR_OFF))._asdict().items():
            row[name] = values
        self.terrain.places["row"][origin], self._traced = self._traced, self._traced + 1


survey_of = lru_cache(maxsize=8)(Survey)
