"""A VASL board archive: a ZIP of a picture, usually with metadata and `LOSData`."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import ElementTree
from numpy.typing import NDArray
from PIL import Image

from sangar.boards.board import STANDARD, Board, Format
from sangar.boards.codes import TYPES, Code
from sangar.boards.lattice import hex_at, printed_name
from sangar.boards.vasl.board_picture import read_board_picture
from sangar.boards.vasl.entries import (
    ARCHIVE_LIMIT,
    ENTRY_LIMIT,
    METADATA_LIMIT,
    decode_picture,
    open_archive,
    read_entry,
)
from sangar.boards.vasl.geometry import read_format
from sangar.boards.vasl.losdata import read_los_data
from sangar.core.errors import InputError
from sangar.core.textfiles import check_size

__all__ = ["ARCHIVE_LIMIT", "LEVELS", "read_board"]

LEVELS = range(-9, 21)
_PICTURE_SLACK = 4
_FIRST_OWN_CODE = 230
"""From here up the codes are Sangar's, and would mean something else in a VASL file."""
_UNREAD_FEATURES = {"slope": "slopes", "rrembankment": "railway embankments", "partialorchard": "partial orchards"}


def read_board(content: bytes, name: str, file: str) -> Board:
    """The board in an archive, to be known as `name`. Its picture is decoded, and so checked, on first use."""
    check_size(content, ARCHIVE_LIMIT, file)
    try:
        archive = open_archive(content, "board")
        traced = "LOSData" in archive.namelist()
        described = traced or "BoardMetadata.xml" in archive.namelist()
        metadata = _metadata(read_entry(archive, "BoardMetadata.xml", METADATA_LIMIT)) if described else Element("none")
        format = read_format(metadata)
        picture = read_entry(archive, _picture_name(archive, metadata, name), ENTRY_LIMIT)
        if traced:
            terrain, elevation, stairways = read_los_data(read_entry(archive, "LOSData", ENTRY_LIMIT), format)
        elif format[:2] != STANDARD[:2]:
            raise InputError("a double-wide board without LOSData (VASL's line of sight data) is not supported yet")
        else:
            terrain, elevation, stairways = read_board_picture(_decode_picture(picture, file, format), metadata)
        if int(elevation.min()) not in LEVELS or int(elevation.max()) not in LEVELS:
            raise InputError(f"LOSData is damaged: it has ground outside levels {LEVELS[0]} to {LEVELS[-1]}")
    except InputError as error:
        raise error.at(file) from None
    notes = [*_clear_unknown_codes(terrain, format), *_unread_features(metadata)]
    if not traced:
        notes.append("it has no LOSData, so its terrain is read from the colours of its picture")
    return Board(
        name=name,
        title=f"Board {name}",
        terrain=terrain,
        elevation=elevation,
        draw=partial(_decode_picture, picture, file, format),
        stairways=stairways,
        printed_names=True,
        format=format,
        warnings=tuple(f"board {name}: {note}" for note in notes),
    )


def _metadata(content: bytes) -> Element:
    try:
        return ElementTree.fromstring(content)
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"BoardMetadata.xml is not usable XML: {error}") from None


def _picture_name(archive: zipfile.ZipFile, metadata: Element, name: str) -> str:
    if "BoardMetadata.xml" in archive.namelist():
        if named := metadata.get("boardImageFileName"):
            return named
        raise InputError("BoardMetadata.xml does not name the picture (boardImageFileName)")
    for entry in archive.namelist():
        if re.fullmatch(rf"bd0*{re.escape(name)}\.(gif|png)", entry, re.IGNORECASE):
            return entry
    raise InputError(f"the archive has no entry 'BoardMetadata.xml', and no picture bd{name}.gif")


def _decode_picture(content: bytes, file: str, format: Format) -> Image.Image:
    width, height = format.width, format.height
    widths, heights = (range(size - _PICTURE_SLACK, size + _PICTURE_SLACK + 1) for size in (width, height))
    try:
        picture = decode_picture(content, widths, heights, f"the picture is not {width} by {height} pixels")
    except InputError as error:
        raise error.at(file) from None
    drawn = picture.convert("RGB").crop((0, 0, width + (format.columns < STANDARD.columns), height))
    return drawn.resize((width, height), Image.Resampling.NEAREST)


def _clear_unknown_codes(terrain: NDArray[np.uint8], format: Format) -> Iterator[str]:
    for code in np.flatnonzero(np.bincount(terrain.ravel())).tolist():
        if code not in TYPES or code >= _FIRST_OWN_CODE:
            ys, xs = np.nonzero(terrain == code)
            terrain[ys, xs] = Code.OPEN
            step = max(1, len(xs) // 500)
            hexes = sorted(set(map(hex_at, xs[::step].tolist(), ys[::step].tolist())))
            names = [printed_name(format.printed(hex)) for hex in hexes]
            more = " and more" if len(names) > 8 else ""
            yield f"unknown terrain code {code} is read as open ground, in {', '.join(names[:8])}{more}"


def _unread_features(metadata: Element) -> Iterator[str]:
    for tag, words in _UNREAD_FEATURES.items():
        if metadata.find(f".//{tag}") is not None:
            yield f"its {words} are ignored"
