"""Whose company it is. One that was raised without signing in is the owner's."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from sangar.campaign.model import Campaign
from sangar.web.accounts.visitors import account_of, is_owner
from sangar.web.headquarters import store
from sangar.web.headquarters.models import Membership, StoredCampaign

_COMMANDER = "commander"


def create(request: HttpRequest, campaign: Campaign) -> UUID:
    with transaction.atomic():
        id = store.create(campaign)
        if account := account_of(request):
            Membership.objects.create(campaign_id=id, person=_COMMANDER, account=account)
    return id


def companies_of(request: HttpRequest) -> QuerySet[StoredCampaign]:
    account, companies = account_of(request), StoredCampaign.objects.filter(solo=True)
    if account is None:
        return companies if is_owner(request) else companies.none()
    unclaimed = Q(membership__account=None) if account.is_superuser else Q()
    return companies.filter(Q(membership__account=account) | unclaimed)
