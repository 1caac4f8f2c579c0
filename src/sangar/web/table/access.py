"""Who may see and do what with a stored game."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from sangar.web.accounts.visitors import account_of, is_owner
from sangar.web.headquarters.guards import commands_mission
from sangar.web.table.models import StoredGame

_CAMPAIGN_PAGES = ("hq", "company")
"""Their `id` is a campaign's."""
_NAMES_A_GAME = re.compile(r"games/<|<uuid\w*:id>")
_FOR_SPECTATORS = (
    "table",
    "result",
    "api:briefing",
    "api:map",
    "api:picture",
    "api:delete",
    "online:dice",
    "online:rolls",
)
"""With the routes whose names begin `api:public`. Deleting has a check of its own."""


class Role(Enum):
    OWNER = "owner"
    """Of a game that is not online. He plays every side that is a person's."""
    PLAYER = "player"
    SPECTATOR = "spectator"


class Standing(NamedTuple):
    role: Role
    game: StoredGame
    side: str | None = None
    """A player's."""

    def sides(self, humans: Sequence[str]) -> list[str]:
        return [side for side in humans if self.plays(side)]

    def plays(self, side: str) -> bool:
        return self.role is Role.OWNER or side == self.side


def standing_at(request: HttpRequest, id: UUID) -> Standing:
    """To a stranger there is no such game. In an online game, the owner of this Sangar is only a spectator."""
    game, account = StoredGame.objects.defer("head").filter(id=id).first(), account_of(request)
    if game and game.online:
        if account and (side := game.seats.filter(account=account).values_list("side", flat=True).first()):
            return Standing(Role.PLAYER, game, side)
        if game.spectators or is_owner(request):
            return Standing(Role.SPECTATOR, game)
    elif game and (is_owner(request) or (account and game.owner_id == account.id) or commands_mission(request, id)):
        return Standing(Role.OWNER, game)
    raise Http404("There is no such game.")


def standing_of(request: HttpRequest) -> Standing:
    """At the game that the address names."""
    standing: Standing = vars(request)["standing"]
    return standing


def own_games(request: HttpRequest) -> QuerySet[StoredGame]:
    """Those that are not online. A group campaign's are reached through its orders."""
    games = StoredGame.objects.defer("head").filter(online=False).order_by("-updated")
    if (account := account_of(request)) is None:
        return games if is_owner(request) else games.none()
    companies = Q(missiongame__campaign__solo=True)
    mine = Q(owner=account) | Q(id__in=games.filter(companies, missiongame__campaign__membership__account=account))
    if account.is_superuser:
        members = games.filter(companies, missiongame__campaign__membership__account__isnull=False)
        mine |= Q(owner=None) & ~Q(id__in=members)
    return games.filter(mine)


class GameGuard(MiddlewareMixin):
    """Every address of a game names it as `id`, and a seat at it as `side`, whichever app answers.

    So a new route is closed to strangers, to spectators and to the other side without a line of its own.
    """

    def process_view(
        self, request: HttpRequest, view: Any, arguments: Any, route: dict[str, Any]
    ) -> HttpResponseBase | None:
        found = request.resolver_match
        if found is None or found.namespace in _CAMPAIGN_PAGES or not _NAMES_A_GAME.search(found.route):
            return None
        try:
            standing = standing_at(request, _id_in(route))
            vars(request)["standing"] = _admitted(standing, found.view_name, route.get("side"))
        except (Http404, PermissionDenied) as refusal:
            if found.namespace != "api":
                raise
            return JsonResponse({"error": str(refusal)}, status=404 if isinstance(refusal, Http404) else 403)
        return None


def _id_in(route: dict[str, Any]) -> UUID:
    try:
        return UUID(str(route.get("id")))  # the API's routes leave it as text
    except ValueError:
        raise Http404("There is no such game.") from None


def _admitted(standing: Standing, route: str, side: str | None) -> Standing:
    if standing.role is Role.SPECTATOR and not (route in _FOR_SPECTATORS or route.startswith("api:public")):
        raise PermissionDenied("That is for the players of this game.")
    if side is not None and not standing.plays(side):
        raise PermissionDenied("That is not your side.")
    return standing
