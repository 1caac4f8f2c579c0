"""Inviting an opponent by link, and the game that begins when he accepts."""

from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from sangar.core.codec import Data
from sangar.core.errors import InputError, unknown
from sangar.core.explain import Refusal
from sangar.core.match import HUMAN, AnyMatch
from sangar.players.match import Match
from sangar.web.accounts.models import Account
from sangar.web.online import seating
from sangar.web.online.models import Invitation
from sangar.web.table import store
from sangar.web.table.models import StoredGame, StoredSeat
from sangar.web.table.starting import NewGame, card_of, document_of, new_match

LIFE = timedelta(days=30)
MOST_OPEN = 20


class Terms(NewGame):
    """`players` is not read."""

    side: str = ""
    """The host's. With none, his guest chooses."""
    free_los: bool = False
    pace: Literal["live", "weeks"] = "live"
    """Over weeks, both begin with standing orders under which a move needs no reply."""
    spectators: bool = True
    rated: bool = True


def standing() -> QuerySet[Invitation]:
    return Invitation.objects.filter(game=None, host__is_active=True, made__gt=timezone.now() - LIFE)


def invite(host: Account, terms: Terms) -> Invitation:
    card = card_of(document := document_of(terms))
    sides = [side["id"] for side in card["sides"]]
    if card.get("mission"):
        raise InputError("a solitaire mission is for one player")
    if terms.typed_dice:
        raise InputError("online, Sangar rolls the dice, so that both players can check them")
    if terms.side not in ("", *sides):
        raise unknown("side", terms.side, sides)
    if standing().filter(host=host).count() >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} invitations open. Withdraw one first.")
    terms = terms.model_copy(update={"scenario": "", "text": document.text, "players": dict.fromkeys(sides, HUMAN)})
    new_match(terms)  # so that it is the host who hears of a missing board or a wrong balance
    Invitation.objects.filter(game=None, made__lte=timezone.now() - LIFE).delete()
    return Invitation.objects.create(host=host, title=card["title"], terms=terms.model_dump())


def offer(invitation: Invitation) -> Data:
    """What its page shows."""
    card = card_of(document_of(terms := Terms(**invitation.terms)))
    balance = next((side for side in card["sides"] if side["id"] == (terms.balance or card.get("balance"))), None)
    sides = [side for side in card["sides"] if side["id"] != terms.side]
    return {"card": card, "terms": terms, "sides": sides, "balance": balance, "ends": invitation.made + LIFE}


def match_for(invitation: Invitation) -> AnyMatch:
    """It is made outside the transaction that stores it, since a map may take seconds to read."""
    match = new_match(terms := Terms(**invitation.terms))
    match.seating.online = True
    if isinstance(match, Match) and terms.pace == "weeks":
        for chair in match.seating.chairs.values():
            chair.standing_order, chair.away = "good-odds", True
    match.play_out()
    return match


def accept(invitation: Invitation, match: AnyMatch, guest: Account, side: str) -> UUID:
    terms = Terms(**invitation.terms)
    if guest.id == invitation.host_id:
        raise Refusal("This is your own invitation. Send its link to your opponent.")
    if side not in match.game.sides or side == terms.side:
        raise Refusal("Choose a side that is free.")
    with transaction.atomic():
        id = store.create(match)
        if not standing().filter(pk=invitation.pk).exists() or not _claim(invitation, id):
            raise Refusal("This invitation has just been taken up or withdrawn.")
        StoredGame.objects.filter(id=id).update(online=True, spectators=terms.spectators, rated=terms.rated)
        for each in match.game.sides:
            StoredSeat.objects.create(game_id=id, side=each, account=guest if each == side else invitation.host)
        seating.follow(id, match)
    return id


def _claim(invitation: Invitation, game: UUID) -> bool:
    """With no join, so that PostgreSQL tests the row again after waiting for another guest's transaction."""
    return bool(Invitation.objects.filter(pk=invitation.pk, game=None).update(game=game, terms={}))
