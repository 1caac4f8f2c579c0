"""Activation Checks (S5), and long-range activation (19.7)."""

from collections.abc import Sequence

from sangar.boards.facts import Terrain
from sangar.core.explain import Figure, Term, total
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Procedure
from sangar.solitaire.mission import Mission, mission_of
from sangar.solitaire.play_tables import ACTIVATION
from sangar.solitaire.settings import Attitude
from sangar.solitaire.state import mission_state, suspects
from sangar.solitaire.suspects.counters import remove_suspect
from sangar.solitaire.suspects.generation import beside_a_vpo, generate, mount_up
from sangar.solitaire.suspects.triggers import long_range, provoking, range_between, signed, trigger_of, watches
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import Unit, ids

RULE = "S5"
_NEAR = 2


def check(
    game: TacticalGame, suspect: Unit, why: str, drm: Sequence[Term] = (), cause: Unit | None = None
) -> Procedure[list[Unit]]:
    """One S? becomes real or is removed. Returns what has appeared."""
    return (yield from check_all(game, [suspect], why, drm, cause))


def check_all(
    game: TacticalGame, stack: Sequence[Unit], why: str, drm: Sequence[Term] = (), cause: Unit | None = None
) -> Procedure[list[Unit]]:
    """The S? of one Location, one after another. `cause` is the FRIENDLY unit that they have seen, if any."""
    mission, raised = mission_of(game.scenario), list[Unit]()
    for suspect in stack:
        assert suspect.location
        needed = mission.settings.ac + mission_state(game.state).ac_change
        terms, where = (*modifiers(game, mission, suspect), *drm), game.map.name(suspect.location)
        die = yield from game.roll_die(mission.enemy, f"Activation Check in {where}")
        real = die + total(terms) <= needed
        net = f", at {signed(int(total(terms)))}" if total(terms) else ""
        game.log(
            "suspect",
            f"The S? in {where} checks against AC# {needed}{net}: {why}",
            side=mission.enemy,
            place=suspect.location,
            dice=(die,),
            outcome="Real" if real else "Nothing there",
            figures=(Figure(f"drm ({mission.tables.label(ACTIVATION, 'drm')})", terms, signed=True),) if terms else (),
            rule=RULE,
            facts={"real": real},
        )
        raised += yield from _resolve(game, mission, suspect, real, cause)
    yield from mount_up(game, mission, raised)
    return raised


def _resolve(
    game: TacticalGame, mission: Mission, suspect: Unit, real: bool, cause: Unit | None
) -> Procedure[list[Unit]]:
    mission_state(game.state).resolved += 1
    if real:
        return (yield from generate(game, mission, suspect, cause))
    remove_suspect(game, suspect)
    return []


def modifiers(game: TacticalGame, mission: Mission, suspect: Unit) -> tuple[Term, ...]:
    place, values = suspect.location, mission.tables.activation.drm
    assert place
    facts, holding = game.map.hexes[place.hex], mission_state(game.state).suspects[suspect.id] is Attitude.HOLD
    terms = (
        Term(values.vpo * beside_a_vpo(game, mission, place), "in or ADJACENT to a VPO", RULE),
        Term(values.unmanned_vpo * (holding and _unmanned_vpo(game, mission, place)), "a VPO with no garrison", RULE),
        Term(values.stone_building * (facts.terrain is Terrain.STONE_BUILDING), "stone building", RULE),
        Term(values.per_level * max(0, game.map.storey(place)), "upper level", RULE),
        Term(values.enemy_near * _supported(game, mission, place), "an activated ENEMY unit is near", RULE),
        Term(values.village * (holding and place.hex in mission.village), "village board", RULE),
        Term(values.city * (holding and place.hex in mission.city), "city board", RULE),
    )
    return tuple(term for term in terms if term.value)


def _unmanned_vpo(game: TacticalGame, mission: Mission, place: Location) -> bool:
    """House: so that a mission with few S? is seldom a walk over empty ground."""
    garrison = (unit.location.hex for unit in game.state.on_map(mission.enemy) if unit.real and unit.location)
    return place.hex in mission.vpos and place.hex not in garrison


def _supported(game: TacticalGame, mission: Mission, place: Location) -> bool:
    building = game.map.hexes[place.hex].building
    hexes = [unit.location.hex for unit in game.state.on_map(mission.enemy) if unit.real and unit.location]
    return any(
        distance(hex, place.hex) <= _NEAR or (building is not None and game.map.hexes[hex].building == building)
        for hex in hexes
    )


def stacks(units: Sequence[Unit]) -> list[list[Unit]]:
    """Those that see alike, since they share a Location and any bank."""
    found: dict[tuple[Location | None, int | None], list[Unit]] = {}
    for unit in units:
        found.setdefault((unit.location, unit.crest), []).append(unit)
    return list(found.values())


def provoke(game: TacticalGame, mission: Mission, units: Sequence[Unit], pace: Pace | None = None) -> Procedure[None]:
    """Every S? that one of these FRIENDLY units gives cause takes its check, the nearest first."""
    if not (units := provoking(units)):
        return
    triggered = [
        (range_between(stack[0], trigger.unit), stack, trigger)
        for stack in stacks(suspects(game.state))
        if (trigger := trigger_of(game, mission, stack[0], units, pace))
    ]
    for _, stack, trigger in sorted(triggered, key=lambda each: each[0]):
        yield from check_all(game, stack, trigger.why, cause=trigger.unit)


def glimpse(game: TacticalGame, mission: Mission, units: Sequence[Unit], pace: Pace) -> Procedure[None]:
    """Once in its Movement Phase, a stack may be noticed by the nearest S? that sees it from afar."""
    part, units = mission_state(game.state), provoking(units)
    if all(unit.id in part.glimpsed for unit in units):
        return
    mover, limit = units[0], long_range(mission).range
    near = [suspect for suspect in suspects(game.state) if range_between(suspect, mover) <= limit]
    for suspect in sorted(near, key=lambda each: range_between(each, mover)):
        if watches(game, suspect, mover, pace):
            part.glimpsed += ids(units)
            yield from mount_up(game, mission, (yield from roll_long_range(game, mission, suspect, mover)))
            return


def roll_long_range(game: TacticalGame, mission: Mission, suspect: Unit, cause: Unit) -> Procedure[list[Unit]]:
    """19.7: on a low DR it is real without a check. Otherwise it stays as it is."""
    assert suspect.location
    needed, where = long_range(mission).roll, game.map.name(suspect.location)
    roll = yield from game.roll(mission.enemy, f"Long-range activation in {where}")
    real = roll.original <= needed
    game.log(
        "suspect" if real else "long-range",
        f"The S? in {where} is {range_between(suspect, cause)} hexes from {cause.label}, "
        f"and activates at long range on {needed} or less",
        side=mission.enemy,
        place=suspect.location,
        dice=roll[:2],
        outcome="Real" if real else "Lies low",
        rule="19.7" if mission.settings.desert else "S5.32",
        facts={"real": real},
    )
    return (yield from _resolve(game, mission, suspect, True, cause)) if real else []
