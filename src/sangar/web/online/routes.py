"""What a player asks of the API only in online play."""

from typing import Annotated
from uuid import UUID

from django.http import Http404, HttpRequest
from django.urls import reverse
from ninja import Field, Path, Router, Schema, Status

from sangar.core import consent
from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.core.match import AnyMatch
from sangar.web.accounts.limits import Limit, visitor
from sangar.web.accounts.visitors import account_of
from sangar.web.online import chat, invitations
from sangar.web.table.access import standing_of
from sangar.web.table.models import StoredSeat
from sangar.web.table.seats import Change, Seat, changed

router = Router()
_SEAT = "/games/{uuid:id}/sides/{side}"
_CHAT = Limit("chat", 30, 60, "Too many messages")


class Words(Schema):
    text: Annotated[str, Field(max_length=chat.LONGEST)]


class Answer(Change):
    agreed: bool


def _online(request: HttpRequest) -> UUID:
    if not (game := standing_of(request).game).online:
        raise Http404("That is not an online game.")
    return game.id


@router.post("/invitations", response={201: dict}, url_name="invite")
def invite(request: HttpRequest, terms: invitations.Terms) -> Status[Data]:
    if (host := account_of(request)) is None:
        raise Refusal(
            "Online play needs accounts. Start Sangar with --host, as docs/hosting.md describes, and sign in."
        )
    return Status(201, {"url": reverse("online:join", args=[invitations.invite(host, terms).token])})


@router.get(f"{_SEAT}/pulse")
def pulse(request: HttpRequest, seat: Path[Seat]) -> Data:
    """Whether there is anything to fetch. It reads one row, which no secret of the enemy's has touched."""
    row = StoredSeat.objects.filter(game=_online(request), side=seat.side)
    return dict(row.values("revision", "awaited", "messages").first() or {})


@router.get(f"{_SEAT}/chat")
def read_chat(request: HttpRequest, seat: Path[Seat], after: int = 0) -> list[Data]:
    return chat.read(_online(request), seat.side, after)


@router.post(f"{_SEAT}/chat")
def say(request: HttpRequest, seat: Path[Seat], words: Words) -> Data:
    id = _online(request)
    if not (text := words.text.strip()):
        raise Refusal("There is nothing to send.")
    _CHAT.spend(visitor(request))
    chat.say(id, seat.side, text)
    return {}


@router.post(f"{_SEAT}/consent")
def give_consent(request: HttpRequest, seat: Path[Seat], answer: Answer) -> Data:
    """Agree to the opponent's request or refuse it, or withdraw one's own."""
    id, deed = _online(request), ""

    def act(match: AnyMatch) -> None:
        nonlocal deed
        petition = consent.answer(match, seat.side, answer.agreed)
        verb = "withdrew a" if petition.side == seat.side else "agreed to a" if answer.agreed else "refused a"
        deed = f"{verb} request {'for an override' if petition.command else 'to go back'}."

    view = changed(seat, answer, act, keeps_log=False)
    chat.say(id, seat.side, deed, deed=True)
    return view
