"""What other apps' pages show of solo campaigns."""

from collections.abc import Iterable
from uuid import UUID

from django import template
from django.http import HttpRequest

from sangar.web.company.owners import companies_of
from sangar.web.headquarters.models import MissionGame, StoredCampaign

register = template.Library()


@register.simple_tag
def solo_companies(request: HttpRequest) -> Iterable[StoredCampaign]:
    return companies_of(request).defer("content").order_by("-updated")


@register.simple_tag
def solo_mission(game: UUID) -> MissionGame | None:
    return MissionGame.objects.filter(game=game, campaign__solo=True).first()
