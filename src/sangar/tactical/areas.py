"""The parts of a map that a scenario names."""

import re
from collections.abc import Callable, Sequence

from sangar.boards.facts import Terrain
from sangar.boards.lattice import LETTERS
from sangar.boards.map import Map
from sangar.core.errors import InputError, unknown
from sangar.core.hexes import Hex, distance
from sangar.tactical.scenario_forms import AreaForm

_LABEL = re.compile(r"([A-Z]+)(\d+)")


def area_hexes(map: Map, parts: Sequence[AreaForm]) -> tuple[Hex, ...]:
    """The hexes that are in any of the parts, in the map's order."""
    found: set[Hex] = set()
    for part in parts:
        tests = _tests(map, part)
        hexes = [hex for hex in map.hexes if all(test(hex) for test in tests)]
        if not tests or not hexes:
            raise InputError("this area holds no hex of the map")
        found.update(hexes)
    return tuple(hex for hex in map.hexes if hex in found)


def building_of(map: Map, hex: Hex) -> tuple[Hex, ...]:
    number = map.hexes[hex].building
    return () if number is None else map.buildings[number]


def _tests(map: Map, part: AreaForm) -> list[Callable[[Hex], bool]]:
    sets: list[set[Hex]] = []
    if part.hexes is not None:
        sets.append({map.hex(name) for name in part.hexes})
    if part.buildings is not None:
        if bare := [name for name in part.buildings if not building_of(map, map.hex(name))]:
            raise InputError(f"there is no building in {bare[0]}")
        sets.append({hex for name in part.buildings for hex in building_of(map, map.hex(name))})
    if part.board is not None:
        sets.append(set(map.board_hexes(part.board)))
    tests: list[Callable[[Hex], bool]] = [each.__contains__ for each in sets]
    if part.edge or part.of:
        if part.of and (part.edge or part.within is None):
            raise InputError("'of' goes with 'within', and not with 'edge'")
        centres = map.edge(part.edge) if part.edge else [map.hex(name) for name in part.of or ()]
        tests.append(lambda hex: any(distance(hex, centre) <= (part.within or 0) for centre in centres))
    elif part.within is not None:
        raise InputError("'within' needs 'of' or 'edge'")
    if part.rows is not None:
        rows = _span(part.rows.upper(), list(LETTERS), "rows", "A-P")
        tests.append(lambda hex: _printed(map, hex, part.board)[0] in rows)
    if part.numbers is not None:
        numbers = _span(part.numbers, [str(number) for number in range(11)], "numbers", "1-5")
        tests.append(lambda hex: _printed(map, hex, part.board)[1] in numbers)
    if part.terrain is not None:
        kinds = [kind for word in part.terrain for kind in _terrain(word)]
        tests.append(lambda hex: map.hexes[hex].terrain in kinds)
    return tests


def _printed(map: Map, hex: Hex, board: str | None) -> tuple[str, ...]:
    match = _LABEL.fullmatch(map.label(hex, board))
    return match.groups() if match else ("", "")


def _span(text: str, order: list[str], key: str, example: str) -> list[str]:
    ends = re.split(r"\s*[-–]\s*", text.strip())
    if len(ends) > 2 or any(end not in order for end in ends):
        raise InputError(f"{key} should be a span such as {example}, not {text[:40]!r}")
    indices = [order.index(end) for end in ends]
    return order[min(indices) : max(indices) + 1]


def _terrain(word: str) -> list[Terrain]:
    if word == "building":
        return [Terrain.WOODEN_BUILDING, Terrain.STONE_BUILDING]
    if word not in list(Terrain):
        raise unknown("terrain", word, ["building", *(str(kind) for kind in Terrain)])
    return [Terrain(word)]
