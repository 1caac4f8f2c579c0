"""A person's seat at a stored game, and how a change is made from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.http import Http404
from ninja import Schema

from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.core.match import AnyMatch
from sangar.web.table import store
from sangar.web.table.kinds import kind_of
from sangar.web.table.models import StoredSeat
from sangar.web.table.store import MatchT


class Seat(Schema):
    id: UUID
    side: str


class Change(Schema):
    revision: int
    """Of the view that this was decided on. A stale or repeated change is refused."""
    log_from: int = 0


@contextmanager
def seated(seat: Seat, changing: bool = False) -> Iterator[AnyMatch]:
    with (store.changing if changing else store.reading_any)(seat.id) as match:
        if seat.side not in match.humans:
            raise Http404("No person plays that side.")
        yield match


@contextmanager
def seated_at(kind: type[MatchT], seat: Seat) -> Iterator[MatchT]:
    with seated(seat) as match:
        yield store.narrowed(match, kind)


def shown(seat: Seat, log_from: int = 0) -> Data:
    """The seat's view. Online, how far he has now seen is kept for the replay and the reminders."""
    with seated(seat) as match:
        view, online = kind_of(match).table(match, seat.side, log_from), match.online
    if online:
        row = StoredSeat.objects.filter(game=seat.id, side=seat.side, seen_revision__lt=view["revision"])
        row.update(seen_revision=view["revision"], seen_lines=view["log_from"] + len(view["log"]), reminded=False)
    return view


def changed(seat: Seat, change: Change, act: Callable[[AnyMatch], None], keeps_log: bool = True) -> Data:
    """The seat's view, once the change is stored."""

    def if_current(match: AnyMatch) -> None:
        if change.revision != match.record.head.revisions[seat.side]:
            raise store.Stale
        act(match)

    amend(seat, if_current)
    return shown(seat, change.log_from if keeps_log else 0)


def amend(seat: Seat, act: Callable[[AnyMatch], None]) -> None:
    """A change that does not depend on the position, so that it holds even while the opponent is moving."""
    with suppress(store.Overtaken):  # perhaps by a command that this side cannot see, so it has a second try
        return _amend(seat, act)
    return _amend(seat, act)


def _amend(seat: Seat, act: Callable[[AnyMatch], None]) -> None:
    with seated(seat, changing=True) as match:
        if match.online and match.game.deciding is None:
            raise Refusal("The game is over, and its result stands.")
        act(match)
        if match.online:
            match.play_out()
            if match.game.deciding is None:
                match.seating.petition = None
        match.record.notices.clear()
