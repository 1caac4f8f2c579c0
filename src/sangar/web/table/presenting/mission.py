"""What the page is told of a solitaire mission."""

from collections.abc import Sequence

from sangar.boards.map import Map
from sangar.core.codec import Data
from sangar.core.hexes import Hex, distance
from sangar.solitaire.briefing import about_the_enemy, explained
from sangar.solitaire.mission import is_mission, mission_of
from sangar.solitaire.settings import Attitude, Goal
from sangar.solitaire.state import is_suspect, mission_state
from sangar.solitaire.suspects.forecast import Forecast
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.game import TacticalGame
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import Phase, State
from sangar.tactical.step import Route
from sangar.tactical.units import Unit


def mission_card(scenario: Scenario) -> Data | None:
    if not is_mission(scenario):
        return None
    mission = mission_of(scenario)
    goal = mission.settings.goal
    return {
        "enemy": list(about_the_enemy(scenario)),
        "rules": list(explained(scenario)),
        "ends_from": mission.settings.ends_from,
        "edges": {
            mission.settings.friendly_edge: "Your edge" + " · the ENEMY scores by leaving here" * (goal is Goal.HOLD),
            mission.enemy_edge: "ENEMY edge" + " · you score by leaving here" * (goal is Goal.EXIT),
        },
    }


def first_approach(scenario: Scenario, map: Map) -> tuple[Hex, ...]:
    """In a mission that the player enters: the middlemost VPO, or else S?, and the hex of his edge before it."""
    if not (is_mission(scenario) and any(force.entry for force in scenario.forces)):
        return ()
    mission = mission_of(scenario)
    if not (goals := mission.vpos or [each.at.hex for each in mission.suspects]):
        return ()
    central = min(goals, key=lambda goal: sum(distance(goal, other) for other in goals))
    return central, min(mission.fbe(map), key=lambda hex: distance(hex, central))


def alarms(game: TacticalGame, units: Sequence[str], routes: Sequence[Route]) -> list[Data]:
    """What to add to each route: the Location of every S? that it would make check."""
    moving = game.state.phase in (Phase.MOVEMENT, Phase.ADVANCE)
    if not (routes and moving and game.options.free_los and is_mission(game.scenario)):
        return [{} for _ in routes]
    forecast = Forecast(game, game.state.living(units))
    return [{"wakes": sorted(each.location for each in forecast.woken_by(route) if each.location)} for route in routes]


def as_suspects(scenario: Scenario, state: State, unit: Unit) -> Data:
    """What to change in the counter of a "?" that stands for S?."""
    if unit.real or unit.masked_gun or not is_mission(scenario):
        return {}
    if is_suspect(state, unit):
        attitudes = [mission_state(state).suspects[unit.id]]
    elif unit.type is UNKNOWN:
        attitudes = [attitude for place, attitude in mission_state(state).shown if place == unit.location]
    else:
        return {}
    advancing, count = Attitude.ADVANCE in attitudes, len(attitudes)
    label = f"{f'{count} ' * (count > 1)}S? in {'Advance' if advancing else 'Hold'} attitude"
    return {"kind": "unknown", "suspects": count, "advancing": advancing, "label": label} if count else {}
