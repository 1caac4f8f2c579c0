"""The vehicles' columns of the terrain chart, applied to a map. Nothing here depends on who is where."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from sangar.boards.facts import Barrier, Depression, Depth, HexFacts, Landform, Terrain
from sangar.core.explain import Refusal, Term, total
from sangar.core.hexes import Location, opposite
from sangar.tactical.charts import chart
from sangar.tactical.ground import Ground
from sangar.tactical.hardware import Drive
from sangar.tactical.hooks.driving import Going, Hazard, Passage
from sangar.tactical.markers import MarkerKind
from sangar.tactical.places import FOOTBRIDGE, TerrainType, stream_depth
from sangar.tactical.units import Unit

_CHART = {row["terrain"]: row for row in chart("going")}
WOODS = (Terrain.WOODS, Terrain.LIGHT_JUNGLE, Terrain.DENSE_JUNGLE, Terrain.BAMBOO)
BUILDINGS = (Terrain.WOODEN_BUILDING, Terrain.STONE_BUILDING)
RUBBLE = (Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE)
HORSE_DRAWN = (Drive.WAGON, Drive.SLEDGE)
TRACKED = (Drive.TRACKED, Drive.HALF_TRACK)
_KINDS = {
    Drive.TRACKED: "A tracked vehicle",
    Drive.HALF_TRACK: "A half-track",
    Drive.ARMORED_CAR: "An armored car",
    Drive.TRUCK: "A vehicle with truck movement",
    Drive.WAGON: "A wagon",
    Drive.SLEDGE: "A sledge",
}
_BARRIER_RULES = {Barrier.BOCAGE: "B9.54", Barrier.CLIFF: "B11.4", Barrier.DUNE_CREST: "F7.511"}


class Running(NamedTuple):
    """All that the chart asks about a vehicle."""

    drive: Drive
    mp: int
    buttoned: bool
    """It is a BU AFV."""
    closed: bool
    """It is a closed-topped AFV."""
    tiny: bool
    """It is a tankette or a Carrier."""


def running(vehicle: Unit) -> Running:
    chassis, afv = vehicle.chassis, vehicle.afv
    buttoned = afv and not (vehicle.ce or vehicle.has("always-ce"))
    closed = afv and not vehicle.has("open-topped")
    return Running(chassis.drive, chassis.mp, buttoned, closed, chassis.shape in ("tankette", "carrier"))


def mp_unit(vehicle: Unit) -> str:
    """D12.1."""
    return "MF" if vehicle.chassis.drive in HORSE_DRAWN else "MP"


class Cell(NamedTuple):
    mp: float
    share: str
    """`all` or `half`, if it is that part of the allotment."""
    bog: bool
    terms: tuple[Term, ...]
    """For its Bog Check."""


@lru_cache(maxsize=1 << 10)
def cell(row: str, gear: Running, name: str, rule: str) -> Cell:
    """Raises `Refusal` where the chart forbids it."""
    cost, *bog = _CHART[row][Drive.WAGON if gear.drive is Drive.SLEDGE else gear.drive].split()
    if cost == "no":
        raise Refusal(f"{_KINDS[gear.drive]} cannot get through {name}.", rule)
    terms = (Term(int(drm), name, "D8.21"),) if (drm := _CHART[row]["bog_drm"]) else ()
    if cost in ("all", "half"):
        return Cell(gear.mp if cost == "all" else gear.mp / 2, cost, bool(bog), terms)
    return Cell(float(cost), "", bool(bog), terms)


def _row(ground: Ground, type: TerrainType, facts: HexFacts) -> str:
    if type.name in _CHART and type.name != type.terrain:
        return type.name
    if type.name == "bare field" and type.cost != "1":
        return Terrain.GRAIN
    return _open_row(ground, facts) if type.terrain is Terrain.OPEN else type.terrain


def _open_row(ground: Ground, facts: HexFacts) -> str:
    return "desert-open" if facts.level <= 0 and ground.desert else "open"


def has_road(ground: Ground, at: Location) -> bool:
    """B13.31: a vehicle in such a hex is taken to be on the road."""
    return any(ground.facts(at).roads) and (MarkerKind.RUBBLE, at) not in ground.markers


def confined(ground: Ground, at: Location) -> bool:
    """B3.42: a road on which an obstruction or a turn costs double."""
    facts = ground.facts(at)
    return facts.bridge or facts.elevated_road or facts.depression is Depression.SUNKEN_ROAD or facts.terrain in WOODS


@lru_cache(maxsize=64)
def _known(ground: Ground, gear: Running) -> dict[tuple[Passage, bool], Going | tuple[str, str]]:
    return {}


def charted(ground: Ground, gear: Running, passage: Passage, rough: bool = False) -> Going:
    """Before bypass and reverse multiply it. A `rough` road costs what Open Ground does. Raises `Refusal`."""
    known = _known(ground, gear)
    if (found := known.get((passage, rough))) is None:
        try:
            found = _price(ground, gear, passage, rough)
        except Refusal as refusal:
            found = (refusal.reason, refusal.rule)
        known[passage, rough] = found
    if isinstance(found, Going):
        return found
    raise Refusal(*found)


def _price(ground: Ground, gear: Running, passage: Passage, rough: bool) -> Going:
    origin, to, side = passage[:3]
    facts = ground.facts(to)
    left = ground.facts(origin) if origin and origin != to else None
    road = side is not None and passage.bypass is None and facts.roads[side] and has_road(ground, to)
    if left and side is not None:
        road = road and left.roads[opposite(side)]
    rise = facts.level - left.level if left else int(origin is None and facts.level > 0)
    if not road:
        _check_road_only(gear, facts, left, rise)
    if passage.bypass is not None:
        going = _bypass(ground, gear, to, passage.bypass)
    elif (
        road and not (passage.off_road and not confined(ground, to)) and not (passage.slowly and facts.terrain in WOODS)
    ):
        going = _road(ground, gear, facts, rough)
    else:
        going = _terrain(ground, gear, passage, rise)
    terms, hazards = list(going.terms), list(going.hazards)
    if side is not None:
        terms += ground.haze(origin, to)
    terms += _slope(gear, rise, road, total(terms))
    if left and origin and side is not None and not road:
        if (barrier := facts.barriers[side]) and barrier is not Barrier.ROWHOUSE:
            terms, hazards = _over(gear, passage, barrier, terms, hazards)
        hazards = [*_banks(ground, gear, origin, facts), *_verge(ground, passage, opposite(side)), *hazards]
        terms += _folds(left, facts, side)
    if abs(rise) > 1:
        steep = Term(1, "Abrupt Elevation Change", "D8.21")
        hazards = [hazard._replace(terms=(*hazard.terms, steep)) for hazard in hazards]
    track = side is not None and passage.bypass is None and facts.tracks[side] and not going.whole
    if track and (saved := min(1, total(terms) - 1)) > 0:
        terms.append(Term(-saved, "track", "F9.1"))
    return going._replace(terms=tuple(terms), hazards=tuple(hazards), track=track)


def _check_road_only(gear: Running, facts: HexFacts, left: HexFacts | None, rise: int) -> None:
    for each in filter(None, (facts, left)):
        if each.bridge:
            raise Refusal("A bridge is entered and left only by its road.", "B6.4")
        if each.depression is Depression.SUNKEN_ROAD:
            raise Refusal("A vehicle enters and leaves a sunken road only along it.", "B4.42")
        if each.elevated_road and gear.drive not in TRACKED:
            raise Refusal("Only a tracked vehicle can climb the bank of an elevated road.", "B5.42")
    if left and abs(rise + bool(facts.depression) - bool(left.depression)) > 1:
        raise Refusal("That slope is too steep for a vehicle, except by road.", "B10.52")


def _road(ground: Ground, gear: Running, facts: HexFacts, rough: bool) -> Going:
    if facts.terrain is Terrain.SHELLHOLES:
        return Going((Term(cell(facts.terrain, gear, "", "").mp, "shellholes in the road", "B3.43"),))
    if rough:
        return Going((Term(cell(_open_row(ground, facts), gear, "", "").mp, "road, as Open Ground", "B3.43"),))
    if gear.drive in HORSE_DRAWN or facts.terrain is Terrain.GRAVEYARD:
        return Going((Term(1, "road", "B3.4"),), road=True)
    return Going((Term(1, "road, buttoned up", "D2.16") if gear.buttoned else Term(0.5, "road", "B3.41"),), road=True)


def _bypass(ground: Ground, gear: Running, to: Location, side: int) -> Going:
    facts = ground.facts(to)
    skirted = facts.bypass[side]
    if skirted is None or facts.depression or to.level:
        raise Refusal("There is no room to bypass along that hexside.", "D2.3")
    if facts.terrain in RUBBLE or any(kind is MarkerKind.RUBBLE and at.hex == to.hex for kind, at in ground.markers):
        raise Refusal("A hex with rubble in it cannot be bypassed.", "D2.31")
    type = ground.types[skirted]
    found = cell(_row(ground, type, facts), gear, type.name, type.rule)
    if found.share:
        raise Refusal("There is no room to bypass along that hexside.", "D2.3")
    return Going((Term(found.mp, type.name, type.rule),))


def _terrain(ground: Ground, gear: Running, passage: Passage, rise: int) -> Going:
    to = passage.to
    type, facts = ground.at(to), ground.facts(to)
    if type is FOOTBRIDGE:
        raise Refusal("A vehicle cannot use a foot bridge.", "B6.44")
    row = _row(ground, type, facts)
    found = cell(row, gear, type.name, type.rule)
    if type.terrain in BUILDINGS and not (gear.closed and gear.buttoned):
        raise Refusal("Only a closed-topped AFV that is buttoned up can drive into a building.", "B23.41")
    if gear.tiny and type.terrain in (Terrain.DENSE_JUNGLE, Terrain.BAMBOO):
        raise Refusal(f"It is too light to get through {type.name}.", "G2.21")
    mp, share, drm = found.mp, found.share, found.terms
    if share == "half" and passage.slowly and type.terrain in WOODS:
        mp, share = gear.mp, "all"
    elif _within_a_factory(ground, passage):
        mp, share, drm = ceil(gear.mp / 4), "a quarter of", (Term(1, "inside a factory", "B23.742"),)
    elif share == "half":
        drm += (Term(int(_CHART[row]["crash_drm"]), f"entering {type.name} at half MP", "D8.21"),)
    if rise > 0 and type.terrain in WOODS:
        drm += (Term(1, "climbing into woods", "D8.21"),)
    terms = [Term(mp, f"{type.name}: {share} its MP" if share else type.name, type.rule)]
    whole = share == "all"
    if facts.landform and facts.landform.sandy:
        terms.append(Term(cell("sand", gear, "", "").mp, "sand", "F7.3"))
    if facts.depression:
        name = facts.depression.replace("-", " ")
        floor = cell("stream" if facts.depression is Depression.STREAM else "gully", gear, name, "B19.4")
        bed = Term(floor.mp, name, "B20.4" if facts.depression is Depression.STREAM else "B19.4")
        terms, whole = [bed] if floor.share and type.open else [*terms, bed], whole or bool(floor.share)
    return Going(tuple(terms), hazards=(Hazard(type.name, type.rule, drm),) if found.bog else (), whole=whole)


def _within_a_factory(ground: Ground, passage: Passage) -> bool:
    origin, to, side = passage[:3]
    facts = ground.facts(to)
    return bool(origin and side is not None and facts.factory and facts.joined[side] and ground.facts(origin).factory)


def _slope(gear: Running, rise: int, road: bool, so_far: float) -> list[Term]:
    horses = gear.drive in HORSE_DRAWN
    terms = []
    if rise > 0:
        climb = so_far if horses else 2 if road else 4
        terms.append(Term(climb, "uphill by road" if road else "uphill", "B10.4"))
    if abs(rise) > 1:
        each = (4 if rise > 0 else 2) / (2 if horses or road else 1)
        terms.append(Term((abs(rise) - 1) * each, "abrupt change of level", "B10.51"))
    return terms


def _over(
    gear: Running, passage: Passage, barrier: Barrier, terms: list[Term], hazards: list[Hazard]
) -> tuple[list[Term], list[Hazard]]:
    name, rule = barrier.replace("-", " "), _BARRIER_RULES.get(barrier, "B9.4")
    found = cell(barrier, gear, name if barrier is Barrier.BOCAGE else f"a {name}", rule)
    if barrier is Barrier.BOCAGE and passage.reverse:
        raise Refusal("Bocage cannot be crossed in reverse.", rule)
    risks = [Hazard(name, rule, leaving=True)] if found.bog else []
    return [*terms, Term(found.mp, name, rule)], risks + hazards


def _banks(ground: Ground, gear: Running, origin: Location, facts: HexFacts) -> list[Hazard]:
    """B20.46: climbing out of a stream, or for a truck out of a gully."""
    left = ground.facts(origin)
    if left.depression is None or facts.depression:
        return []
    if not cell("stream" if left.depression is Depression.STREAM else "gully", gear, "", "").bog:
        return []
    deep = (Term(1, "leaving a deep stream", "D8.21"),) if stream_depth(left) is Depth.DEEP else ()
    return [Hazard(f"the bank of the {left.depression}", "B20.46", deep, leaving=True)]


def _verge(ground: Ground, passage: Passage, side: int) -> list[Hazard]:
    """B13.421: leaving a road through the woods beside it, by that `side` of its hex."""
    assert passage.origin is not None
    left = ground.facts(passage.origin)
    if left.terrain not in WOODS or not has_road(ground, passage.origin) or passage.from_bypass or left.roads[side]:
        return []
    return [Hazard("the woods beside the road", "B13.421", leaving=True)]


def _folds(left: HexFacts, facts: HexFacts, side: int) -> list[Term]:
    if left.landform is Landform.DEIR and facts.lips[side]:
        return [Term(1, "lip of the deir", "F4.3")]
    order = (Landform.HILLOCK, Landform.SUMMIT)
    here, there = (order.index(each.landform) if each.landform in order else -1 for each in (left, facts))
    return [Term(1, "up the hillock", "F6.3")] if there > here and facts.level >= left.level else []


def charted_turn(ground: Ground, gear: Running, at: Location, across: int) -> Going:
    """D2.11, B13.41: one hexspine, which swings the nose `across` a hexside."""
    type, facts, road = ground.at(at), ground.facts(at), has_road(ground, at)
    terms = [Term(1, "one hexspine", "D2.11")]
    if road:
        if confined(ground, at) and not facts.roads[across]:
            terms.append(Term(1, "on a narrow road", "B3.42"))
        return Going(tuple(terms), road=True)
    if type.terrain in (*WOODS, *BUILDINGS, *RUBBLE):
        terms.append(Term(1, f"in {type.name}", "D2.11"))
    row = _CHART[_row(ground, type, facts)]
    bog = row[Drive.WAGON if gear.drive is Drive.SLEDGE else gear.drive].endswith("B")
    drm = (Term(int(row["bog_drm"]), type.name, "D8.21"),) if row["bog_drm"] else ()
    return Going(tuple(terms), hazards=(Hazard(f"turning in {type.name}", "D8.2", drm),) if bog else ())
