"""The counters on the table, and the score."""

from sangar.core.codec import Data
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.markers import SMOKE, Marker
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import State
from sangar.tactical.status import statuses
from sangar.tactical.units import Unit, Weapon
from sangar.tactical.victory import casualty_points
from sangar.web.table.presenting.field import terrain_key

_QUALITIES = {"elite": "E", "1st-line": "1", "2nd-line": "2", "green": "G", "conscript": "C"}


def _weapon(scenario: Scenario, weapon: Weapon) -> Data:
    type = weapon.type
    return {
        "id": weapon.id,
        "name": type.name,
        "colour": scenario.sides[weapon.side].nationality.colour,
        "firepower": type.firepower,
        "range": type.range,
        "rate_of_fire": type.rate_of_fire,
        "portage": type.portage,
        "malfunctioned": weapon.malfunctioned,
        "markers": [weapon.fired] if weapon.fired else [],
    }


def counter(scenario: Scenario, unit: Unit) -> Data:
    type, words = unit.type, statuses(unit)
    return {
        "id": unit.id,
        "side": unit.side,
        "label": unit.label,
        "location": unit.location,
        "force": "" if unit.force is None else scenario.forces[unit.force].name,
        "kind": type.kind,
        "colour": scenario.sides[unit.side].nationality.colour,
        "type": type.name,
        "strength": type.strength if not unit.hero else f"{type.firepower}-{unit.range}-{type.morale}",
        "letter": unit.letter,
        "quality": _QUALITIES.get(type.quality, "") if unit.multi_man else "",
        "assault_fire": unit.has("assault-fire"),
        "spraying_fire": unit.has("spraying-fire"),
        "underlined_morale": unit.has("underlined-morale"),
        "morale": unit.morale,
        "broken": unit.broken,
        "concealed": unit.concealed,
        "level": unit.location.level if unit.location else 0,
        "statuses": words,
        "markers": [word for word in words if word not in ("concealed", "broken", "stealthy", "lax")],
        "weapons": [_weapon(scenario, weapon) for weapon in unit.weapons],
    }


def _marker(marker: Marker) -> Data:
    kind, at = marker
    hindrance = SMOKE[kind].hindrance if kind in SMOKE else 1
    return {"kind": kind, "label": kind.label, "location": at, "hindrance": hindrance}


def score(scenario: Scenario, state: State) -> list[Data]:
    conditions = scenario.victory.conditions if scenario.victory else ()
    return [{"text": each.describe(), "progress": each.progress(state), "met": each.met(state)} for each in conditions]


def position(scenario: Scenario, state: State) -> Data:
    """`state` is a view's, unless the game is over."""
    moving = [step for step in state.steps if isinstance(step, Moving)]
    return {
        "turn": state.turn,
        "phase": state.phase,
        "attacker": state.attacker,
        "units": [counter(scenario, unit) for unit in state.units.values()],
        "dropped": [{"location": place, "weapon": _weapon(scenario, weapon)} for place, weapon in state.dropped],
        "residuals": [each._asdict() for each in state.residuals],
        "markers": [_marker(each) for each in state.markers],
        "terrain": terrain_key(state.map),
        "corrected": state.map != scenario.map,
        "moving": [{"units": step.units, "at": step.pace.at, "corners": step.pace.corners} for step in moving],
        "control": state.control,
        "score": score(scenario, state),
        "sides": {
            side: {"sniper": each.sniper, "san": each.san, "elr": each.elr, "lost": casualty_points(state, side)}
            for side, each in state.sides.items()
        },
    }
