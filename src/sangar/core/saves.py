"""The file of a saved game: gzipped JSON with a format version."""

import gzip
import json
import math
import zlib
from dataclasses import dataclass, field

from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.record import Entry, Head
from sangar.core.textfiles import check_size

FORMAT = "sangar-game"
VERSION = 1
MAX_BYTES = 8 * 1024 * 1024
MAX_EXPANDED_BYTES = 64 * 1024 * 1024
MAX_VALUES = 2_000_000
"""A few bytes of JSON can stand for a hundred times as much memory."""


@dataclass(slots=True)
class Save:
    head: Head
    entries: list[Entry]
    seating: Data = field(default_factory=dict)
    """Who plays each side, and their standing orders."""


def pack(data: Data) -> bytes:
    """Any part of a save, stamped with the format version and compressed."""
    text = json.dumps({"format": FORMAT, "version": VERSION, **data}, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=3, mtime=0)


def unpack(content: bytes, file: str) -> Data:
    """The reverse of `pack`. A file that a browser or a person has already unzipped reads too."""
    if content.startswith(b"\x1f\x8b"):
        check_size(content, MAX_BYTES, file)
        stream = zlib.decompressobj(wbits=31)
        try:
            content = stream.decompress(content, MAX_EXPANDED_BYTES + 1)
        except zlib.error:
            raise InputError("the saved game is damaged", file) from None
        if not stream.eof and len(content) <= MAX_EXPANDED_BYTES:
            raise InputError("the saved game is cut short", file)
    if len(content) > MAX_EXPANDED_BYTES:
        raise InputError(f"expands past the limit of {MAX_EXPANDED_BYTES:,} bytes", file)
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise InputError(f"holds more than {MAX_VALUES:,} values", file)
    try:
        data = json.loads(content, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError):
        raise InputError("not a saved game of Sangar", file) from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InputError("not a saved game of Sangar", file)
    version = data.pop("version", None)
    if not isinstance(version, int) or not 1 <= version < 1000:
        raise InputError("the saved game is damaged (it has no format version)", file)
    if version > VERSION:
        raise InputError(f"saved in format {version}, but this Sangar reads format {VERSION}: please upgrade", file)
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def write_save(save: Save) -> bytes:
    return pack(codec.dump(save))


def read_save(content: bytes, file: str) -> Save:
    data = unpack(content, file)
    try:
        return codec.load(Save, data)
    except InputError as error:
        raise InputError(f"the saved game is damaged ({error.cause})", file) from None
