"""The terrain of a board that has no `LOSData`, from its picture and whatever metadata it has."""

import re
from xml.etree.ElementTree import Element

from PIL import Image

from sangar.boards.codes import TYPES
from sangar.boards.lattice import printed_name
from sangar.boards.vasl.artwork import Reading, Sheet, read_artwork
from sangar.boards.vasl.palette import UNSAID, Meaning, colour, colours_of, look_up, shared_palette
from sangar.core.errors import InputError

_MOST_UNKNOWN = 0.1
_CODES = {kind.name.lower(): code for code, kind in TYPES.items()}


def read_board_picture(picture: Image.Image, metadata: Element) -> Reading:
    sheet = Sheet(colours_of(picture))
    codes, levels, strange = look_up(sheet.colours, {**shared_palette(), **_own_palette(metadata)}, guess=False)
    if strange > _MOST_UNKNOWN:
        raise InputError(
            f"a board without LOSData is read from VASL's standard colours, but {strange:.0%} of this picture is in"
            f" others (the limit is {_MOST_UNKNOWN:.0%})"
        )
    if metadata.get("hasHills", "").lower() == "false":
        levels[:] = 0
    hexes = {printed_name(hex): hex for hex in sheet.hexes}
    buildings = {
        hexes[name]: code
        for entry in metadata.iter("buildingType")
        if (name := entry.get("hexName", "").upper()) in hexes
        and (code := _CODES.get(entry.get("buildingTypeName", "").lower())) is not None
    }
    return read_artwork(sheet, codes, levels, buildings if metadata.find("buildingTypes") is not None else None)


def _own_palette(metadata: Element) -> dict[int, Meaning]:
    palette = {}
    for entry in metadata.iterfind("colors/color"):
        channels = [entry.get(channel, "") for channel in ("red", "green", "blue")]
        if all(re.fullmatch(r"[0-9]{1,3}", channel) and int(channel) < 256 for channel in channels):
            level = entry.get("elevation", "")
            palette[colour(*map(int, channels))] = Meaning(
                _CODES.get(entry.get("terrain", "").lower(), UNSAID),
                int(level) if re.fullmatch(r"-[1-8]|[0-9]|1[0-9]", level) else UNSAID,
            )
    return palette
