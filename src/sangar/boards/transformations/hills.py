"""Changing the height of the ground."""

import numpy as np
from numpy.typing import NDArray

from sangar.boards.codes import Code
from sangar.boards.facts import Depression, Terrain
from sangar.boards.mosaic import Grid
from sangar.boards.transformations.masks import Mask, codes_where, grown, parts, playing_as, steps
from sangar.boards.transformations.site import Site, Window
from sangar.core.errors import InputError

_SUNKEN = codes_where(lambda kind: kind.category == "depression")
_CLIFF_REACH = 12
"""No pixel of a cliff lies further than this from its change of level."""


def ground_levels(grid: Grid, window: Window = np.s_[:, :]) -> NDArray[np.int8]:
    """With each depression at the level of its banks."""
    return np.asarray(grid.elevation[window] + _SUNKEN[grid.terrain[window]], np.int8)


def change_level(site: Site, old: int, new: int) -> None:
    _set_level(site, (ground_levels(site.grid) == old) & site.scope, new)


def remove_hills(site: Site) -> None:
    _set_level(site, (ground_levels(site.grid) > 0) & site.scope, 0)


def remove_hill(site: Site, place: str) -> None:
    """All the high ground that is connected to a hex."""
    hex = site.names.hex(place)
    x, y = site.grid.frame.centre_pixel(hex)
    hills = parts((ground_levels(site.grid) > 0) & site.scope)
    if not hills[y, x]:
        raise InputError(f"there is no hill at {site.names.full[hex]}")
    _set_level(site, hills == hills[y, x], 0)


def fill_depressions(site: Site, kind: Depression) -> None:
    pixels = site.pixels(playing_as(kind))
    site.grid.elevation[pixels] = ground_levels(site.grid)[pixels]
    site.grid.terrain[pixels] = Code.OPEN


def terrain_to_level(site: Site, old: Terrain, level: int) -> None:
    pixels = site.pixels(playing_as(old))
    site.grid.terrain[pixels] = Code.OPEN
    _set_level(site, pixels, level)


def level_to_terrain(site: Site, level: int, code: int) -> None:
    pixels = (ground_levels(site.grid) == level) & site.scope
    _set_level(site, pixels, 0)
    site.grid.terrain[pixels & (site.grid.terrain == Code.OPEN)] = code


def _set_level(site: Site, pixels: Mask, level: int) -> None:
    """A cliff goes with the drop that it stood for."""
    terrain = site.grid.terrain
    site.grid.elevation[pixels] = level - _SUNKEN[terrain[pixels]]
    cliffs = terrain == Code.CLIFF
    if cliffs.any():
        levelled = grown(pixels, _CLIFF_REACH) & ~grown(steps(ground_levels(site.grid)), _CLIFF_REACH)
        terrain[cliffs & levelled] = Code.OPEN
