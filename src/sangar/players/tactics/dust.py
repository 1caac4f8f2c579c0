"""The land in a desert's dust, which spoils everybody's aim."""

from functools import lru_cache

import numpy as np

from sangar.core.explain import total
from sangar.core.hexes import Location
from sangar.players.tactics.land import Dimness, Hop, Land, Lines, Mask, Whole
from sangar.tactical.air import Dust
from sangar.tactical.modules.desert.visibility import dust_faces, dust_hindrance
from sangar.tactical.screens import BLOCKING


class _DustyLand(Land):
    """It shares all that the land has worked out in clear air. The dust die counts at its average, rounded down."""

    def __init__(self, clear: Land, dust: Dust) -> None:
        self.__dict__.update(clear.__dict__)
        self._clear = clear
        self._by_range: Whole = np.array([dust_hindrance(dust, each) for each in range(2 * BLOCKING + 1)])
        self._drm = int(total(faces := dust_faces(dust)) / len(faces))

    def seen(self, origin: Location) -> Mask:
        return self._clear.seen(origin)

    def lines(self, origin: Location) -> Lines:
        return self._clear.lines(origin)

    def sights(self, origin: Location) -> tuple[Mask, Whole]:
        seen, hindrance = self._clear.sights(origin)
        thickness = self._thickness(origin)
        return seen & (thickness < BLOCKING), hindrance + thickness + self._drm

    def hops(self, origin: Location) -> list[Hop]:
        return self._clear.hops(origin)

    def dimness(self, origin: Location) -> Dimness:
        found, thickness = self._clear.dimness(origin), self._thickness(origin)
        clear, drm = thickness < BLOCKING, thickness + self._drm
        there, here, later_there, later_here = (each * clear for each in found[:4])
        return Dimness(there, here, later_there, later_here, found.drm_there + drm, found.drm_here + drm)

    def _thickness(self, origin: Location) -> Whole:
        return self._by_range[np.minimum(self.ranges(origin), 2 * BLOCKING)]


in_dust = lru_cache(maxsize=16)(_DustyLand)
