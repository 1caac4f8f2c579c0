"""What the two players of a game say to each other. Spectators hear none of it."""

from uuid import UUID

from django.db import transaction
from django.db.models import F

from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.web.online.models import Message
from sangar.web.table.models import StoredSeat

LONGEST = 1000
MOST = 5000


def say(id: UUID, side: str, text: str, deed: bool = False) -> None:
    with transaction.atomic():
        # The seats are counted up first: that makes two writers take turns, so messages keep their places.
        for each in sorted(StoredSeat.objects.filter(game=id).values_list("side", flat=True)):
            counted = StoredSeat.objects.filter(game=id, side=each, messages__lt=MOST)
            if not counted.update(messages=F("messages") + 1):
                if deed:
                    return
                raise Refusal(f"A game's chat holds {MOST:,} messages, and this one is full.")
        Message.objects.create(game_id=id, side=side, text=text, deed=deed)


def read(id: UUID, side: str, after: int) -> list[Data]:
    """All but the first so many, which he has now seen."""
    after = min(max(after, 0), MOST)
    lines = Message.objects.filter(game=id).order_by("id").values("side", "text", "deed", "sent")[after:]
    if found := [dict(line) for line in lines]:
        seen = after + len(found)
        StoredSeat.objects.filter(game=id, side=side, seen_messages__lt=seen).update(seen_messages=seen)
    return found
