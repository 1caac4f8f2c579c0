"""E-mail to a player whom a game has been waiting for. He gets no second one until he has looked at it."""

import logging
import threading
from datetime import timedelta

from django.db import DatabaseError, connections
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from sangar.web.address import public_link
from sangar.web.mail import mail_is_set_up, send_letter
from sangar.web.table.models import StoredSeat

GRACE = timedelta(minutes=2)
"""Whoever is at the table sees the move by then."""
_waiting = threading.Lock()


def look_soon() -> None:
    """A process keeps at most one timer, and no request waits for the mail server."""
    if mail_is_set_up() and _waiting.acquire(blocking=False):
        timer = threading.Timer(GRACE.total_seconds(), _look)
        timer.daemon = True
        timer.start()


def _look() -> None:
    _waiting.release()
    try:
        if remind():
            look_soon()
    except DatabaseError:
        logging.getLogger(__name__).exception("Reminders could not be sent")
    finally:
        connections.close_all()


def _unseen() -> QuerySet[StoredSeat]:
    seats = StoredSeat.objects.filter(Q(awaited=True) | Q(game__summary__over=True), reminded=False, left=False)
    seats = seats.filter(seen_revision__lt=F("revision"), account__subscriber__isnull=False, account__is_active=True)
    return seats.exclude(account__email="")


def remind() -> bool:
    """Send those that are due. True if there are more to come."""
    for seat in _unseen().filter(changed__lte=timezone.now() - GRACE).select_related("game", "account"):
        # Of several workers, the one that marks it sends it.
        if seat.account and StoredSeat.objects.filter(id=seat.pk, reminded=False).update(reminded=True):
            send_letter(seat.account.email, *_letter(seat))
    return _unseen().exists()


def _letter(seat: StoredSeat) -> tuple[str, str]:
    summary = seat.game.summary
    title = " ".join(summary["title"].split())
    lines = [
        f"{title}: {summary['status']}.",
        public_link(None, reverse("table", args=[seat.game_id])),
        f"To stop these messages: {public_link(None, reverse('online:lobby'))}",
    ]
    return f"{'Game over' if summary['over'] else 'Your turn'}: {title}", "\n\n".join(lines)
