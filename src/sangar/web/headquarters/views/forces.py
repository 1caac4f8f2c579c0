"""The order of battle, one formation, and the people."""

from django.http import HttpResponse
from django.urls import reverse

from sangar.campaign import chain, desk, rosters
from sangar.campaign.model import Person
from sangar.core.codec import Data
from sangar.web.address import public_link
from sangar.web.headquarters import keys
from sangar.web.headquarters.chart import strength_chart
from sangar.web.headquarters.forms import forces, people, rulings
from sangar.web.headquarters.forms.base import buttons
from sangar.web.headquarters.models import CompanyLink, Membership
from sangar.web.headquarters.visits import Right, Visit, page

_COMMANDING = (people.Appoint, forces.Lend, forces.Transfer, forces.Recommend, forces.RollDie, forces.Rename)


@page(Right.ANYONE)
def order_of_battle(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    rows = [
        {
            "formation": each,
            "depth": sum(chain.commands(campaign, visit.actor, above) for above in campaign.chain(each)) - 1,
            "holder": campaign.people.get(each.holder),
            "stand_in": campaign.people.get(each.stand_in),
            "strength": rosters.roster(campaign, each).strength if each.company else None,
        }
        for each in chain.visible(campaign, visit.actor)
    ]
    return visit.show("forces", rows=rows)


@page(Right.COMMAND)
def formation_page(visit: Visit) -> HttpResponse:
    campaign, formation = visit.campaign, visit.formation
    token = CompanyLink.objects.filter(campaign=visit.id, company=formation.id).values_list("token", flat=True).first()
    beneath = campaign.under(formation)
    numbers = sorted({order.number for each in beneath for order in each.orders}, reverse=True)
    return visit.show(
        "formation",
        formation=formation,
        superior=campaign.formations.get(formation.parent),
        holder=campaign.people.get(formation.holder),
        stand_in=campaign.people.get(formation.stand_in),
        roster=rosters.roster(campaign, formation),
        chapters=rosters.history(campaign, formation),
        parts=[each for each in beneath if each.parent == formation.id],
        roll_ups=[(number, campaign.orders_numbered(number)) for number in numbers if not formation.company],
        losses=[loss for loss in reversed(formation.losses) if not loss.merged],
        chart=strength_chart(desk.strength_over_time(campaign, formation)),
        link=token and public_link(visit.request, reverse("hq:link", args=[token])),
        commands=buttons(visit, *_COMMANDING),
        rulings=buttons(visit, *rulings.ON_A_FORMATION, forces.Reassign),
    )


@page(Right.ANYONE)
def people_page(visit: Visit) -> HttpResponse:
    """He sees himself, those who serve under him, his superiors and the masters."""
    campaign = visit.campaign
    line = [*chain.visible(campaign, visit.actor)]
    line += [above for post in chain.posts(campaign, visit.actor) for above in campaign.chain(post)]
    known = {visit.actor, *(person for each in line for person in (each.holder, each.stand_in))}
    shown = [
        each
        for each in campaign.people.values()
        if visit.master or each.id in known or (each.master and not each.removed)
    ]
    places = {row.person: row for row in Membership.objects.filter(campaign=visit.id).select_related("account")}
    posts = {each.id for each in line}
    return visit.show("people", rows=[_person(visit, each, places.get(each.id), posts) for each in shown])


def _person(visit: Visit, person: Person, place: Membership | None, posts: set[str]) -> Data:
    about = visit.about(person=person.id)
    invited = place is not None and keys.invitation_stands(visit.campaign, place)
    token = place.invitation if place and invited and (visit.master or place.invited_by == visit.actor) else None
    return {
        "person": person,
        "posts": [each for each in chain.posts(visit.campaign, person.id) if each.id in posts],
        "account": place and place.account,
        "invited": invited,
        "invitation": token and public_link(visit.request, reverse("hq:join", args=[token])),
        "buttons": buttons(about, *people.ON_A_PERSON),
    }
