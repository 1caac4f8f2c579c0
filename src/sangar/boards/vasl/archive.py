"""A VASL board archive: a ZIP of metadata, `LOSData` and a picture."""

import io
import lzma
import math
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import ElementTree
from numpy.typing import NDArray
from PIL import Image

from sangar.boards.board import COLUMN_PITCH, COLUMNS, HEIGHT, ROW_PITCH, ROWS, WIDTH, Board
from sangar.boards.codes import TYPES, Code
from sangar.boards.lattice import hex_at, printed_name
from sangar.boards.vasl.losdata import read_los_data
from sangar.core.errors import InputError
from sangar.core.textfiles import check_size

ARCHIVE_LIMIT = 32_000_000
ENTRY_LIMIT = 16_000_000
METADATA_LIMIT = 1_000_000
LEVELS = range(-9, 21)
_PICTURE_SLACK = 4
_STANDARD_GEOMETRY = {
    "width": COLUMNS,
    "height": ROWS,
    "hexWidth": COLUMN_PITCH,
    "hexHeight": ROW_PITCH,
    "A1CenterX": 0,
    "A1CenterY": ROW_PITCH / 2,
}
_UNREAD_FEATURES = {"slope": "slopes", "rrembankment": "railway embankments", "partialorchard": "partial orchards"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, OverflowError)
_READ_FAULTS = (EOFError, OSError, RuntimeError, ValueError)


def read_board(content: bytes, name: str, file: str) -> Board:
    """The board in an archive, to be known as `name`. Its picture is decoded, and so checked, on first use."""
    check_size(content, ARCHIVE_LIMIT, file)
    try:
        archive = _open(content)
        if "LOSData" not in archive.namelist():
            raise InputError("a board without LOSData (VASL's line of sight data) is not supported yet")
        metadata = _metadata(_entry(archive, "BoardMetadata.xml", METADATA_LIMIT))
        _check_geometry(metadata)
        terrain, elevation, stairways = read_los_data(_entry(archive, "LOSData", ENTRY_LIMIT))
        if int(elevation.min()) not in LEVELS or int(elevation.max()) not in LEVELS:
            raise InputError(f"LOSData is damaged: it has ground outside levels {LEVELS[0]} to {LEVELS[-1]}")
        picture = _entry(archive, _picture_name(metadata), ENTRY_LIMIT)
    except InputError as error:
        raise error.at(file) from None
    notes = [*_clear_unknown_codes(terrain), *_unread_features(metadata)]
    return Board(
        name=name,
        title=f"Board {name}",
        terrain=terrain,
        elevation=elevation,
        draw=partial(_decode_picture, picture, file),
        stairways=stairways,
        printed_names=True,
        warnings=tuple(f"board {name}: {note}" for note in notes),
    )


def _open(content: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except (*_ZIP_FAULTS, *_READ_FAULTS):
        raise InputError("not a VASL board: it is not a ZIP archive, or is damaged") from None


def _entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if name not in archive.namelist():
        raise InputError(f"the archive has no entry {name[:80]!r}")
    # The other methods cannot be stopped at a limit while they expand, and VASL cannot read them either.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is compressed by a method other than deflate")
    try:
        with archive.open(name) as entry:
            content = entry.read(limit + 1)
    except (*_ZIP_FAULTS, *_READ_FAULTS):
        raise InputError(f"{name} is damaged or encrypted") from None
    if len(content) > limit:
        raise InputError(f"{name} expands past the limit of {limit:,} bytes")
    return content


def _metadata(content: bytes) -> Element:
    try:
        return ElementTree.fromstring(content)
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"BoardMetadata.xml is not usable XML: {error}") from None


def _check_geometry(metadata: Element) -> None:
    for attribute, standard in _STANDARD_GEOMETRY.items():
        text = metadata.get(attribute, "").strip()
        try:
            value = float(text or standard)
        except ValueError:
            raise InputError(f"BoardMetadata.xml: {attribute} is {text[:40]!r}, not a number") from None
        if not math.isclose(value, standard, abs_tol=0.3 if attribute.startswith("A1") else 0.01):
            raise InputError(f"a board whose {attribute} is {value:g}, not {standard:g}, is not supported yet")
    if metadata.get("altHexGrain", "").lower() == "true":
        raise InputError("a board with the alternate hex grain is not supported yet")


def _picture_name(metadata: Element) -> str:
    if name := metadata.get("boardImageFileName"):
        return name
    raise InputError("BoardMetadata.xml does not name the picture (boardImageFileName)")


def _decode_picture(content: bytes, file: str) -> Image.Image:
    wrong_size = InputError(f"the picture is not {WIDTH} by {HEIGHT} pixels", file)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=("GIF", "PNG", "JPEG"))
        if max(abs(picture.width - WIDTH), abs(picture.height - HEIGHT)) > _PICTURE_SLACK:
            raise wrong_size
        return picture.convert("RGB").crop((0, 0, WIDTH, HEIGHT))
    except Image.DecompressionBombError:
        raise wrong_size from None
    except (*_READ_FAULTS, SyntaxError, struct.error):
        raise InputError("the picture is damaged, or is not a GIF, PNG or JPEG", file) from None


def _clear_unknown_codes(terrain: NDArray[np.uint8]) -> Iterator[str]:
    for code in np.flatnonzero(np.bincount(terrain.ravel())).tolist():
        if code not in TYPES:
            ys, xs = np.nonzero(terrain == code)
            terrain[ys, xs] = Code.OPEN
            step = max(1, len(xs) // 500)
            names = [printed_name(hex) for hex in sorted(set(map(hex_at, xs[::step].tolist(), ys[::step].tolist())))]
            more = " and more" if len(names) > 8 else ""
            yield f"unknown terrain code {code} is read as open ground, in {', '.join(names[:8])}{more}"


def _unread_features(metadata: Element) -> Iterator[str]:
    for tag, words in _UNREAD_FEATURES.items():
        if metadata.find(f".//{tag}") is not None:
            yield f"its {words} are ignored"
