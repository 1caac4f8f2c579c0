"""Seeded damage to every layer of VASL's files. Nothing but an InputError may come of it."""

import gzip
from random import Random

import pytest

from sangar.boards.vasl.archive import read_board
from sangar.boards.vasl.losdata import read_los_data
from sangar.boards.vasl.overlay_archive import read_overlay
from sangar.core.errors import InputError
from sangar.core.hexes import Hex
from tests.boards.archives import (
    HILL,
    METADATA,
    STONE,
    archive,
    framed,
    overlay_archive,
    overlay_picture,
    payload,
    picture,
    zipped,
)

STREAM = framed(payload())
LOS_DATA = zipped(STREAM)
GIF = overlay_picture({Hex(1, 2): STONE, Hex(1, 1): HILL})


def damaged(content, random):
    """A few bytes changed, dropped or added, mostly near the ends where the headers are."""
    content = bytearray(content)
    for _ in range(random.randint(1, 3)):
        reach = min(random.choice((30, 120, len(content))), len(content))
        start = random.randrange(reach) if random.random() < 0.6 else len(content) - 1 - random.randrange(reach)
        content[start : start + random.choice((1, 1, 1, 4))] = random.randbytes(random.choice((1, 1, 1, 0, 4)))
    return bytes(content)


def board(name, content):
    entries = {"BoardMetadata.xml": METADATA.format("", ""), "LOSData": LOS_DATA, "bd07.gif": BOARD_GIF, name: content}
    return read_board(archive(entries=entries), "7", "bd07").draw()


def overlay(content):
    return read_overlay(content, "q1", "ovrQ")


def desert(content):
    return read_overlay(overlay_archive({"data": "sd1 b2", "ovrsd1a.gif": content}), "sd1", "ovrSD")


BOARD_GIF = picture()
LAYERS = {
    "LOSData's gzip": (60, LOS_DATA, read_los_data),
    "LOSData's stream": (25, STREAM, lambda content: read_los_data(gzip.compress(content, 0))),
    "a board's metadata": (
        15,
        METADATA.format('hexWidth="56.25"', "").encode(),
        lambda x: board("BoardMetadata.xml", x),
    ),
    "a board's picture": (12, BOARD_GIF, lambda content: board("bd07.gif", content)),
    "an overlay's archive": (100, overlay_archive(), overlay),
    "an overlay's data": (40, b"q1 b2;b1\nplaceAt t0 t-1", lambda content: overlay(overlay_archive({"data": content}))),
    "an overlay's picture": (60, GIF, lambda content: overlay(overlay_archive({"ovrq1a.gif": content}))),
    "a desert overlay's picture": (40, GIF, desert),
}


@pytest.mark.parametrize("layer", LAYERS)
def test_damage_is_survived_or_refused(layer):
    trials, sound, read = LAYERS[layer]
    read(sound)
    random, refused = Random(layer), 0
    for _ in range(trials):
        try:
            read(damaged(sound, random))
        except InputError:
            refused += 1
    assert refused
