import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sangar import registry
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.tactical import area_forms, scenario_forms, victory_forms
from tests.properties.games import moments, scenario

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "scenarios.md").read_text(encoding="utf-8")
FILE = """\
title: Test
date: 1944-07
map: village
turns: 5
sides:
  german:
    elr: 3
    forces:
      - units: [2 x 4-6-7, 8-1]
        set_up: {rows: A-F}
  russian:
    forces:
      - units: [4-4-7]
        enter: {edge: east}
victory:
  side: german
  control: {buildings: R5}
rules: {}
"""


def read(*changes):
    """The file, with each of these lines in the place of the first that starts with the same key."""
    lines = FILE.splitlines()
    for change in changes:
        number, text = change if isinstance(change, tuple) else (line_of(change), change)
        lines[number - 1] = re.match(r"[ -]*", lines[number - 1])[0] + text
    return registry.scenario_from_text("\n".join(lines), "test.yaml")


def line_of(change):
    key = change.partition(":")[0]
    return next(number for number, line in enumerate(FILE.splitlines(), 1) if line.lstrip(" -").startswith(f"{key}:"))


def names(places):
    return " ".join(map(load_map("village").name, places))


def test_the_side_with_the_victory_conditions_sets_up_last_and_moves_first():
    scenario = read()
    assert (scenario.id, scenario.sets_up_first, scenario.moves_first) == ("test", "russian", "german")
    assert [(each.name, names(each.hexes)) for each in scenario.objectives] == [("building R5", "R5 S6")]


@pytest.mark.parametrize(
    ("units", "counters"),
    [
        ("[2 x 4-6-7, 8-1]", "4-6-7 4-6-7 8-1"),
        ("2x467, 8-1", "4-6-7 4-6-7 8-1"),
        ("[4–6–7 ×2, 6+1]", "4-6-7 4-6-7 6+1"),
        ("[4-6-7 x 2 with LMG and mmg]", "4-6-7/LMG/MMG 4-6-7/LMG/MMG"),
        ("4-6-7 w/LMG", "4-6-7/LMG"),
        ("[8-1, 2 x 4-6-7, LMG, HMG]", "8-1 4-6-7/HMG 4-6-7/LMG"),
        ("4-6-7, 2 x ?, dummies", "4-6-7 dummy dummy dummy"),
        ("[{unit: 4-6-8 ss, count: 2, with: LMG}]", "4-6-8 SS/LMG 4-6-8 SS/LMG"),
    ],
)
def test_units_can_be_written_as_players_write_them(units, counters):
    force = read(f"units: {units}").forces[0]
    assert " ".join("/".join(each.name for each in (unit.type, *unit.weapons)) for unit in force.counters) == counters


@pytest.mark.parametrize(
    ("area", "places"),
    [
        ("C4, c5", "C4 C5"),
        ("[C5, {hexes: C4 C6}]", "C4 C5 C6"),
        ("{buildings: O5}", "O5 O5@1 P4 P4@1"),
        ("{rows: b to c, numbers: 2-3}", "B2 B3 C2 C3"),
        ("{within: 1, of: C4}", "B3 B4 C3 C4 C5 D3 D4"),
        ("{edge: North, within: 1, rows: C}", "C1 C2"),
        ("{terrain: [woods, building], rows: I-K, numbers: 4}", "I4 K4"),
        ("{board: village, level: 0, hexes: C4}", "C4"),
    ],
)
def test_an_area_is_any_of_its_parts_and_a_part_is_all_of_its_keys(area, places):
    assert names(read(f"set_up: {area}").forces[0].area) == places


def test_an_area_can_be_a_hilltop():
    scenario = read("map: farmland", "control: {hexes: {level: 2-4}}")
    map = load_map("farmland")
    assert {each.hexes[0] for each in scenario.objectives} == {hex for hex, at in map.hexes.items() if at.level == 2}


@pytest.mark.parametrize("date", ["1943-02", "1943/2/17", "2.1943", "Feb 1943", "17 February 1943", "Feb. 17, 1943"])
def test_a_date_gives_the_year_and_the_season(date):
    scenario = read(f"date: {date}")
    assert (scenario.year, scenario.map.month) == (1943, 2)


@pytest.mark.parametrize("turns", ["6.5", "6,5", "6½", "6 1/2"])
def test_a_half_turn_can_be_written_in_several_ways(turns):
    assert read(f"turns: {turns}").turns == 6.5


def test_transformations_change_the_map_and_a_bad_one_names_its_line():
    text = f"{FILE}transformations:\n  - pacific\n  - no walls\n"
    assert registry.scenario_from_text(text, "test.yaml").map.transformations == ("pacific", "no walls")
    with pytest.raises(InputError, match="unknown terrain 'wals'") as raised:
        registry.scenario_from_text(text.replace("no walls", "no wals"), "test.yaml")
    assert (raised.value.file, raised.value.line) == ("test.yaml", text.count("\n"))


def test_a_unit_with_a_fixed_place_starts_there_under_its_name():
    game = registry.new_game(read("units: [4-6-7, {unit: 9-2, name: Lt Stahler, at: O5@1}]"), "1")
    assert [(unit.label, names([unit.location])) for unit in game.state.on_map("german")] == [
        ("9-2 Lt Stahler", "O5@1")
    ]


def test_a_file_saved_on_windows_with_other_capitals_reads_the_same(tmp_path):
    text = FILE.replace("set_up", "Set Up").replace("german", "German").replace("\n", "\r\n")
    (tmp_path / "test.yaml").write_bytes(text.encode("utf-16"))
    assert replace(registry.load_scenario(tmp_path / "test.yaml"), text="") == replace(read(), text="")


