"""Starting, importing, exporting and deleting games."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from ninja import File, Router, Status, UploadedFile

from sangar.core import saves, yamlfiles
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.match import AnyMatch
from sangar.core.textfiles import check_size, decode
from sangar.core.yamlfiles import parse_document
from sangar.web.accounts.visitors import account_of
from sangar.web.boards.pictures import picture_response
from sangar.web.online import seating
from sangar.web.table import store
from sangar.web.table.access import standing_of
from sangar.web.table.kinds import kind_of
from sangar.web.table.presenting.field import field, map_by_key
from sangar.web.table.starting import NewGame, card_of, new_match, shipped

router = Router()


def _created(request: HttpRequest, match: AnyMatch) -> Status[Data]:
    id = store.create(match, account_of(request))
    return Status(201, {"id": id, "url": reverse("table", args=[id])})


@router.post("/games", response={201: dict})
def start(request: HttpRequest, order: NewGame) -> Status[Data]:
    return _created(request, new_match(order))


@router.post("/scenarios/read")
def read_scenario(request: HttpRequest, file: File[UploadedFile]) -> Data:
    """Check a player's own scenario file. Its text comes back, to start a game with."""
    name, content = file.name or "the scenario", file.read(yamlfiles.MAX_BYTES + 1)
    check_size(content, yamlfiles.MAX_BYTES, name)
    document = parse_document(decode(content, name), name)
    return card_of(document) | {"text": document.text}


@router.get("/scenarios/{id}")
def shipped_scenario(request: HttpRequest, id: str) -> Data:
    return card_of(shipped(id))


@router.post("/games/import", response={201: dict})
def import_game(request: HttpRequest, file: File[UploadedFile]) -> Status[Data]:
    name = file.name or "the saved game"
    save = saves.read_save(file.read(saves.MAX_EXPANDED_BYTES + 1), name)
    try:
        match = store.open_save(save)
        match.seating.online, match.seating.petition = False, None
        return _created(request, match)
    except InputError as error:
        raise error.at(name) from None


@router.get("/games/{uuid:id}/export", url_name="export")
def export_game(request: HttpRequest, id: UUID) -> HttpResponse:
    if (game := standing_of(request).game).online and not game.summary.get("over"):
        raise Refusal("An online game can be exported once it is over. Until then its file would show every secret.")
    title, save = store.export(id)
    headers = {"Content-Disposition": f'attachment; filename="{slugify(title) or "game"}.sangar"'}
    return HttpResponse(saves.write_save(save), content_type="application/octet-stream", headers=headers)


@router.post("/games/{uuid:id}/delete", url_name="delete")
def delete_game(request: HttpRequest, id: UUID) -> Data:
    if (standing := standing_of(request)).game.online:
        seating.leave(request, standing)
    else:
        store.delete(id)
    return {}


@router.get("/games/{uuid:id}", url_name="briefing")
def game_briefing(request: HttpRequest, id: UUID) -> Data:
    standing = standing_of(request)
    with store.reading_any(id) as match:
        humans = standing.sides(match.humans)
        first = match.game.deciding if match.game.deciding in humans else next(iter(humans), "")
        online = seating.briefing(standing, match) if match.online else None
        briefing = kind_of(match).briefing(match, id) | {"humans": humans, "first": first, "online": online}
        if match.online and not (humans and match.game.deciding):
            briefing["overrides"] = False
        return briefing if humans else briefing | {"free_los": False}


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
