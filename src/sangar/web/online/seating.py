"""The seats of online games: keeping them in step with play, listing them and leaving them."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from sangar.core.codec import Data
from sangar.core.dice import seed_hash
from sangar.core.explain import Refusal
from sangar.core.match import AnyMatch
from sangar.web.accounts.models import Account
from sangar.web.accounts.visitors import is_owner
from sangar.web.online import ladder, reminders
from sangar.web.table import store
from sangar.web.table.access import Standing
from sangar.web.table.models import StoredGame, StoredSeat


@receiver(store.written)
def follow(id: UUID, match: AnyMatch, **_: object) -> None:
    """A seat is touched only when its player has something new to see."""
    if not match.online:
        return
    game, petition = match.game, match.seating.petition
    for side, revision in match.record.head.revisions.items():
        awaited = game.deciding == side or (petition is not None and petition.side != side)
        seat = StoredSeat.objects.filter(game=id, side=side).exclude(revision=revision)
        seat.update(revision=revision, awaited=awaited, changed=timezone.now())
    if game.deciding is None:
        ladder.enter(id, game.state.result.winner)
    transaction.on_commit(reminders.look_soon)


def names(game: StoredGame) -> dict[str, str]:
    """Who plays each side."""
    return {seat.side: seat.account.username if seat.account else "a former member" for seat in game.seats.all()}


def briefing(standing: Standing, match: AnyMatch) -> Data:
    seen = standing.game.seats.filter(side=standing.side).values_list("seen_lines", flat=True).first()
    return {"players": names(standing.game), "seed_hash": seed_hash(match.game.dice.seed), "seen_lines": seen or 0}


def games() -> QuerySet[StoredGame]:
    seats = Prefetch("seats", StoredSeat.objects.select_related("account").order_by("id"))
    return StoredGame.objects.filter(online=True).defer("head").prefetch_related(seats)


def seats_of(account: Account) -> list[Data]:
    """Those that wait for him come first, the longest first, and finished games last."""
    found = []
    for game in games().filter(seats__account=account, seats__left=False):
        seat = next(seat for seat in game.seats.all() if seat.account_id == account.id)
        opponent = next(name for side, name in names(game).items() if side != seat.side)
        found.append({"game": game, "seat": seat, "opponent": opponent, "unread": seat.messages - seat.seen_messages})
    return sorted(found, key=lambda row: _urgency(row["game"], row["seat"]))


def _urgency(game: StoredGame, seat: StoredSeat) -> tuple[bool, bool, float]:
    return game.summary["over"], not seat.awaited, seat.changed.timestamp() * (1 if seat.awaited else -1)


def leave(request: HttpRequest, standing: Standing) -> None:
    """A finished game is deleted once both have left it. An owner of this Sangar may delete one that he is not in."""
    game = standing.game
    if standing.side is None:
        if not is_owner(request):
            raise PermissionDenied("That is for the players of this game.")
    elif not game.summary["over"]:
        raise Refusal("This game is your opponent's too. Finish it, or concede.")
    else:
        game.seats.filter(side=standing.side).update(left=True)
        if game.seats.filter(left=False, account__isnull=False).exists():
            return
    store.delete(game.id)
