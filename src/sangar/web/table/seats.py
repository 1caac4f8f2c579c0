"""A person's seat at a stored game, and how a change is made from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.http import Http404
from ninja import Schema

from sangar.core.codec import Data
from sangar.core.match import AnyMatch
from sangar.web.table import store
from sangar.web.table.kinds import kind_of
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


def changed(seat: Seat, change: Change, act: Callable[[AnyMatch], None], keeps_log: bool = True) -> Data:
    """The seat's view, once the change is stored."""
    with suppress(store.Overtaken):  # perhaps by a command that this side cannot see, so it has a second try
        return _changed(seat, change, act, keeps_log)
    return _changed(seat, change, act, keeps_log)


def _changed(seat: Seat, change: Change, act: Callable[[AnyMatch], None], keeps_log: bool) -> Data:
    with seated(seat, changing=True) as match:
        if change.revision != match.record.head.revisions[seat.side]:
            raise store.Stale
        act(match)
        match.record.notices.clear()
    with seated(seat) as match:
        return kind_of(match).table(match, seat.side, change.log_from if keeps_log else 0)
