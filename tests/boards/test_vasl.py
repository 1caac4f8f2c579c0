import contextlib
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sangar.boards.board import Board
from sangar.boards.library import find_board
from sangar.boards.vasl.archive import ARCHIVE_LIMIT, read_board
from sangar.core.errors import InputError
from sangar.core.hexes import Hex
from tests.boards.archives import METADATA, archive, empty_pixels, framed, payload, picture, zipped

SOUND = archive()


def read(content):
    board = read_board(content, "7", "bd07")
    board.draw()
    return board


def test_pixels_levels_and_stairways_are_read():
    terrain, elevation = empty_pixels(), empty_pixels().astype(np.int8)
    terrain[20, 300], elevation[600, 5] = 60, -1
    board = read(archive(terrain, elevation, stairways={0, 10, 345}))
    assert np.array_equal(board.terrain, terrain)
    assert np.array_equal(board.elevation, elevation)
    assert board.stairways == {Hex(0, 1), Hex(1, 0), Hex(32, 10)}
    assert (board.picture.size, board.picture.getpixel((0, 0)), board.warnings) == ((1800, 645), (255, 0, 0), ())


def test_short_blocks_are_read():
    board = read(archive(entries={"LOSData": zipped(framed(payload(), block=200))}))
    assert board.content_hash == read(SOUND).content_hash


def test_unknown_code_is_open_ground_with_a_warning():
    terrain = empty_pixels()
    terrain[285:295, 895:905] = 251
    board = read(archive(terrain))
    assert not board.terrain.any()
    assert board.warnings == ("board 7: unknown terrain code 251 is read as open ground, in Q5",)


def test_slopes_are_ignored_with_a_warning():
    metadata = METADATA.format('future="x"', '<slopes><slope hex="C3" hexsides="01"/></slopes><newer/>')
    assert read(archive(entries={"BoardMetadata.xml": metadata})).warnings == ("board 7: its slopes are ignored",)


BAD_ENTRIES = {
    "without LOSData .* 100% of this picture is in others": ("LOSData", lambda: None),
    "17 by 20 hexes .* describes 33 by 10": ("LOSData", lambda: zipped(framed(payload(header=(17, 20, 901, 1290))))),
    "not valid gzip": ("LOSData", lambda: b"plain words"),
    "it is cut short": ("LOSData", lambda: zipped(framed(payload()))[:-20]),
    "not a Java data stream": ("LOSData", lambda: zipped(payload())),
    "unexpected block": ("LOSData", lambda: zipped(framed(payload()) + b"\x73")),
    "no header": ("LOSData", lambda: zipped(framed(b"abc"))),
    "short of the last pixel": ("LOSData", lambda: zipped(framed(payload()[:5000]))),
    "outside levels": ("LOSData", lambda: zipped(framed(payload(elevation=empty_pixels() + 99)))),
    "LOSData expands past the limit of 8,000,000": ("LOSData", lambda: zipped(bytes(9_000_000))),
    "bd07.gif expands past the limit of 16,000,000": ("bd07.gif", lambda: bytes(17_000_000)),
    "no entry 'bd07.gif'": ("bd07.gif", lambda: None),
    "picture is damaged": ("bd07.gif", lambda: picture()[:900]),
    "not 1800 by 645": ("bd07.gif", lambda: picture((900, 645))),
    "picture is not 1800": ("bd07.gif", lambda: picture()[:6] + b"\xff\xff\xff\xff" + picture()[10:]),
    "no entry 'BoardMetadata.xml'": ("BoardMetadata.xml", lambda: None),
    "not usable XML.*line 1": ("BoardMetadata.xml", lambda: "<boardMetadata"),
    "not usable XML: EntitiesForbidden": ("BoardMetadata.xml", lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
    "does not name the picture": ("BoardMetadata.xml", lambda: "<boardMetadata/>"),
    "A1CenterY is 97.1.* not supported": ("BoardMetadata.xml", lambda: METADATA.format('A1CenterY="97.1"', "")),
    "hexWidth is 'wide'": ("BoardMetadata.xml", lambda: METADATA.format('hexWidth="wide"', "")),
}


@pytest.mark.parametrize("message", BAD_ENTRIES)
def test_bad_entry_is_refused_with_its_cause(message):
    name, content = BAD_ENTRIES[message]
    with pytest.raises(InputError, match=f"^bd07: .*{message}"):
        read(archive(entries={name: content()}))


def test_bad_container_is_refused():
    with pytest.raises(InputError, match="not a ZIP"):
        read(b"GIF89a")
    with pytest.raises(InputError, match="larger than the limit"):
        read(bytes(ARCHIVE_LIMIT + 1))
    with pytest.raises(InputError, match="other than deflate"):
        read(archive(method=zipfile.ZIP_BZIP2))


@given(st.lists(st.tuples(st.integers(-250, 250), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_never_gives_anything_but_a_board_or_an_input_error(changes):
    content = bytearray(SOUND)
    for position, value in changes:
        content[position] = value
    with contextlib.suppress(InputError):
        assert isinstance(read(bytes(content)), Board)


@pytest.mark.parametrize(("name", "checksum"), [("1", 0xF1159BC3), ("2", 0x0D10777B), ("24", 0xB2FDFCC9)])
def test_real_board_has_its_known_pixels(vasl_boards, name, checksum):
    board = find_board(name)
    assert zlib.crc32(np.stack([board.elevation.view(np.uint8).T, board.terrain.T], axis=-1).tobytes()) == checksum
    assert board.picture.size == (1800, 645)
