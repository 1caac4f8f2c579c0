"""Taking away roads and bridges."""

import numpy as np

from sangar.boards.codes import TYPES, Code
from sangar.boards.facts import Depression, Terrain
from sangar.boards.lattice import CORNERS
from sangar.boards.transformations.masks import closed, codes_where, grown, playing_as
from sangar.boards.transformations.site import Site
from sangar.core.hexes import Hex, neighbours, opposite

ROADS = codes_where(lambda kind: kind.code in (Code.DIRT_ROAD, Code.PAVED_ROAD, Code.ELEVATED_ROAD))
_BRIDGES = codes_where(lambda kind: kind.category == "bridge")
_BEDS = playing_as(*Depression, Terrain.WATER)
_OVERGROWN = (Terrain.WOODS, Terrain.LIGHT_JUNGLE, Terrain.DENSE_JUNGLE, Terrain.BRUSH, Terrain.BAMBOO)
_THICKET_RADIUS = 21.5
_HALF_GAP = 16
"""Half the widest gap that a road or a bridge leaves in the artwork."""
_PATH_RADIUS = 3.5


def remove_roads(site: Site) -> None:
    """An elevated road leaves its bank, and a sunken one its cutting."""
    remove_bridges(site)
    terrain = site.grid.terrain
    roads = site.pixels(ROADS)
    terrain[roads] = Code.OPEN
    for hex in site.hexes:
        window, inside = site.inside(hex)
        if (road := roads[window] & inside).any():
            commonest = int(np.bincount(terrain[window][inside]).argmax())
            terrain[window][road] = commonest if TYPES[commonest].inherent else Code.OPEN


def roads_to_paths(site: Site, others_stay: bool = False) -> None:
    """G.1: woods close over their road, which leaves a path (B13.6). Other roads vanish, or stay."""
    ways = {hex: facts for hex, facts in site.hexes.items() if facts.terrain in _OVERGROWN and any(facts.roads)}
    terrain = site.grid.terrain
    if others_stay:
        terrain[site.covering(ways) & ROADS[terrain]] = Code.OPEN
    else:
        remove_roads(site)
    growth = playing_as(*_OVERGROWN)[terrain]
    gaps = closed(growth, _HALF_GAP)
    for hex in ways:
        window, inside = site.inside(hex)
        if len(codes := terrain[window][inside & growth[window]]):
            filled = inside & (gaps[window] | site.disc(hex, _THICKET_RADIUS)) & (terrain[window] == Code.OPEN)
            terrain[window][filled] = np.bincount(codes).argmax()
    for hex, facts in ways.items():
        for side in np.flatnonzero(facts.roads).tolist():
            _mark_path(site, hex, side)
            if (other := neighbours(hex)[side]) in site.all_hexes:
                _mark_path(site, other, opposite(side))


def _mark_path(site: Site, hex: Hex, side: int) -> None:
    """Only where it crosses the hexside: a path drawn all the way would open a line of sight along it."""
    (x, y), (other_x, other_y) = CORNERS[side], CORNERS[(side + 1) % 6]
    window, inside = site.inside(hex)
    codes = site.grid.terrain[window]
    free = (codes == Code.OPEN) | playing_as(*_OVERGROWN)[codes]
    codes[inside & free & site.disc(hex, _PATH_RADIUS, ((x + other_x) / 2, (y + other_y) / 2))] = Code.PATH


def remove_bridges(site: Site, fords: bool = False) -> None:
    """What ran under each bridge runs on in the open. With `fords`, a stream or river can be waded there (B20.8)."""
    terrain, elevation = site.grid.terrain, site.grid.elevation
    bridges = [hex for hex, facts in site.hexes.items() if facts.bridge]
    if not bridges:
        return
    beds = _BEDS[terrain]
    channel, deck = closed(beds, _HALF_GAP), grown(ROADS[terrain] | _BRIDGES[terrain], 3)
    for hex in bridges:
        window, inside = site.inside(hex)
        codes, levels, bed = terrain[window], elevation[window], beds[window]
        codes[inside & _BRIDGES[codes]] = Code.OPEN
        if not bed.any():
            continue
        code, floor = int(np.bincount(codes[bed]).argmax()), int(np.median(levels[bed]))
        wet = TYPES[code].plays_as in (Depression.STREAM, Terrain.WATER)
        spanned = deck[window] if TYPES[code].plays_as is Terrain.WATER else channel[window]
        dug = inside & (spanned | site.disc(hex, 12)) & ((codes == Code.OPEN) | ROADS[codes])
        codes[dug], levels[dug] = code, floor
        if fords and wet:
            codes[dug & ~site.disc(hex, 4)] = Code.FORD
