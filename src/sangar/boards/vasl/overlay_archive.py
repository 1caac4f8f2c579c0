"""A VASL overlay archive: a ZIP with a picture for each rotation of each overlay in one family.

Only rotation `a` is read. The others are worked out from it, since some archives misplace or miscolour theirs.
"""

import re
import zipfile
from typing import NamedTuple

import numpy as np

from sangar.boards.board import ROW_PITCH
from sangar.boards.codes import Code
from sangar.boards.lattice import LETTERS
from sangar.boards.overlays.overlay import Overlay, pixels_of
from sangar.boards.vasl import desert
from sangar.boards.vasl.artwork import Reading, Sheet, Values, read_artwork
from sangar.boards.vasl.entries import (
    ARCHIVE_LIMIT,
    ENTRY_LIMIT,
    METADATA_LIMIT,
    decode_picture,
    open_archive,
    read_entry,
)
from sangar.boards.vasl.palette import colours_of, look_up, shared_palette
from sangar.core.errors import InputError, unknown
from sangar.core.hexes import Hex
from sangar.core.textfiles import check_size

LARGEST_PICTURE = (2000, 1400)
MOST_OVERLAYS = 200
_ORIGINS = re.compile(r"([a-z]{0,8}\d{1,3})\s+([a-z]{1,2}\d{1,2})\s*(?:;.*)?")
_PLACE_AT = re.compile(r"placeat\s+([a-z]{1,2}\d{1,2})\s.*")
_STEEPLES = ("x19", "x20", "x22", "x24", "x25", "x27")
"""A house list: the cross on these roofs is painted in the colour of a stairwell."""
_MAUSOLEUM, _CAMP, _CLUSTER = 113, 114, 115
_WHOLE_HEXES = {"x3": _CAMP, "x4": _CLUSTER, "x5": _CLUSTER}
_ESCARPMENT, _ESCARPMENT_BOARD, _PLATEAU_LEVEL, _SHADED_ROWS = "e1", "25", 4, 5
_MOSTLY_KNOWN = 0.25


class _Entry(NamedTuple):
    origin: Hex
    home: Hex | None


def family_of(name: str) -> str:
    """
    >>> family_of("sd3"), family_of("3")
    ('sd', '3')
    """
    return name.rstrip("0123456789") or name


def overlay_names(content: bytes, file: str) -> list[str]:
    check_size(content, ARCHIVE_LIMIT, file)
    try:
        return list(_index(open_archive(content, "overlay archive")))
    except InputError as error:
        raise error.at(file) from None


def read_overlay(content: bytes, name: str, file: str) -> Overlay:
    check_size(content, ARCHIVE_LIMIT, file)
    try:
        archive = open_archive(content, "overlay archive")
        entries = _index(archive)
        if name not in entries:
            raise unknown("overlay", name.upper(), map(str.upper, entries))
        return _overlay(name, entries[name], read_entry(archive, _picture_name(archive, name), ENTRY_LIMIT))
    except InputError as error:
        raise error.at(file) from None


def _index(archive: zipfile.ZipFile) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    home = None
    for line in read_entry(archive, "data", METADATA_LIMIT).decode("latin-1").lower().splitlines():
        if (match := _ORIGINS.fullmatch(line.strip())) and (origin := _hex(match[2])):
            entries[match[1]] = _Entry(origin, origin if match[1] == _ESCARPMENT else None)
        elif match := _PLACE_AT.fullmatch(line.strip()):
            home = _hex(match[1])
    if not entries:
        raise InputError("its entry 'data' lists no overlay")
    if len(entries) > MOST_OVERLAYS:
        raise InputError(f"an archive can hold at most {MOST_OVERLAYS} overlays")
    return {name: entry._replace(home=home or entry.home) for name, entry in entries.items()}


def _hex(text: str) -> Hex | None:
    letters = text.rstrip("0123456789")
    return Hex(LETTERS.index(letters.upper()), int(text[len(letters) :])) if letters.upper() in LETTERS else None


def _picture_name(archive: zipfile.ZipFile, name: str) -> str:
    usual = f"ovr{name}a.gif"
    return next((each for each in archive.namelist() if each.lower() in (usual, f"ovr{name}a.png")), usual)


def _overlay(name: str, entry: _Entry, content: bytes) -> Overlay:
    width, height = LARGEST_PICTURE
    too_large = f"the picture of overlay {name.upper()} is larger than {width} by {height} pixels"
    picture = decode_picture(content, range(1, width + 1), range(1, height + 1), too_large)
    sheet = Sheet(colours_of(picture))
    if not sheet.hexes:
        raise InputError(f"the picture of overlay {name.upper()} covers no hex")
    by_hex = family_of(name) in desert.FAMILIES
    codes, levels, strange = look_up(sheet.colours, shared_palette(), guess=not by_hex and name != _ESCARPMENT)
    reading = desert.read_desert(sheet, family_of(name), codes) if by_hex else _read(sheet, name, codes, levels)
    notes = []
    if strange > _MOSTLY_KNOWN and not by_hex:
        notes.append(f"{strange:.0%} of it is in unknown colours, read as the nearest known ones; check its terrain")
    if name == _ESCARPMENT:
        notes.append(f"its plateau is at level {_PLATEAU_LEVEL}, but a board beyond the plateau keeps its own levels")
    return Overlay(
        name=name,
        terrain=reading.terrain,
        elevation=reading.elevation,
        covered=pixels_of(sheet.hexes, codes.shape) if by_hex else sheet.opaque,
        hexes=frozenset(sheet.hexes),
        first=entry.origin,
        draw=lambda: picture,
        stairways=reading.stairways,
        home=entry.home,
        only_on=_ESCARPMENT_BOARD if name == _ESCARPMENT else None,
        warnings=tuple(f"overlay {name.upper()}: {note}" for note in notes),
    )


def _read(sheet: Sheet, name: str, codes: Values, levels: Values) -> Reading:
    if name == _ESCARPMENT:
        # The plateau fades into the colours of the desert floor, which is shading and not a slope.
        shaded = levels[: round(_SHADED_ROWS * ROW_PITCH)]
        shaded[shaded == 0] = _PLATEAU_LEVEL
    reading = read_artwork(sheet, codes, levels, None, steeples=name in _STEEPLES)
    if name in _WHOLE_HEXES:
        reading.terrain[pixels_of(sheet.hexes, codes.shape)] = _WHOLE_HEXES[name]
    elif name == "x2":
        reading.terrain[np.isin(reading.terrain, (Code.STONE_HOUSE, Code.WOODEN_HOUSE))] = _MAUSOLEUM
    return reading
