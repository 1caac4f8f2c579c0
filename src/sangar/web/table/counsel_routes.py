"""Asking the computer for a suggestion, or to play a phase."""

from django.http import HttpRequest
from ninja import Path, Router

from sangar.core.codec import Data
from sangar.players.match import Match
from sangar.web.table import counsel
from sangar.web.table.seats import Change, Seat, changed, seated
from sangar.web.table.store import narrowed

router = Router()


@router.get("/suggestion")
def suggestion(request: HttpRequest, seat: Path[Seat]) -> Data:
    with seated(seat) as match:
        return counsel.suggestion(match, seat.side)


@router.post("/delegate")
def delegate(request: HttpRequest, seat: Path[Seat], change: Change) -> Data:
    """The computer plays the rest of this phase of ASL."""
    return changed(seat, change, lambda match: narrowed(match, Match).delegate(seat.side))
