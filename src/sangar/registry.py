"""The games, modules and players that exist."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.dice import new_seed
from sangar.core.errors import InputError, unknown
from sangar.core.simple_players import Idle, RandomPlayer
from sangar.core.yamlfiles import parse_document, read_document, with_entry, word
from sangar.gazala.scenario_file import shipped_scenarios as gazala_scenarios
from sangar.players.greedy import Greedy
from sangar.players.simulation import TacticalPlayer
from sangar.players.standard import EASY, Standard
from sangar.solitaire.all_modules import MISSION_MODULES
from sangar.solitaire.enemy.player import Enemy
from sangar.tactical.all_modules import MODULES
from sangar.tactical.base_rules import BASE_RULES
from sangar.tactical.game import Options, TacticalGame
from sangar.tactical.scenario import Scenario
from sangar.tactical.scenario_file import read_scenario
from sangar.tactical.shipped import shipped_scenarios

RULEBOOK = replace(BASE_RULES, modules=(*MODULES, *MISSION_MODULES))
PLAYERS: dict[str, TacticalPlayer] = {
    "idle": Idle(),
    "random": RandomPlayer(),
    "easy": Standard(EASY),
    "greedy": Greedy(),
    "standard": Standard(),
    "enemy": Enemy(),
}
OPPONENTS = [name for name in PLAYERS if name != "enemy"]
"""Those that a person chooses among. A mission brings its own."""
DEFAULT_OPPONENT = "standard"


def player(name: str) -> TacticalPlayer:
    if (key := name.strip().lower()) not in PLAYERS:
        raise unknown("player", name, PLAYERS)
    return PLAYERS[key]


def players_for(scenario: Scenario, names: Sequence[str]) -> list[str]:
    """Who takes each side. A solitaire mission is given one name, since the ENEMY has the second seat."""
    names, opponent = [name.strip().lower() for name in names], scenario.opponent
    if opponent and (len(names) == 1 or names[1:] == [opponent]):
        return [names[0], opponent if opponent in PLAYERS else DEFAULT_OPPONENT]
    if opponent:
        raise InputError("a solitaire mission takes one player, as in: --players standard")
    if len(names) != 2:
        raise InputError("--players takes two names, as in: --players standard,random")
    return names


def load_scenario(id_or_file: str | Path) -> Scenario:
    """A shipped scenario by its id, or a scenario file."""
    if card := shipped_scenarios().get(str(id_or_file).lower()):
        return read_scenario(card.document, RULEBOOK)
    if str(id_or_file).lower() in gazala_scenarios() and not Path(id_or_file).is_file():
        raise InputError(f"{id_or_file} is a scenario of Gazala, not of ASL. The table and `sangar simulate` play it")
    path = Path(id_or_file)
    if not path.suffix and not path.exists():
        raise unknown("scenario", str(id_or_file), [*shipped_scenarios(), *gazala_scenarios()])
    return read_scenario(read_document(path), RULEBOOK)


def scenario_from_text(text: str, file: str) -> Scenario:
    return read_scenario(parse_document(text, file), RULEBOOK)


def with_balance(scenario: Scenario, side: str | None) -> Scenario:
    """With the balance of this side in play, or as it is if none is named. Its `text` records the choice."""
    if not side or word(side) == scenario.balance:
        return scenario
    if word(side) not in scenario.sides:
        raise unknown("side", side, scenario.sides)
    if not scenario.sides[word(side)].balance:
        raise InputError(f"the {word(side)} side has no balance in this scenario")
    text = with_entry(parse_document(scenario.text, scenario.id), "balance", word(side))
    return scenario_from_text(text, f"{scenario.id}.yaml")


def new_game(scenario: Scenario, seed: str | None = None, options: Options | None = None) -> TacticalGame:
    return TacticalGame(scenario, RULEBOOK, new_seed() if seed is None else seed, options or Options())


_remembered_scenario = lru_cache(maxsize=1)(scenario_from_text)


def game_from_text(text: str, seed: str) -> TacticalGame:
    """For many games of one scenario, which is read once."""
    return new_game(_remembered_scenario(text, "the scenario"), seed)


def game_from_setting(setting: Data) -> TacticalGame:
    """The game that a save belongs to, at its start."""
    if setting.get("game") != TacticalGame.kind:
        raise InputError(f"this Sangar cannot play a game of the kind {str(setting.get('game'))[:40]!r}")
    text, seed = (codec.load(str, setting.get(key)) for key in ("scenario", "seed"))
    options = codec.load(Options, setting.get("options"))
    return new_game(scenario_from_text(text, "the game's scenario"), seed, options)
