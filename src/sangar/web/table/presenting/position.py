"""The counters on the table, and the score."""

from sangar.core.codec import Data
from sangar.tactical import snapshots
from sangar.tactical.catalog import INEXPERIENCED
from sangar.tactical.fortifications.discovery import without_roadblocks
from sangar.tactical.fortifications.works import works
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.markers import SMOKE, Marker, MarkerKind
from sangar.tactical.module import Module, Token
from sangar.tactical.proficiency import OBSERVER, WEAPON_TEAM, squad_has
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import State
from sangar.tactical.status import LEARNT, statuses
from sangar.tactical.units import Unit
from sangar.tactical.victory import casualty_points
from sangar.tactical.view import as_known
from sangar.web.table.presenting import hardware
from sangar.web.table.presenting.darkness import darkness
from sangar.web.table.presenting.field import terrain_key
from sangar.web.table.presenting.mission import as_suspects

QUALITIES = {"elite": "E", "1st-line": "1", "2nd-line": "2", "green": "G", "conscript": "C"}
_UNTAGGED = (
    "concealed",
    "broken",
    "stealthy",
    "lax",
    "assault-engineer",
    "sapper",
    "commando",
    "winter-camouflage",
    "wp",
    "travelled",
    "stabilized",
    "porteed",
    *LEARNT,
)
"""Shown on the counter's face, or lasting all game."""
_OUTRANKED = {"skis": "on-skis", "motion": "reversing", "bogged": "mired", "shocked": "unconfirmed-kill"}
"""Each is left out where the other says more."""


def counter(game: TacticalGame, state: State, unit: Unit) -> Data:
    scenario = game.scenario
    type, words, place = unit.type, statuses(unit), unit.location or unit.hidden_at
    tags = ["hidden"] if unit.hidden_at else []
    tags += [word for word in words if word not in _UNTAGGED]
    tags = [tag for tag in tags if _OUTRANKED.get(tag) not in tags]
    tags += hardware.vehicle_tags(unit) if unit.vehicle else ["rider" if unit.rider else "aboard"] * bool(unit.aboard)
    tags = [tag for tag in tags if not (tag == "ce" and unit.aboard) and not (tag == "limbered" and unit.vehicle)]
    tags += ["hazard"] if unit.hazard else []
    tags += [mark for module in game.hooked[Module.marks] for mark in module.marks(game, state, unit)]
    party = "".join(module.party(state, unit) for module in game.hooked[Module.party])
    tags = [party.lower().replace(" ", "-") if party and tag == "cloaked" else tag for tag in tags]
    return {
        "id": unit.id,
        "party": party,
        "side": unit.side,
        "label": unit.label,
        "location": place,
        "force": "" if unit.force is None else scenario.forces[unit.force].name,
        "kind": type.kind,
        "colour": type.army.colour or scenario.sides[unit.side].nationality.colour,
        "type": type.name,
        "reduced": unit.has("reduced"),
        "smoke": type.smoke,
        "strength": f"{unit.firepower}-{unit.range}-{type.morale}"
        if unit.hero or unit.carbines
        else type.strength.removesuffix("r"),
        "letter": unit.letter,
        "quality": _corner(unit),
        "assault_fire": squad_has(unit, "assault-fire"),
        "spraying_fire": squad_has(unit, "spraying-fire"),
        "underlined_morale": unit.has("underlined-morale"),
        "morale": unit.morale,
        "broken": unit.broken,
        "concealed": unit.concealed,
        "level": place.level if place else 0,
        "statuses": words,
        "markers": tags,
        "mounted": unit.mounted,
        "prisoners": [each.type.strength for each in unit.prisoners],
        "weapons": [hardware.weapon(game, weapon) for weapon in unit.weapons],
        "vehicle": hardware.vehicle(game, state, unit) if unit.vehicle else None,
        "aboard": unit.aboard,
        "commander": unit.commander.strength if unit.commander and unit.commander is not INEXPERIENCED else "",
        "large": bool(unit.masked_gun),
        **as_suspects(scenario, state, unit),
    }


def _corner(unit: Unit) -> str:
    """What is printed in the corner of its counter."""
    if unit.has(WEAPON_TEAM) or unit.has(OBSERVER):
        return unit.type.variant
    return QUALITIES.get(unit.type.quality, "") if unit.multi_man else "COM" * unit.has("commissar")


def _marker(marker: Marker) -> Data:
    kind, at = marker
    hindrance = SMOKE[kind].hindrance if kind in SMOKE else int(kind is MarkerKind.WRECK)
    return {"kind": kind, "label": kind.label, "location": at, "hindrance": hindrance}


def _token(scenario: Scenario, token: Token) -> Data:
    return token._asdict() | {"colour": token.side and scenario.sides[token.side].nationality.colour}


def score(scenario: Scenario, state: State) -> list[Data]:
    if lines := [line._asdict() for module in scenario.modules for line in module.scoreboard(state)]:
        return lines
    return [line._asdict() for line in scenario.victory.standings(scenario.name_of, state)] if scenario.victory else []


def position(game: TacticalGame, state: State, side: str | None = None) -> Data:
    """`state` is that side's view, unless the game is over."""
    scenario = game.scenario_in(state)
    shown = without_roadblocks(state, scenario.map)
    moving = [step for step in state.steps if isinstance(step, Moving)]
    return {
        "turn": state.turn,
        "phase": state.phase,
        "attacker": state.attacker,
        "units": [counter(game, state, unit) for unit in state.units.values()],
        "dropped": [{"location": place, "weapon": hardware.weapon(game, weapon)} for place, weapon in state.dropped],
        "residuals": [each._asdict() for each in state.residuals],
        "markers": [_marker(each) for each in state.markers],
        "tokens": [_token(scenario, each) for module in game.modules for each in module.tokens(state)],
        "fortifications": [
            {"kind": work.kind, "name": work.plain_name, "at": work.at, "facing": work.facing}
            for work in works(state).placed
        ],
        "conditions": [each for module in game.modules for each in module.conditions(state)],
        "darkness": darkness(game, state, side),
        "terrain": terrain_key(shown),
        "corrected": shown != scenario.map,
        "moving": [{"units": step.units, "at": step.pace.at, "corners": step.pace.corners} for step in moving],
        "control": state.control,
        "score": score(scenario, state),
        "sides": {
            name: {
                "sniper": each.sniper,
                "san": each.san,
                "elr": each.elr,
                "lost": casualty_points(state, name, scenario.scoring),
            }
            for name, each in state.sides.items()
        },
    }


def known_position(game: TacticalGame, view: State, side: str | None) -> Data:
    """With no side, a spectator's. He is shown no Control while the game goes on, and so no score."""
    shown = position(game, view, side)
    if side is None and game.state.result is None:
        shown["score"] = [line | {"progress": "", "met": False} for line in shown["score"]]
    return shown


def past(game: TacticalGame, side: str | None, snapshot: Data) -> Data:
    """As the side knew it, until the game is over."""
    state = snapshots.load(game, snapshot)
    return position(game, state) if game.state.result else known_position(game, as_known(state, side), side)
