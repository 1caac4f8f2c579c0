"""What the page is told as it opens a game: the map and the scenario card."""

from collections import Counter
from collections.abc import Iterable
from math import isinf
from statistics import fmean

from sangar.boards import additions
from sangar.boards.facts import Barrier, Depression, Depth, Landform, Terrain
from sangar.core.codec import Data
from sangar.core.explain import number
from sangar.players.match import STOPS
from sangar.tactical import catalog, counter_values
from sangar.tactical.annalist import arrival_dr
from sangar.tactical.arcs import ARCS
from sangar.tactical.elements.winds import Winds
from sangar.tactical.fortifications.allotments import described
from sangar.tactical.fortifications.works import Work
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.wave_kinds import INFANTRY_WAVES
from sangar.tactical.infantry.wave_launch import Waves
from sangar.tactical.markers import MarkerKind
from sangar.tactical.roster import serves
from sangar.tactical.scenario import Force, Scenario
from sangar.tactical.state import Phase
from sangar.tactical.status import INFANTRY_ONLY, LEARNT, STATUSES, VEHICLES_ONLY
from sangar.web.table.presenting import hardware
from sangar.web.table.presenting.field import field, shown_map
from sangar.web.table.presenting.mission import first_approach, mission_card

_MONTHS = "January February March April May June July August September October November December"
_TERRAIN_WORDS = {
    "terrain": sorted([*Terrain, additions.RIVER]),
    "feature": [
        additions.TWO_STOREY,
        additions.FACTORY,
        *Depression,
        *(f"{Depression.STREAM}, {word}" for word in (Depth.DRY, Depth.DEEP, Depth.FLOODED, additions.FORD)),
        Depth.SHALLOW,
        *Landform,
    ],
    "height": [f"level-{level}" for level in range(5)],
    "hexside": [*Barrier, additions.TRACK, Terrain.OPEN],
}


def date(year: int, month: int) -> str:
    return f"{_MONTHS.split()[month - 1]} {year}"


def _force(force: Force) -> Data:
    names = ["captured " * each.prize + each.type.name for each in force.counters] + [
        weapon.name for each in force.counters for weapon in each.weapons
    ]
    names += [f"{each.commander.name} armor leader" for each in force.counters if each.commander]
    units = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())
    shared = [word for word in force.counters[0].statuses if all(word in each.statuses for each in force.counters)]
    remarks = [word.replace("-", " ") for word in shared if word not in LEARNT]
    remarks += [f"enters from turn {force.turn}"] if force.entry else []
    remarks += [f"on a dr {arrival_dr(force)}"] if force.roll else []
    remarks += ["concealed in any terrain"] if force.concealed_anywhere else []
    remarks += ["entrenched"] if force.entrenched else []
    remarks += [f"MMC set up at least {force.apart} hex{'es' * (force.apart > 1)} apart"] if force.apart else []
    remarks += ["sets up out of the enemy's LOS"] if force.out_of_sight else []
    remarks += [f"{'all' if isinf(force.hidden) else number(force.hidden)} may set up hidden"] if force.hidden else []
    return {"name": force.name, "units": units, "arrives": ", ".join(remarks)}


def _fortifications(scenario: Scenario, side: str) -> list[Data]:
    """How many there are is no secret, but where they are is."""
    fixed = Counter(work.plain_name for work in scenario.works if work.side == side)
    lots = [lot for lot in scenario.allotments if lot.side == side]
    names = [f"{count} × {name}" + " in place" * bool(lots) for name, count in fixed.items()]
    names += [described(lot, lot.amount) for lot in lots]
    return [{"name": "Fortifications", "units": ", ".join(names), "arrives": ""}] if names else []


def _equipment(scenario: Scenario, side: str) -> list[Data]:
    """Each kind of vehicle and Gun in its order of battle."""
    counters = [each for force in scenario.forces if force.side == side for each in force.counters]
    vehicles = {each.type.name: each.type for each in counters if each.type.chassis}
    guns = {type.name: type for each in counters for type in each.weapons if type.carriage}
    return [
        *({"vehicle": hardware.vehicle_looks(type), **_entry(type)} for type in vehicles.values()),
        *({"gun": hardware.weapon_looks(type), **_entry(type)} for type in guns.values()),
    ]


def _entry(type: catalog.Equipment) -> Data:
    return {"name": type.name, "values": counter_values.values(type), "note": counter_values.note_of(type)}


def _victory(scenario: Scenario) -> str:
    return "The higher score wins, and a tie is the ENEMY's" if scenario.opponent else scenario.victory_heading


def _conditions(scenario: Scenario) -> list[Data]:
    """What goes under that heading, for a card that no game stands behind."""
    lines = scenario.victory.standings(scenario.name_of, None) if scenario.victory and not scenario.opponent else ()
    return [{"text": line.text, "depth": line.depth} for line in lines]


