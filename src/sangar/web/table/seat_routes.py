"""Playing one side of any game."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Path, Router, Schema

from sangar.core import codec, consent
from sangar.core.codec import Data
from sangar.core.fire_orders import MOST_ORDERS, FireOrder
from sangar.core.match import AnyMatch
from sangar.web.table.kinds import kind_of
from sangar.web.table.presenting import history
from sangar.web.table.presenting.rulings import proposal
from sangar.web.table.seats import Change, Seat, amend, changed, seated, shown

router = Router()


class Commands(Change):
    commands: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=200)]
    """One command, or the steps of a path."""


class Rewind(Change):
    line: int
    """Go back to just before this line of the log."""


class Orders(Schema):
    orders: Annotated[list[dict[str, Any]], Field(max_length=MOST_ORDERS)]
    """Each has `then` (fire, hold or ask), and may have `units`, `hexes` and `odds`."""


class Proposed(Schema):
    command: dict[str, Any]


@router.get("")
def view(request: HttpRequest, seat: Path[Seat], log_from: int = 0) -> Data:
    return shown(seat, log_from)


@router.post("/commands")
def submit(request: HttpRequest, seat: Path[Seat], change: Commands) -> Data:
    def act(match: AnyMatch) -> None:
        consent.submit(match, seat.side, [match.game.commands.load(command) for command in change.commands])

    return changed(seat, change, act)


@router.post("/advance")
def advance(request: HttpRequest, seat: Path[Seat], change: Change) -> Data:
    """One short step of whatever needs no click. Call it while the view is `busy`."""
    return changed(seat, change, lambda match: match.advance(seat.side))


@router.post("/chore")
def chore(request: HttpRequest, seat: Path[Seat], change: Change) -> Data:
    return changed(seat, change, lambda match: match.start_chore(seat.side))


@router.post("/undo")
def undo(request: HttpRequest, seat: Path[Seat], change: Change) -> Data:
    return changed(seat, change, lambda match: consent.undo(match, seat.side), keeps_log=False)


@router.post("/rewind")
def rewind(request: HttpRequest, seat: Path[Seat], change: Rewind) -> Data:
    def act(match: AnyMatch) -> None:
        consent.rewind(match, seat.side, history.entry_before(match, seat.side, change.line))

    return changed(seat, change, act, keeps_log=False)


@router.post("/concede")
def concede(request: HttpRequest, seat: Path[Seat]) -> Data:
    amend(seat, lambda match: match.concede(seat.side))
    return {}


@router.post("/fire-orders")
def fire_orders(request: HttpRequest, seat: Path[Seat], given: Orders) -> Data:
    orders = tuple(codec.load(FireOrder, order) for order in given.orders)
    amend(seat, lambda match: match.give_fire_orders(seat.side, orders))
    return {}


@router.post("/preview")
def preview(request: HttpRequest, seat: Path[Seat], proposed: Proposed) -> Data:
    with seated(seat) as match:
        return proposal(match.game, seat.side, match.game.commands.load(proposed.command))


@router.get("/moments")
def moments(request: HttpRequest, seat: Path[Seat]) -> list[int]:
    """The length of the log at each moment."""
    with seated(seat) as match:
        return [moment.lines for moment in history.moments(match, seat.side)]


@router.get("/moments/{moment}")
def past(request: HttpRequest, seat: Path[Seat], moment: int) -> Data:
    with seated(seat) as match:
        return kind_of(match).past(match, seat.side, history.snapshot(match, seat.side, moment))
