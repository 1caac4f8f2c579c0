"""What other apps' pages show of online play."""

from django import template
from django.http import HttpRequest

from sangar.core.codec import Data
from sangar.web.accounts.visitors import account_of
from sangar.web.online import invitations, seating
from sangar.web.online.ladder import ladder
from sangar.web.table.models import StoredGame

register = template.Library()


@register.simple_tag
def my_online_games(request: HttpRequest) -> Data:
    if (account := account_of(request)) is None:
        return {}
    seats = seating.seats_of(account)
    return {
        "awaited": [each for each in seats if each["seat"].awaited],
        "others": [each for each in seats if not each["seat"].awaited],
        "invitations": invitations.standing().filter(host=account).defer("terms").order_by("-id"),
    }


@register.simple_tag
def online_outcome(game: StoredGame) -> Data:
    rated = next(((result, points) for result, points in ladder().results if result.game == game.id), (None, 0))
    return {"players": " against ".join(seating.names(game).values()), "result": rated[0], "points": rated[1]}
