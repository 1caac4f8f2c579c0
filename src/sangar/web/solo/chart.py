"""The map of a mission sheet: its picture, its grid, and what is set out on it."""

import base64
from collections import Counter
from collections.abc import Iterable, Sequence

from sangar.boards.lattice import CORNERS
from sangar.boards.map import Map
from sangar.core.codec import Data
from sangar.core.hexes import Hex
from sangar.solitaire.mission import Suspect
from sangar.solitaire.settings import Attitude
from sangar.tactical.fortifications.works import Fortification, Work
from sangar.web.boards.pictures import webp

_MARGIN = 14


def chart(map: Map, vpos: Iterable[Hex], suspects: Sequence[Suspect], works: Iterable[Fortification]) -> Data:
    unprinted = [hex for hex in map.hexes if not map.has_printed_name(hex)]
    stacks = Counter((each.at.hex, each.attitude is Attitude.ADVANCE) for each in suspects)
    return {
        "width": map.width,
        "height": map.height,
        "upright": map.height > 0.8 * map.width,
        "picture": "data:image/webp;base64," + base64.b64encode(webp(map)).decode(),
        "grid": "".join(outline(map, hex) for hex in unprinted),
        "labels": [_label(map, hex) for hex in unprinted],
        "vpos": [outline(map, hex) for hex in vpos],
        "works": [{**point(map, work.at.hex), "round": work.kind is not Work.PILLBOX} for work in works],
        "suspects": [{**point(map, hex), "count": count, "grey": grey} for (hex, grey), count in stacks.items()],
    }


def point(map: Map, hex: Hex) -> Data:
    """That of a half hex is moved into the half that is there."""
    x, y = map.centre(hex)
    return {
        "x": round(min(max(x, _MARGIN), map.width - _MARGIN)),
        "y": round(min(max(y, _MARGIN), map.height - _MARGIN)),
    }


def _label(map: Map, hex: Hex) -> Data:
    y = map.centre(hex)[1]
    return {"x": point(map, hex)["x"], "y": round(y - 20 if y > 25 else y + 24), "text": map.label(hex)}


def outline(map: Map, hex: Hex) -> str:
    x, y = map.centre(hex)
    return "M" + " ".join(f"{x + across:.1f},{y + down:.1f}" for across, down in CORNERS) + "Z"
