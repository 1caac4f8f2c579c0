"""VASL board archives made from nothing, for the tests of the reader."""

import gzip
import io
import struct
import zipfile

import numpy as np
from PIL import Image, ImageDraw

from sangar.boards.lattice import corner
from sangar.core.hexes import Hex

METADATA = '<boardMetadata name="07" boardImageFileName="bd07.gif" width="33" height="10" {}>{}</boardMetadata>'


def empty_pixels():
    return np.zeros((645, 1800), np.uint8)


def payload(terrain=None, elevation=None, stairways=(), header=(33, 10, 1800, 645)):
    terrain = empty_pixels() if terrain is None else terrain
    elevation = empty_pixels() if elevation is None else elevation.astype(np.int8).view(np.uint8)
    flags = bytes(number in stairways for number in range(346))
    return struct.pack(">4i", *header) + np.stack([elevation.T, terrain.T], axis=-1).tobytes() + flags


def framed(content, block=1024):
    blocks = [content[start : start + block] for start in range(0, len(content), block)]
    heads = [b"\x77" + bytes([len(part)]) if len(part) < 256 else b"\x7a" + len(part).to_bytes(4) for part in blocks]
    return b"\xac\xed\x00\x05" + b"".join(head + part for head, part in zip(heads, blocks, strict=True))


def zipped(stream):
    return gzip.compress(stream, compresslevel=1)


def picture(size=(1800, 645)):
    image = Image.new("P", size, (0, 128, 0))
    image.paste(Image.new("P", (10, 10), 1), (0, 0))
    image.putpalette([0, 128, 0, 255, 0, 0])
    file = io.BytesIO()
    image.save(file, "GIF")
    return file.getvalue()


def archive(terrain=None, elevation=None, stairways=(), entries=None, method=zipfile.ZIP_DEFLATED):
    """A board with a red square in its top left corner. `entries` replace the usual ones, and None removes one."""
    usual = {
        "BoardMetadata.xml": METADATA.format("", ""),
        "LOSData": zipped(framed(payload(terrain, elevation, stairways))),
        "bd07.gif": picture(),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as contents:
        for name, content in (usual | (entries or {})).items():
            if content is not None:
                contents.writestr(name, content)
    return file.getvalue()


GRASS, WOODS, HILL, STONE = (175, 188, 106), (85, 95, 45), (176, 147, 70), (100, 100, 100)


def overlay_picture(colours, size=(225, 194)):
    """Whole hexes, each in one of VASL's colours, on a transparent ground."""
    image = Image.new("P", size, 0)
    image.putpalette([255, 0, 255, *(channel for colour in colours.values() for channel in colour)])
    for number, hex in enumerate(colours, 1):
        ImageDraw.Draw(image).polygon([corner(hex, each) for each in range(6)], number)
    file = io.BytesIO()
    image.save(file, "GIF", transparency=0, optimize=False)
    return file.getvalue()


def overlay_archive(entries=None):
    """The family Q. Hex 1 is B2 and hex 2 is B1: woods, grass and, to their right, woods; a hill; a building."""
    usual = {
        "data": "q1 b2;b1;c1;d1;d2;c3\n\nq2 b2; ; ; ; ;\nq3 b2;b1;c1;d1;d2;c3\nversion 2\nfree words",
        "ovrq1a.gif": overlay_picture({Hex(1, 2): WOODS, Hex(1, 1): GRASS, Hex(2, 2): WOODS}),
        "ovrq2a.gif": overlay_picture({Hex(1, 2): HILL}),
        "ovrq3a.gif": overlay_picture({Hex(1, 2): STONE, Hex(1, 1): STONE}),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as contents:
        for name, content in (usual | (entries or {})).items():
            if content is not None:
                contents.writestr(name, content)
    return file.getvalue()
