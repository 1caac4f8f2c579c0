"""A new game of either kind, from a scenario and the choices made for it."""

from ninja import Field, Schema

from sangar import registry
from sangar.core.codec import Data
from sangar.core.dice import new_seed
from sangar.core.errors import InputError, unknown
from sangar.core.match import HUMAN, AnyMatch, check_players
from sangar.core.record import Record
from sangar.core.yamlfiles import Document, parse_document
from sangar.gazala import game as gazala
from sangar.gazala import match as gazala_match
from sangar.gazala import scenario_file as gazala_file
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.game import Options
from sangar.tactical.scenario import Scenario
from sangar.tactical.shipped import shipped_scenarios
from sangar.web.table.gazala.briefing import card as gazala_card
from sangar.web.table.presenting.briefing import card


class NewGame(Schema):
    scenario: str = ""
    """The id of a shipped scenario."""
    text: str = ""
    """Or else a scenario file."""
    players: dict[str, str] = Field(default={})
    """For each side, `human` or the name of a computer player. A solitaire mission needs none."""
    free_los: bool = True
    fog: bool = True
    """In Gazala."""
    typed_dice: bool = False
    advice: bool = False
    """Online, the computer may advise a player, and play for him."""
    balance: str = ""
    """The side whose balance is in play."""


def _seats(scenario: Scenario, asked: dict[str, str]) -> dict[str, str]:
    """In a solitaire mission the person has the first side, and the ENEMY the second."""
    if not scenario.opponent:
        return asked
    friendly, enemy = scenario.sides
    if asked.get(enemy) == HUMAN or asked.get(friendly, HUMAN) != HUMAN:
        raise InputError(f"in this solitaire mission you play {friendly}, and the ENEMY plays itself")
    return dict(zip(scenario.sides, registry.players_for(scenario, [HUMAN]), strict=True))


def shipped(id: str) -> Document:
    documents = {name: each.document for name, each in shipped_scenarios().items()}
    documents |= {name: each.document for name, each in gazala_file.shipped_scenarios().items()}
    if id not in documents:
        raise unknown("scenario", id, documents)
    return documents[id]


def _rolling(order: NewGame, players: dict[str, str]) -> tuple[str, ...]:
    """The sides that roll real dice."""
    return tuple(side for side, player in players.items() if player == HUMAN and order.typed_dice)


def _tactical_match(document: Document, order: NewGame) -> Match:
    scenario = registry.with_balance(registry.scenario_from_text(document.text, document.file), order.balance)
    players = _seats(scenario, order.players)
    check_players(players, tuple(scenario.sides))
    game = registry.new_game(scenario, options=Options(order.free_los, _rolling(order, players), advice=order.advice))
    return Match(Record.begin(game), Seating({side: Chair(players[side]) for side in scenario.sides}), registry.player)


def _gazala_match(document: Document, order: NewGame) -> gazala_match.GazalaMatch:
    options = gazala.Options(order.fog, _rolling(order, order.players), advice=order.advice)
    game = gazala.GazalaGame(gazala_file.read_scenario(document), new_seed(), options)
    seating = gazala_match.Seating({side: gazala_match.Chair(player) for side, player in order.players.items()})
    return gazala_match.GazalaMatch(Record.begin(game), seating)


def card_of(document: Document) -> Data:
    if gazala_file.is_gazala(document):
        return gazala_card(gazala_file.read_scenario(document))
    opponents = sorted(registry.OPPONENTS, key=lambda name: name != registry.DEFAULT_OPPONENT)
    return card(registry.scenario_from_text(document.text, document.file)) | {"opponents": opponents}


def document_of(order: NewGame) -> Document:
    return parse_document(order.text, "the scenario") if order.text else shipped(order.scenario)


def new_match(order: NewGame) -> AnyMatch:
    document = document_of(order)
    return (_gazala_match if gazala_file.is_gazala(document) else _tactical_match)(document, order)
