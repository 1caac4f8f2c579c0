"""What lies on the map, as one side knows it. Hexes go by their numbers."""

from collections import Counter
from functools import lru_cache

from sangar.core.codec import Data
from sangar.core.explain import number
from sangar.gazala import snapshots, weather
from sangar.gazala.command import in_command
from sangar.gazala.dates import date_of
from sangar.gazala.forces import AXIS, EMPIRE, Arm
from sangar.gazala.game import GazalaGame
from sangar.gazala.ground import Ground
from sangar.gazala.logistics import pool_title
from sangar.gazala.movement import allowance
from sangar.gazala.state import Phase, Unit, Weather
from sangar.gazala.view import Contact, View, view_of
from sangar.web.table.gazala.geometry import along


def position(game: GazalaGame, view: View) -> Data:
    scenario = game.scenario
    return {
        "date": date_of(view.day),
        "day": view.day - scenario.first_day + 1,
        "days": scenario.last_day - scenario.first_day + 1,
        "phase": view.phase,
        "segment": view.segment.heading.removesuffix(" Segment"),
        "weather": view.weather,
        "conditions": _conditions(view),
        "stacks": [_stack(game, view, stack) for stack in view.stacks],
        "off_map": [_unit(game, view, unit) | {"fate": _fate(unit)} for unit in view.off_map],
        "works": _works(game.ground),
        "fallen": list(view.fallen),
        "barred": sorted(game.out_of_bounds(view.side or EMPIRE) & game.battlefield.terrain.keys()),
        "wrecks": sorted(Counter(wreck.hex for wreck in view.wrecks).items()),
        "strikes": [(each.target, "Barrage" if each.guns else "Airstrike") for each in view.strikes],
        "goals": [goal._asdict() for goal in view.goals],
        "losses": {side: losses._asdict() for side, losses in view.losses.items()},
        "account": _account(game, view),
        "terrain": "",
    }


def past(game: GazalaGame, side: str | None, snapshot: Data) -> Data:
    """As the side knew it, until the game is over."""
    state = snapshots.load(game.battlefield, snapshot)
    for unit in state.units.values() if game.state.result else ():
        unit.seen = True
    then = GazalaGame(game.scenario, game.dice.seed, game.options, state)
    return position(then, view_of(then, side))


def _conditions(view: View) -> list[str]:
    if view.phase is Phase.COMMAND:
        return []
    sky = view.weather[0].upper() + view.weather[1:]
    found = [] if view.weather is Weather.CLEAR else [f"{sky}: {weather.EFFECTS[view.weather]}"]
    return found + ["Night: no air, barrage, reconnaissance or fire into the next hex"] * (view.phase is Phase.NIGHT)


@lru_cache(maxsize=8)
def _works(ground: Ground) -> Data:
    return {
        "mines": along(ground.mines[EMPIRE]),
        "gates": along(ground.mines[AXIS] - ground.mines[EMPIRE]),
        "gaps": along(ground.gaps),
        "boxes": sorted(ground.boxes),
        "hexsides": sorted((a, b, (a, b) in ground.gaps) for a, b in ground.laid if a < b),
    }


def _stack(game: GazalaGame, view: View, stack: Contact) -> Data:
    """The unit that stands for it comes first."""
    units = sorted(stack.units, key=lambda unit: (not unit.type.tank, not unit.type.attacks, -unit.type.af * unit.sp))
    return {
        "side": stack.side,
        "hex": stack.hex,
        "units": [_unit(game, view, unit) for unit in units],
        "strength": sum(unit.sp for unit in units if unit.type.arm is not Arm.HQ),
        "unknown": stack.unknown,
        "zoc": stack.zoc,
        "attacking": view.assaults.get(stack.hex) == stack.side,
    }


def _unit(game: GazalaGame, view: View, unit: Unit) -> Data:
    own = unit.side == view.side
    states = {
        "isolated": unit.isolated,
        "out of supply": unit.unsupplied and not unit.isolated,
        "out of command": own and unit.hex and not in_command(game, unit),
        "shaken": unit.shaken,
        "lifting mines": unit.breaching,
        "barraging": unit.barraging,
        "active": unit.active,
        "has moved": unit.moved,
        "has attacked": unit.fought,
    }
    return {
        "id": unit.id,
        "name": unit.name,
        "type": unit.type.id,
        "formation": unit.counter.formation,
        "sp": unit.sp,
        "full": unit.counter.full,
        "mp": number(allowance(game, unit)),
        "leader": next((leader for leader, hq in view.leaders.items() if hq == unit.id), ""),
        "states": [state for state, holds in states.items() if holds],
    }


def _fate(unit: Unit) -> str:
    return f"due on {date_of(unit.due)}" if unit.due else "surrendered" if unit.surrendered else "destroyed"


def _account(game: GazalaGame, view: View) -> Data | None:
    if (account := view.account) is None:
        return None
    return {
        "command_points": account.command_points,
        "air": (account.morning_air, account.afternoon_air) if game.scenario.air else None,
        "reserve": [f"{sp} SP of {pool_title(pool)}" for pool, sp in sorted(account.reserve.items())],
    }
