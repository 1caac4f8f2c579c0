"""What stays the same through a game: its map and its scenario card."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from sangar.boards.facts import Barrier
from sangar.core.codec import Data
from sangar.core.hexes import Hex, Location
from sangar.tactical import catalog
from sangar.tactical.game import TacticalGame
from sangar.tactical.scenario import Force, Scenario
from sangar.tactical.state import Phase
from sangar.tactical.status import STATUSES
from sangar.tactical.victory import Clear, Exits

_MONTHS = "January February March April May June July August September October November December"


def date(year: int, month: int) -> str:
    return f"{_MONTHS.split()[month - 1]} {year}"


def _hex(game: TacticalGame, hex: Hex) -> Data:
    facts, terrain = game.map.hexes[hex], game.ground.at(Location(hex))
    words = [f"{terrain.name}, TEM +{terrain.tem}" if terrain.tem else terrain.name]
    words += [facts.depression.replace("-", " ")] if facts.depression else []
    words += ["bridge"] if facts.bridge else ["road"] if any(facts.roads) else []
    words += [f"level {facts.level}"] if facts.level else []
    words += [f"{facts.storeys + 1} floors" + (", stairs" if facts.stairway else "")] if facts.storeys else []
    words += [barrier for barrier in Barrier if barrier in facts.barriers]
    x, y = game.map.centre(hex)
    return {
        "hex": hex,
        "name": game.map.name(hex),
        "label": game.map.label(hex),
        "x": x,
        "y": y,
        "printed": game.map.has_printed_name(hex),
        "storeys": facts.storeys,
        "terrain": " · ".join(words),
    }


def _force(force: Force) -> Data:
    names = [each.type.name for each in force.counters] + [
        weapon.name for each in force.counters for weapon in each.weapons
    ]
    units = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())
    return {"name": force.name, "units": units, "arrives": f"enters from turn {force.turn}" if force.entry else ""}


def _victory(scenario: Scenario) -> str:
    if (victory := scenario.victory) is None:
        return ""
    which = "" if len(victory.conditions) == 1 else " all of these" if victory.needs_all else " any of these"
    when = "at any time" if victory.immediate else "at game end"
    return f"{scenario.sides[victory.side].name} victory needs{which}, {when}"


def card(scenario: Scenario) -> Data:
    return {
        "title": scenario.title,
        "date": date(scenario.year, scenario.map.month),
        "briefing": scenario.briefing,
        "turns": scenario.turns,
        "pupil": scenario.pupil,
        "victory": _victory(scenario),
        "special_rules": [module.describe() for module in scenario.modules],
        "sides": [
            {
                "id": side.id,
                "name": side.name,
                "colour": side.nationality.colour,
                "orders": side.orders,
                "forces": [_force(force) for force in scenario.forces if force.side == side.id],
                "unit_types": [type.name for type in catalog.unit_types(side.nationality.id)],
                "weapon_types": [type.name for type in catalog.weapon_types(side.nationality.id)],
            }
            for side in scenario.sides.values()
        ],
    }


def _focus(game: TacticalGame) -> tuple[float, ...]:
    """The middle of the action, for a map too large to show whole."""
    areas = [[hex for each in game.scenario.objectives for hex in each.hexes]]
    for force in game.scenario.forces:
        areas.append([place.hex for place in (*force.area, *(each.at for each in force.counters)) if place])
    middles = [_middle(map(game.map.centre, area)) for area in areas if area]
    return _middle(middles) if middles else (game.map.width / 2, game.map.height / 2)


def _middle(points: Iterable[tuple[float, ...]]) -> tuple[float, ...]:
    return tuple(fmean(axis) for axis in zip(*points, strict=True))


def briefing(game: TacticalGame, picture: str) -> Data:
    scenario, map = game.scenario, game.map
    conditions = scenario.victory.conditions if scenario.victory else ()
    return {
        **card(scenario),
        "map": {
            "width": map.width,
            "height": map.height,
            "picture": picture,
            "hexes": [_hex(game, hex) for hex in map.hexes],
        },
        "objectives": [each._asdict() for each in scenario.objectives],
        "focus": _focus(game),
        "marked": [hex for each in conditions if isinstance(each, Exits | Clear) for hex in each.hexes],
        "phases": [{"id": phase, "name": phase.heading.removesuffix(" Phase")} for phase in Phase],
        "statuses": STATUSES,
        "free_los": game.options.free_los,
        "overrides": game.options.overrides,
        "warnings": map.warnings,
    }
