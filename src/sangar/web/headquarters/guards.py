"""The chain of command reaches a campaign's games at the table."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from sangar.campaign import chain
from sangar.web.accounts.visitors import account_of
from sangar.web.headquarters import store
from sangar.web.headquarters.models import Membership, MissionGame
from sangar.web.headquarters.visits import Right, actors


def commands_mission(request: HttpRequest, game: UUID) -> bool:
    """Whether it is a game of the visitor's solo company, or of one that he commands in a group campaign."""
    if (mission := MissionGame.objects.filter(game=game).values_list("campaign", "order").first()) is None:
        return False
    id, order = mission
    if (campaign := store.read(id)).solo:
        return Membership.objects.filter(campaign=id, account=account_of(request), account__isnull=False).exists()
    company = campaign.formations[order.rpartition("-")[0]]
    if not any(chain.commands(campaign, each, company) for each in actors(request, id, campaign)):
        raise PermissionDenied(f"This game is for {Right.COMMAND.value}.")
    return True
