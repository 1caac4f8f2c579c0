"""The two ways into a campaign: an invitation to have an account, and a company's private link."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from sangar.campaign import chain
from sangar.campaign.model import Campaign, Person
from sangar.core.explain import Refusal
from sangar.web.accounts.models import Account
from sangar.web.headquarters.models import CompanyLink, Membership

INVITATION_LASTS = timedelta(days=30)


def _token() -> str:
    return secrets.token_urlsafe(18)


def may_invite(campaign: Campaign, actor: str, person: Person) -> bool:
    """Whoever has an invitation can take it up himself, so it must give him no power that he lacks."""
    posts = chain.posts(campaign, person.id)
    beneath = bool(posts) and not person.master and all(chain.outranks(campaign, actor, each) for each in posts)
    return not person.removed and (beneath or chain.is_master(campaign, actor))


def invite(id: UUID, campaign: Campaign, actor: str, person: Person) -> str:
    """A new token, in place of any older one."""
    with transaction.atomic():
        row, _ = Membership.objects.get_or_create(campaign_id=id, person=person.id)
        if row.account_id and not chain.is_master(campaign, actor):
            raise Refusal(f"{person.name} has an account. Only a Campaign Master can invite him again")
        row.invitation, row.invited_by, row.invited = _token(), actor, timezone.now()
        row.save()
    return row.invitation


def invitation_stands(campaign: Campaign, row: Membership) -> bool:
    person = campaign.people.get(row.person)
    fresh = row.invitation is not None and timezone.now() < row.invited + INVITATION_LASTS
    return fresh and person is not None and may_invite(campaign, row.invited_by, person)


def sender_was_removed(row: Membership) -> bool:
    """From the club, which he could otherwise join again by his own invitation."""
    return Membership.objects.filter(campaign=row.campaign_id, person=row.invited_by, account__is_active=False).exists()


def accept(row: Membership, account: Account) -> None:
    """The invitation is used up, and any account that the person had before loses its place."""
    with transaction.atomic():
        if Membership.objects.filter(campaign=row.campaign_id, account=account).exclude(pk=row.pk).exists():
            raise Refusal("Your account is already somebody else in this campaign. Sign out, and open the link again")
        if not Membership.objects.filter(pk=row.pk, invitation=row.invitation).update(account=account, invitation=None):
            raise Refusal("This invitation has just been used")


def new_link(id: UUID, company: str) -> None:
    CompanyLink.objects.update_or_create(campaign_id=id, company=company, defaults={"token": _token()})


def revoke_link(id: UUID, company: str) -> None:
    CompanyLink.objects.filter(campaign=id, company=company).delete()


def holders(campaign: Campaign) -> set[tuple[str, str]]:
    """Each post with each person who has it."""
    posts = campaign.formations.values()
    return {(each.id, person) for each in posts for person in (each.holder, each.stand_in) if person}


def revoke_links_known_to(id: UUID, campaign: Campaign, former: set[tuple[str, str]]) -> int:
    """Those who have left these posts must not keep a way in."""
    known = [
        each.id
        for post, person in former
        if post in campaign.formations
        for each in campaign.under(campaign.formations[post])
        if not chain.commands(campaign, person, each)
    ]
    return CompanyLink.objects.filter(campaign=id, company__in=known).delete()[0] if known else 0