def _on_offer(scenario: Scenario, side: str) -> list[catalog.Equipment]:
    """What an override can give a side."""
    army = scenario.sides[side].nationality.id
    if not scenario.mechanized:
        light = [type for type in catalog.weapon_types(army) if not (type.ordnance or type.contact)]
        return [*catalog.unit_types(army), *light, *(type for type in scenario.counters if serves(type, army))]
    own = [type for type in scenario.counters if serves(type, army)]
    return [
        *catalog.unit_types(army),
        *catalog.weapon_types(army),
        *own,
        *catalog.vehicle_types(army),
        *catalog.gun_types(army),
    ]


def card(scenario: Scenario) -> Data:
    return {
        "title": scenario.title,
        "date": date(scenario.year, scenario.map.month),
        "briefing": scenario.briefing,
        "turns": scenario.turns,
        "pupil": scenario.pupil,
        "victory": _victory(scenario),
        "conditions": _conditions(scenario),
        "text_rules": [rule.text for rule in scenario.text_rules],
        "balance": scenario.balance,
        "mission": mission_card(scenario),
        "special_rules": list(filter(None, (module.describe() for module in scenario.modules))),
        "sides": [
            {
                "id": side.id,
                "name": side.name,
                "colour": side.nationality.colour,
                "orders": side.orders,
                "balance": side.balance,
                "forces": [
                    *(_force(force) for force in scenario.forces if force.side == side.id and force.counters),
                    *_fortifications(scenario, side.id),
                ],
                "equipment": _equipment(scenario, side.id),
                "unit_types": [
                    type.name for type in _on_offer(scenario, side.id) if isinstance(type, catalog.UnitType)
                ],
                "weapon_types": [
                    type.name for type in _on_offer(scenario, side.id) if not isinstance(type, catalog.UnitType)
                ],
            }
            for side in scenario.sides.values()
        ],
    }


def _focus(game: TacticalGame) -> tuple[float, ...]:
    """The middle of the action, for a map too large to show whole."""
    if approach := first_approach(game.scenario, game.map):
        return _middle(map(game.map.centre, approach))
    areas = [[hex for each in game.scenario.objectives for hex in each.hexes]]
    for force in game.scenario.forces:
        areas.append([place.hex for place in (*force.area, *(each.at for each in force.counters)) if place])
    middles = [_middle(map(game.map.centre, area)) for area in areas if area]
    return _middle(middles) if middles else (game.map.width / 2, game.map.height / 2)


def _middle(points: Iterable[tuple[float, ...]]) -> tuple[float, ...]:
    return tuple(fmean(axis) for axis in zip(*points, strict=True))


def _implied_rules(game: TacticalGame) -> list[str]:
    """Those that the forces or the map bring with them. The wind, which always blows, is in the heading."""
    unnamed = [each for each in game.modules if not each.standing and each not in game.scenario.modules]
    traits = {trait for force in game.scenario.forces for each in force.counters for trait in each.type.traits}
    if any(kind.name in traits for kind in INFANTRY_WAVES):
        unnamed.append(Waves())
    return [each.describe() for each in unnamed if not isinstance(each, Winds)]


def _statuses(scenario: Scenario) -> list[str]:
    """Without the training that nobody has had."""
    given = {word for force in scenario.forces for counter in force.counters for word in counter.statuses}
    return [word for word in STATUSES if word in given or word not in LEARNT]


def _unused(scenario: Scenario) -> tuple[str, ...]:
    """The statuses that mean nothing in a game of Infantry alone."""
    return () if scenario.mechanized else ("ce", "dazed", "inexperienced", "emplaced", "limbered", "bounding-fire")


def briefing(game: TacticalGame, picture: str) -> Data:
    scenario, map = game.scenario, game.map
    return {
        **card(scenario),
        "implied_rules": _implied_rules(game),
        "map": field(shown_map(game), picture),
        "terrain_words": _TERRAIN_WORDS,
        "marker_kinds": [kind for kind in MarkerKind if not kind.startswith(("drifting", "vehicle"))],
        "fortification_kinds": list(Work),
        "objectives": [each._asdict() for each in scenario.objectives],
        "focus": _focus(game),
        "marked": scenario.victory.marked if scenario.victory and not scenario.opponent else (),
        "phases": [
            {"id": phase, "name": phase.heading.removesuffix(" Phase"), "stop": STOPS.get(phase)} for phase in Phase
        ],
        "statuses": {
            "infantry": [word for word in _statuses(scenario) if word not in (*VEHICLES_ONLY, *_unused(scenario))],
            "vehicle": [word for word in _statuses(scenario) if word not in INFANTRY_ONLY],
        },
        "mechanized": scenario.mechanized,
        "facings": ARCS,
        "free_los": game.options.free_los,
        "overrides": game.options.overrides,
        "warnings": map.warnings,
    }
