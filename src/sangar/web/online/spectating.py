"""The API for a spectator, who is sent only what both sides know."""

from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Path, Router

from sangar.core.codec import Data
from sangar.web.table import store
from sangar.web.table.access import standing_of
from sangar.web.table.kinds import kind_of
from sangar.web.table.presenting import history

router = Router()


@router.get("", url_name="public")
def view(request: HttpRequest, id: Path[UUID], log_from: int = 0) -> Data:
    with store.reading_any(id) as match:
        return kind_of(match).table(match, None, log_from)


@router.get("/pulse", url_name="public-pulse")
def pulse(request: HttpRequest, id: Path[UUID]) -> Data:
    if not (game := standing_of(request).game).online:
        raise Http404("That is not an online game.")
    return {"revision": game.summary["revision"], "awaited": False, "messages": 0}


@router.get("/moments", url_name="public-moments")
def moments(request: HttpRequest, id: Path[UUID]) -> list[int]:
    with store.reading_any(id) as match:
        return [moment.lines for moment in history.moments(match, None)]


@router.get("/moments/{moment}", url_name="public-moment")
def past(request: HttpRequest, id: Path[UUID], moment: int) -> Data:
    with store.reading_any(id) as match:
        return kind_of(match).past(match, None, history.snapshot(match, None, moment))