@pytest.mark.parametrize(
    ("change", "line", "cause"),
    [
        ("title: Hill 621: the return", 1, "YAML"),
        ("date: 01/02/1944", 2, "a year and a month"),
        ("map: vilage", 3, "vilage"),
        ("turns: 6.3", 4, "whole number of turns"),
        ("turns: 99", 4, "50"),
        ((4, "turn: 5"), 4, "unknown key 'turn'"),
        ((11, "martian:"), 11, "unknown nationality 'martian'"),
        ((11, "x y z!:"), 11, "a short word"),
        ((11, "german:"), 11, "twice"),
        ((11, "italian: {forces: []}\n  russian:"), 5, "exactly two sides"),
        ("elr: 9", 7, "elr"),
        ("units: [4-6-6]", 9, "German army has no unit '4-6-6'; it has 8-3-8"),
        ("units: [4-6-7 with PIAT]", 9, "no weapon 'PIAT'"),
        ("units: [2 x 4-6-7 x 3]", 9, "written like"),
        ("units: [4-6-7, dummy with LMG]", 9, "dummy cannot carry"),
        ("units: [4-6-7, {unit: LMG, at: C4}]", 9, "goes with its owner"),
        ("units: [LMG]", 9, "nobody in this force can carry"),
        ("units: [dummy]", 8, "at least one real unit"),
        ("units: [200 x 4-6-7, 51 x 8-1]", 8, "at most 250"),
        ("units: [{unit: 4-6-7, at: C4@1}]", 9, "no upper level"),
        ("units: [{unit: 4-6-7, count: 4, at: C4}]", 9, "stacking limits"),
        ((13, "units: [{unit: 4-4-7, at: C4}]"), 13, "starts on the map"),
        ((10, "name: Lost"), 9, "needs 'set_up' or 'enter'"),
        ((10, "set_up: C4\n        enter: A1"), 9, "either has"),
        ((14, "enter: A1\n        turn: 6"), 13, "after the game has ended"),
        ("set_up: C44", 10, "no hex 'C44'"),
        ("set_up: {}", 10, "an area needs"),
        ("set_up: {rows: 1-5}", 10, "a span such as A-P"),
        ("set_up: {rows: A-C, edge: east}", 10, "no hex of the map fits"),
        ("set_up: {within: 2}", 10, "'within' needs"),
        ("set_up: {of: C4}", 10, "'of' goes with"),
        ("set_up: {terrain: wood}", 10, "did you mean 'woods'"),
        ("set_up: {buildings: C4}", 10, "no building in C4"),
        ("set_up: {hexes: C4, C5}", 10, "square brackets"),
        ("enter: C4", 14, "edge of the map"),
        ("side: germans", 16, "did you mean 'german'"),
        ("control: {buildings: C4}", 17, "no building in C4"),
        ("control: {hexes: C4, at_least: 2}", 17, "only 1"),
        ("control: {hexes: {rows: A-P}}", 17, "at most 100 objectives"),
        ("control: {at_least: 1}", 17, "needs 'hexes' or 'buildings'"),
        ((17, "exit: {points: 2, by: C4}"), 17, "edge of the map"),
        ((17, "needs: any"), 15, "victory needs one of"),
        ((17, "losses_at_most: 3\n  when: immediately"), 15, "before it began"),
        ("rules: [no-double-tim]", 18, "did you mean 'no-double-time'"),
        ("rules: {no-double-time: maybe}", 18, "takes yes or no"),
        ("rules: {low-visibility: 9}", 18, "from 1 to 3"),
        ((18, "terrain: {C4: lava}"), 18, "unknown terrain 'lava'"),
        ((18, "format: 2"), 18, "newer Sangar"),
        ((18, "guide: {side: german, lessons: [{step: prep, title: A, text: B}]}"), 18, "unknown step"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_cause(change, line, cause):
    with pytest.raises(InputError) as error:
        read(change)
    assert (error.value.file, error.value.line) == ("test.yaml", line)
    assert cause in error.value.cause


def is_accepted_after_a_slip(seed):
    chance = Random(seed)
    pieces = re.findall(r"[\w+-]+|\s+|.", scenario("crowded").text)
    words = [index for index, piece in enumerate(pieces) if piece.strip()][20:]
    pieces[chance.choice(words)] = chance.choice(["", "0", "[]", "{}", "null", "[a]", pieces[chance.choice(words)]])
    try:
        slipped = registry.scenario_from_text("".join(pieces), "test.yaml")
    except InputError as error:
        assert error.line and error.file == "test.yaml"
        return False
    assert next(moments(registry.new_game(slipped, "1"), 1), None) or slipped.victory.immediate
    return True


def test_a_file_with_any_one_word_changed_either_loads_or_names_a_line():
    assert {is_accepted_after_a_slip(seed) for seed in range(100)} == {True, False}


def test_the_manuals_example_plays_to_its_end():
    game = registry.new_game(registry.scenario_from_text(re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1], "x"), "1")
    assert list(moments(game, 1))
    assert game.state.result


def test_the_manual_describes_every_key_and_special_rule():
    forms = [
        kind
        for each in (area_forms, scenario_forms, victory_forms)
        for name, kind in vars(each).items()
        if name.endswith("Form")
    ]
    keys = {field.alias or name for form in forms for name, field in form.model_fields.items()}
    keys |= {module.name for module in registry.RULEBOOK.modules if not module.standing}
    pages = MANUAL + "".join((DOCS / name).read_text("utf-8") for name in ("victory.md", "special-rules.md"))
    assert {key for key in keys if f"`{key}`" not in pages} == set()
