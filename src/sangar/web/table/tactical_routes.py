"""What only a seat at a game of ASL can ask for."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Path, Router, Schema

from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.core.hexes import Location
from sangar.core.match import AnyMatch
from sangar.players.match import STOPS, Match, StandingOrder
from sangar.tactical import sight
from sangar.tactical.state import Phase
from sangar.tactical.units import ANY_ROLE
from sangar.web.table.presenting import choices, steering
from sangar.web.table.presenting.why_not import why_not
from sangar.web.table.seats import Change, Seat, changed, seated_at
from sangar.web.table.store import narrowed

router = Router()


class Preferences(Change):
    standing_order: StandingOrder
    every_phase: bool
    away: bool = False
    stops: Annotated[list[Phase], Field(max_length=len(Phase), default_factory=list)]
    take_back: bool = False
    """The phase that the computer was playing for him."""


class Selection(Schema):
    units: Annotated[list[str], Field(max_length=100)]
    mode: str = "normal"


class Click(Selection):
    place: Location


class Sight(Schema):
    viewer: Location
    target: Location | None = None


@router.post("/let-pass")
def let_pass(request: HttpRequest, seat: Path[Seat], change: Change) -> Data:
    return changed(seat, change, lambda match: narrowed(match, Match).let_pass(seat.side))


@router.post("/preferences")
def preferences(request: HttpRequest, seat: Path[Seat], change: Preferences) -> Data:
    def act(match: AnyMatch) -> None:
        chair = narrowed(match, Match).seating.chairs[seat.side]
        chair.standing_order, chair.every_phase = change.standing_order, change.every_phase
        chair.away = change.away
        chair.stops = [phase for phase in STOPS if phase in change.stops]
        if change.take_back:
            chair.delegated = None

    return changed(seat, change, act)


@router.post("/choices")
def what_can_they_do(request: HttpRequest, seat: Path[Seat], selection: Selection) -> Data:
    with seated_at(Match, seat) as match:
        return choices.choices(match.game, seat.side, selection.units, selection.mode)


@router.post("/arrivals")
def how_can_it_arrive(request: HttpRequest, seat: Path[Seat], click: Click) -> Data:
    """A vehicle's drive to one place, with each facing that it can end in."""
    with seated_at(Match, seat) as match:
        return choices.arrivals(match.game, seat.side, click.units, click.mode, click.place)


@router.post("/dials")
def how_can_it_turn(request: HttpRequest, seat: Path[Seat], selection: Selection) -> list[Data]:
    with seated_at(Match, seat) as match:
        return steering.dials(match.game, seat.side, match.game.own(seat.side, selection.units, roles=ANY_ROLE)[0])


@router.post("/why-not")
def explain(request: HttpRequest, seat: Path[Seat], click: Click) -> Data:
    with seated_at(Match, seat) as match:
        _check_places(match, click.place)
        return why_not(match.game, seat.side, click.units, click.place, click.mode)


@router.post("/sight")
def line_of_sight(request: HttpRequest, seat: Path[Seat], question: Sight) -> Data:
    """Everything that a Location sees, and the thread to one target."""
    with seated_at(Match, seat) as match:
        game, viewer, target = match.game, question.viewer, question.target or question.viewer
        if not game.options.free_los and game.state.result is None:
            raise Refusal("In this game a line of sight is traced only after fire is declared.", "A6.11")
        if match.online and game.state.phase is Phase.SET_UP and game.deciding not in (None, seat.side):
            raise Refusal("Lines of sight can be traced again once your opponent has set up.", "A2.9")
        _check_places(match, viewer, target)
        seen = [] if question.target else list(sight.field_of_view(game, viewer).items())
        return sight.line(game, viewer, target)._asdict() | {
            "cause": sight.obstruction(game, viewer, target),
            "graze": game.map.graze(viewer, target),
            "seen": seen,
        }


def _check_places(match: Match, *places: Location) -> None:
    if not all(map(match.game.ground.holds, places)):
        raise Refusal("There is no such Location on this map.")
