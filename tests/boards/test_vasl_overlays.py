"""VASL's own overlays, and its boards read from their pictures."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from sangar.boards.facts import Barrier, Depression, Landform, Terrain
from sangar.boards.lattice import printed_name
from sangar.boards.layout import MapSpec
from sangar.boards.library import find_board
from sangar.boards.map import load_map
from sangar.boards.mosaic import arrange
from sangar.boards.overlays.catalogue import find_overlay
from sangar.boards.overlays.placing import place_overlays
from sangar.boards.vasl.archive import read_board
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, neighbours

pytestmark = pytest.mark.usefixtures("vasl_boards")


def named(map, test):
    return {map.label(hex) for hex, facts in map.hexes.items() if test(facts)}


def test_board_25_is_read_from_its_picture():
    map = load_map("25")
    assert {facts.level for facts in map.hexes.values()} == set(range(-1, 5))
    assert named(map, lambda facts: facts.level == 4) == {"I7", "J6", "K7", "L6", "L7", "N7", "P6", "Q7", "BB5"}
    assert named(map, lambda facts: facts.level == 3 and facts.depression is Depression.WADI) >= {"M6", "N6"}
    assert named(map, lambda facts: facts.building) == {"B5", "Q10", "V2", "W2", "X3", "Y2"}
    assert {(each.terrain, each.storeys) for each in map.hexes.values() if each.building} == {("stone-building", 0)}
    assert not any(Barrier.BOCAGE in facts.barriers for facts in map.hexes.values())


def test_a_thin_wadi_is_seen_along_but_not_into_from_another():
    map = load_map("25")
    pairs = [(map.location(a), map.location(b)) for a, b in (("E7", "F6"), ("Y7", "Y6"), ("E7", "E8"))]
    assert [line.blocked for line in map.lines(pairs)] == [False, False, True]
    centres = [(map.centre(hex), facts) for hex, facts in map.hexes.items() if facts.depression]
    ground = find_board("25").elevation
    assert all(ground[min(int(y), 644), min(int(x), 1799)] == facts.level for (x, y), facts in centres)


@pytest.mark.parametrize("name", ["01", "02", "24"])
def test_a_picture_gives_the_facts_that_los_data_gives(name, vasl_boards, tmp_path, monkeypatch):
    stored, board = load_map(name), find_board(name)
    with zipfile.ZipFile(vasl_boards / f"bd{name}") as whole, zipfile.ZipFile(tmp_path / f"bd{name}", "w") as part:
        for entry in ("BoardMetadata.xml", f"bd{name}.gif"):
            part.writestr(entry, whole.read(entry))
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path))
    pictured = load_map(name)
    for fact in ("terrain", "level", "depression", "storeys", "roads"):
        assert [getattr(each, fact) for each in pictured.hexes.values()] == [
            getattr(each, fact) for each in stored.hexes.values()
        ]
    assert (read_board((tmp_path / f"bd{name}").read_bytes(), name, name).terrain == board.terrain).mean() > 0.97


@pytest.mark.parametrize(
    ("words", "image", "corner", "covered"),
    [
        ("D3 on K5-K4", "ovrD/ovrd3a.gif", (507, 32), "K2 K3 K4 K5"),
        ("D3 on K5-L4", "ovrD/ovrd3b.gif", (507, 161), "K5 L4 M4 N3"),
        ("H3 on Q6-Q7", "ovrH/ovrh3d.gif", (619, 291), "N5 N6 N7 O6 O7 O8 P5 P6 P7 Q6 Q7"),
    ],
)
def test_an_overlay_lies_where_vasl_puts_it(vasl_boards, words, image, corner, covered):
    map, bare = load_map(MapSpec("blank", overlays=(words,))), load_map("blank").picture()
    assert named(map, lambda facts: facts.landform) == set(covered.split())
    family, entry = image.split("/")
    with zipfile.ZipFile(vasl_boards / "overlays" / family) as archive:
        ready_made = Image.open(io.BytesIO(archive.read(entry))).convert("RGBA")
    theirs = Image.new("1", bare.size)
    theirs.paste(ready_made.getchannel("A"), corner)
    ours = (np.asarray(map.picture()) != np.asarray(bare)).any(axis=-1)
    assert (ours & np.asarray(theirs)).sum() / (ours | np.asarray(theirs)).sum() > 0.88


COUNTS = {
    "D": ("hexes scrub", "16 1, 15 0, 4 0, 5 0, 36 2, 16 3"),
    "H": ("hexes scrub hammada summits", "45 0 2 1, 18 1 1 0, 11 0 0 0, 37 1 2 1, 31 0 3 0, 19 2 3 0"),
    "S": ("hexes scrub", "8 1, 2 0, 12 3, 6 2, 21 3, 4 0, 4 0, 16 1"),
    "SD": ("hexes scrub crests", "13 1 10, 19 1 15, 8 1 5, 7 0 4, 25 3 22, 18 1 15, 7 0 4, 18 0 14"),
    "W": ("hexes plain", "17 3, 24 3, 16 2, 31 6"),
}
WITH_A_PLAIN_HEX = ("H5", "S5", "S8", "SD2", "SD8")
EXPECTED = {
    f"{family}{number}": {"plain": int(f"{family}{number}" in WITH_A_PLAIN_HEX)}
    | dict(zip(columns.split(), map(int, row.split()), strict=True))
    for family, (columns, rows) in COUNTS.items()
    for number, row in enumerate(rows.split(","), 1)
}


def spread_out(turns):
    """Every desert overlay, in as few maps as hold them without overlapping. Each is turned further than the last."""
    layout = "blank / blankr / blank"
    tiles, bare = arrange(layout), load_map(layout)
    inner = {hex for hex in bare.hexes if all(other in bare.hexes for other in neighbours(hex))}
    maps = []
    for number, name in enumerate(EXPECTED):
        maps.append(({}, set(inner)))
        for (placements, free), hex in ((each, hex) for each in maps for hex in sorted(each[1])[::5]):
            words = f"{name} on {bare.name(hex)}-{bare.name(neighbours(hex)[(number + turns) % 6])}"
            if (covered := place_overlays((words,), tiles)[0].hexes) <= free:
                placements[words] = covered
                free -= {other for each in covered for other in (each, *neighbours(each))}
                break
    return [(load_map(MapSpec(layout, overlays=tuple(each))), each) for each, _ in maps if each]


@pytest.mark.parametrize("turns", [0, 1])
def test_desert_overlays_have_their_known_hexes(turns):
    found = {}
    for map, placements in spread_out(turns):
        for words, covered in placements.items():
            hexes = [map.hexes[hex] for hex in covered]
            counts = {
                "hexes": len(hexes),
                "scrub": sum(each.terrain is Terrain.SCRUB for each in hexes),
                "hammada": sum(each.terrain is Terrain.HAMMADA for each in hexes),
                "summits": sum(each.landform is Landform.SUMMIT for each in hexes),
                "crests": sum(each.barriers.count(Barrier.DUNE_CREST) for each in hexes) / 2,
                "plain": sum(not each.landform and not each.depression for each in hexes),
            }
            name = words.split()[0]
            found[name] = {column: counts[column] for column in EXPECTED[name]}
            assert all(each.level == -bool(each.depression) for each in hexes)
    assert found == EXPECTED


def test_dunes_are_low_unless_called_high():
    map = load_map(MapSpec("blank", overlays=("SD4 on E5-E4", "SD4 on Q5-Q4 high")))
    assert [map.hexes[map.hex(name)].landform for name in ("E5", "Q5")] == [Landform.LOW_DUNE, Landform.HIGH_DUNE]


def test_the_escarpment_fits_board_25_either_way_up():
    maps = [load_map(MapSpec(layout, overlays=("E1 on 25",))) for layout in ("25", "25r")]
    upright, turned = ({map.label(hex): (each.level, each.terrain) for hex, each in map.hexes.items()} for map in maps)
    assert [upright[name] for name in ("E1", "H6", "Q10")] == [(4, "open"), (4, "hammada"), (0, "stone-building")]
    assert sum(upright[name] != turned[name] for name in upright) <= 3
    with pytest.raises(InputError, match="fits only board 25"):
        load_map(MapSpec("27", overlays=("E1 on 27A1",)))


def test_overlay_4_goes_where_its_archive_says():
    [placed] = place_overlays(("4 on 34",), arrange("34"))
    assert printed_name(placed.place(Hex(2, 1))) == "U1"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("X2", {("stone-building", 0)}),
        ("X9", {("wooden-building", 0)}),
        ("X10", {("wooden-building", 1)}),
        ("X14", {("stone-building", 0), ("stone-building", 1)}),
        ("X15", {("stone-building", 2), ("wooden-building", 0)}),
        ("X19", {("stone-building", 1), ("graveyard", 0)}),
        ("X30", {("stone-building", 0), ("stone-building", 1)}),
        ("O3", {("orchard", 0)}),
        ("Wd3", {("woods", 0)}),
    ],
)
def test_ordinary_overlays_are_read_from_their_colours(name, expected):
    map = load_map(MapSpec("blank[A-K]", overlays=(f"{name} on E5-F5",)))
    assert {(each.terrain, each.storeys) for each in map.hexes.values()} == expected | {("open", 0)}
    assert {each.level for each in map.hexes.values()} == {0}


def test_rice_paddies_are_not_taken_for_roofs():
    overlay = find_overlay("3")
    assert (overlay.terrain == 50).sum() < 0.05 * (overlay.terrain == 136).sum()
    assert np.unique(overlay.elevation).tolist() == [-1, 0]
