"""The `LOSData` entry of a board archive: gzip around Java's stream framing around the pixels."""

import struct
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import STANDARD, Format
from sangar.core.errors import InputError
from sangar.core.hexes import Hex

EXPANDED_LIMIT = 8_000_000
_STREAM_START = b"\xac\xed\x00\x05"
_LENGTH_BYTES = {0x7A: 4, 0x77: 1}
_MOST_BLOCKS = 50_000
_HEADER = struct.Struct(">4i")


class LosData(NamedTuple):
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int8]
    stairways: frozenset[Hex]


def read_los_data(content: bytes, format: Format = STANDARD) -> LosData:
    payload = _unframe(_expand(content))
    if len(payload) < _HEADER.size:
        raise _damaged("it has no header")
    columns, rows, width, height = _HEADER.unpack_from(payload)
    if (columns, rows, height) != (format.columns, format.rows, format.height) or width - format.width not in (0, 1):
        raise InputError(
            f"LOSData has {columns} by {rows} hexes in {width} by {height} pixels,"
            f" but the metadata describes {format.columns} by {format.rows} in {format.width} by {format.height}"
        )
    end = _HEADER.size + 2 * width * height
    if len(payload) < end:
        raise _damaged("it stops short of the last pixel")
    pixels = np.frombuffer(payload[_HEADER.size : end], np.uint8).reshape(width, height, 2)
    if width > format.width:
        # Double-wide boards are drawn a pixel too wide. Without its middle column, no pixel is out by over a half.
        pixels = np.delete(pixels, width // 2, axis=0)
    hexes = (Hex(column, row) for column in range(columns) for row in range(1 - column % 2, rows + 1))
    return LosData(
        terrain=np.ascontiguousarray(pixels[:, :, 1].T),
        elevation=np.ascontiguousarray(pixels[:, :, 0].T).view(np.int8),
        stairways=frozenset(hex for hex, flag in zip(hexes, payload[end:], strict=False) if flag == 1),
    )


def _expand(content: bytes) -> bytes:
    reader = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        stream = reader.decompress(content, EXPANDED_LIMIT + 1)
    except zlib.error:
        raise _damaged("it is not valid gzip") from None
    if len(stream) > EXPANDED_LIMIT:
        raise InputError(f"LOSData expands past the limit of {EXPANDED_LIMIT:,} bytes")
    if not reader.eof:
        raise _damaged("it is cut short")
    return stream


def _unframe(stream: bytes) -> bytes:
    if not stream.startswith(_STREAM_START):
        raise _damaged("it is not a Java data stream")
    blocks: list[bytes] = []
    position = len(_STREAM_START)
    while position < len(stream):
        if stream[position] not in _LENGTH_BYTES or len(blocks) == _MOST_BLOCKS:
            raise _damaged(f"unexpected block at byte {position}")
        start = position + 1 + _LENGTH_BYTES[stream[position]]
        position = start + int.from_bytes(stream[position + 1 : start])
        blocks.append(stream[start:position])
    if position > len(stream):
        raise _damaged("its last block is cut short")
    return b"".join(blocks)


def _damaged(how: str) -> InputError:
    return InputError(f"LOSData is damaged: {how}")
