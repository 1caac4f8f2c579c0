"""Starting, importing, exporting and deleting games."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from ninja import Field, File, Router, Schema, Status, UploadedFile

from sangar import registry
from sangar.core import saves, yamlfiles
from sangar.core.codec import Data
from sangar.core.dice import new_seed
from sangar.core.errors import InputError, unknown
from sangar.core.match import HUMAN, AnyMatch, check_players
from sangar.core.record import Record
from sangar.core.textfiles import check_size, decode
from sangar.core.yamlfiles import Document, parse_document
from sangar.gazala import game as gazala
from sangar.gazala import match as gazala_match
from sangar.gazala import scenario_file as gazala_file
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.game import Options
from sangar.tactical.scenario import Scenario
from sangar.tactical.shipped import shipped_scenarios
from sangar.web.accounts.visitors import account_of
from sangar.web.boards.pictures import picture_response
from sangar.web.table import store
from sangar.web.table.gazala.briefing import card as gazala_card
from sangar.web.table.kinds import kind_of
from sangar.web.table.presenting.briefing import card
from sangar.web.table.presenting.field import field, map_by_key

router = Router()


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
    balance: str = ""
    """The side whose balance is in play."""


def _created(request: HttpRequest, match: AnyMatch) -> Status[Data]:
    id = store.create(match, account_of(request))
    return Status(201, {"id": id, "url": reverse("table", args=[id])})


def _seats(scenario: Scenario, asked: dict[str, str]) -> dict[str, str]:
    """In a solitaire mission the person has the first side, and the ENEMY the second."""
    if not scenario.opponent:
        return asked
    friendly, enemy = scenario.sides
    if asked.get(enemy) == HUMAN or asked.get(friendly, HUMAN) != HUMAN:
        raise InputError(f"in this solitaire mission you play {friendly}, and the ENEMY plays itself")
    return dict(zip(scenario.sides, registry.players_for(scenario, [HUMAN]), strict=True))


def _shipped(id: str) -> Document:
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
    game = registry.new_game(scenario, options=Options(order.free_los, _rolling(order, players)))
    return Match(Record.begin(game), Seating({side: Chair(players[side]) for side in scenario.sides}), registry.player)


def _gazala_match(document: Document, order: NewGame) -> gazala_match.GazalaMatch:
    options = gazala.Options(order.fog, _rolling(order, order.players))
    game = gazala.GazalaGame(gazala_file.read_scenario(document), new_seed(), options)
    seating = gazala_match.Seating({side: gazala_match.Chair(player) for side, player in order.players.items()})
    return gazala_match.GazalaMatch(Record.begin(game), seating)


def _card(document: Document) -> Data:
    if gazala_file.is_gazala(document):
        return gazala_card(gazala_file.read_scenario(document))
    opponents = sorted(registry.OPPONENTS, key=lambda name: name != registry.DEFAULT_OPPONENT)
    return card(registry.scenario_from_text(document.text, document.file)) | {"opponents": opponents}


@router.post("/games", response={201: dict})
def start(request: HttpRequest, order: NewGame) -> Status[Data]:
    document = parse_document(order.text, "the scenario") if order.text else _shipped(order.scenario)
    return _created(request, (_gazala_match if gazala_file.is_gazala(document) else _tactical_match)(document, order))


@router.post("/scenarios/read")
def read_scenario(request: HttpRequest, file: File[UploadedFile]) -> Data:
    """Check a player's own scenario file. Its text comes back, to start a game with."""
    name, content = file.name or "the scenario", file.read(yamlfiles.MAX_BYTES + 1)
    check_size(content, yamlfiles.MAX_BYTES, name)
    document = parse_document(decode(content, name), name)
    return _card(document) | {"text": document.text}


@router.get("/scenarios/{id}")
def shipped_scenario(request: HttpRequest, id: str) -> Data:
    return _card(_shipped(id))


@router.post("/games/import", response={201: dict})
def import_game(request: HttpRequest, file: File[UploadedFile]) -> Status[Data]:
    name = file.name or "the saved game"
    save = saves.read_save(file.read(saves.MAX_EXPANDED_BYTES + 1), name)
    try:
        return _created(request, store.open_save(save))
    except InputError as error:
        raise error.at(name) from None


@router.get("/games/{uuid:id}/export", url_name="export")
def export_game(request: HttpRequest, id: UUID) -> HttpResponse:
    title, save = store.export(id)
    headers = {"Content-Disposition": f'attachment; filename="{slugify(title) or "game"}.sangar"'}
    return HttpResponse(saves.write_save(save), content_type="application/octet-stream", headers=headers)


@router.post("/games/{uuid:id}/delete", url_name="delete")
def delete_game(request: HttpRequest, id: UUID) -> Data:
    store.delete(id)
    return {}


@router.get("/games/{uuid:id}", url_name="briefing")
def game_briefing(request: HttpRequest, id: UUID) -> Data:
    with store.reading_any(id) as match:
        first = match.game.deciding if match.game.deciding in match.humans else match.humans[0]
        return kind_of(match).briefing(match, id) | {"humans": match.humans, "first": first}


@router.get("/games/{uuid:id}/map", url_name="map")
def game_map(request: HttpRequest, id: UUID, terrain: str = "") -> Data:
    """The map for a position whose `terrain` is not the one that the page has."""
    with store.reading(id) as match:
        return field(map_by_key(match, terrain), reverse("api:picture", args=[id]))


@router.get("/games/{uuid:id}/picture", url_name="picture")
def picture(request: HttpRequest, id: UUID, terrain: str = "") -> HttpResponse:
    with store.reading(id) as match:
        map = map_by_key(match, terrain)
    return picture_response(map)
