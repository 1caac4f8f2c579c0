"""Who is looking at which part of a campaign, and whether he may."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Self
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from sangar.campaign import chain, journal
from sangar.campaign.model import Campaign, Formation, Person
from sangar.campaign.operations.base import Operation
from sangar.campaign.orders import Order
from sangar.campaign.pieces import Piece
from sangar.campaign.reports import Part
from sangar.core.errors import InputError
from sangar.web.accounts.visitors import account_of, is_owner
from sangar.web.headquarters import dispatch, keys, store
from sangar.web.headquarters.models import CompanyLink, Membership, StoredCampaign

LINKS = "company-links"
"""The session's key for the tokens of the private links that it has opened, the latest first."""
READ, WRITE, BOTH = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")


class Right(Enum):
    """Who a page is for, as its refusal says it. Each operation checks its own actor again."""

    ANYONE = "those in the campaign"
    STAFF = "commanders of headquarters"
    MASTER = "a Campaign Master"
    COMMAND = "this formation's commander and his superiors"
    HEADQUARTERS = "this headquarters' commander and his superiors"
    OUTRANK = "this formation's superiors"
    READ_ORDERS = "those who make combat orders of these mission orders"
    PERSONAL = "this person and his superiors"
    INVITE = "this person's superiors"


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    id: UUID
    campaign: Campaign
    """As it was when the request came. It is shared, so never change it."""
    actor: str
    route: Mapping[str, Any]
    """What the address names."""

    def about(self, **route: Any) -> Self:
        return replace(self, route=route)

    @property
    def order(self) -> Order:
        return self.campaign.order(self.route["order"])

    @property
    def formation(self) -> Formation:
        return self.campaign.formation(self.route.get("formation") or self.order.company)

    @property
    def piece(self) -> Piece:
        return self.formation.piece(self.route["piece"])

    @property
    def person(self) -> Person:
        return self.campaign.person(self.route["person"])

    @property
    def number(self) -> int:
        self.campaign.orders_numbered(number := int(self.route["number"]))
        return number

    @property
    def part(self) -> Part:
        return Part(self.route["part"])

    @property
    def master(self) -> bool:
        return chain.is_master(self.campaign, self.actor)

    @property
    def staff(self) -> bool:
        return self.master or not all(each.company for each in chain.posts(self.campaign, self.actor))

    @property
    def by_link(self) -> bool:
        return self.actor != chain.OWNER and self.actor not in self.campaign.people

    @property
    def name(self) -> str:
        return chain.actor_name(self.campaign, self.actor)

    @property
    def posted(self) -> Any:
        """A form's data, or None for a form that is only being shown."""
        return self.request.POST if self.request.method == "POST" else None

    def has(self, right: Right) -> bool:
        campaign, actor = self.campaign, self.actor
        match right:
            case Right.ANYONE:
                return True
            case Right.STAFF:
                return self.staff
            case Right.MASTER:
                return self.master
            case Right.COMMAND:
                return chain.commands(campaign, actor, self.formation)
            case Right.HEADQUARTERS:
                return self.has(Right.OUTRANK if self.formation.company else Right.COMMAND)
            case Right.OUTRANK:
                return chain.outranks(campaign, actor, self.formation)
            case Right.READ_ORDERS:
                return chain.reads(campaign, actor, campaign.orders_numbered(self.number))
            case Right.PERSONAL:
                return actor == self.person.id or chain.oversees(campaign, actor, self.person.id)
            case Right.INVITE:
                return keys.may_invite(campaign, actor, self.person)

    def url(self, name: str, *arguments: object) -> str:
        return reverse(f"hq:{name}", args=[self.id, *arguments])

    def go(self, name: str, *arguments: object) -> HttpResponse:
        return redirect(self.url(name, *arguments))

    def show(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        known = {"visit": self, "id": self.id, "campaign": self.campaign}
        return render(self.request, f"hq/{template}.html", known | context, status=status)

    @contextmanager
    def changing(self) -> Iterator[Campaign]:
        """The next page says what was done."""
        with dispatch.changing(self.id, self.actor) as change:
            yield change.campaign
        if change.entries:
            summaries = (entry.summary for entry in change.entries)
            messages.success(self.request, " ".join(each + "." * (not each.endswith((".", "?"))) for each in summaries))
        for warning in change.warnings:
            messages.warning(self.request, warning)

    def perform(self, *operations: Operation) -> Campaign:
        """All of them or none. Raises `Refusal`."""
        with self.changing() as campaign:
            for operation in operations:
                journal.perform(campaign, operation, self.actor)
        return campaign


def actors(request: HttpRequest, id: UUID, campaign: Campaign) -> list[str]:
    """All that he can act as. A private link opened on the owner's computer shows only what its holder sees."""
    account, tokens = account_of(request), request.session.get(LINKS, [])
    rows = CompanyLink.objects.filter(campaign=id, token__in=tokens).values_list("token", "company") if tokens else ()
    links = dict(rows)
    linked = [chain.by_link(links[token]) for token in tokens if token in links]
    if is_owner(request) and (account or not linked):
        return [chain.OWNER]
    people = Membership.objects.filter(campaign=id, account=account).values_list("person", flat=True) if account else ()
    return [*(person for person in people if chain.member(campaign, person)), *linked]


def campaigns_of(request: HttpRequest) -> list[StoredCampaign]:
    """The newest is first."""
    rows = StoredCampaign.objects.filter(solo=False).defer("content").order_by("-created")
    if is_owner(request):
        return list(rows)
    places = dict(
        Membership.objects.filter(account=account_of(request), account__isnull=False).values_list("campaign", "person")
    )
    return [row for row in rows.filter(id__in=places) if chain.member(store.read(row.id), places[row.id])]


def group_campaign(id: UUID) -> Campaign:
    if (campaign := store.read(id)).solo:
        raise Http404
    return campaign


View = Callable[..., HttpResponse]


def page(right: Right, methods: tuple[str, ...] = READ) -> Callable[[Callable[[Visit], HttpResponse]], View]:
    """Makes a view of a campaign's page. What the address names and does not exist is a 404."""

    def guarded(answer: Callable[[Visit], HttpResponse]) -> View:
        def view(request: HttpRequest, id: UUID, **route: Any) -> HttpResponse:
            campaign = group_campaign(id)
            visits = [Visit(request, id, campaign, actor, route) for actor in actors(request, id, campaign)]
            if not visits:
                if account_of(request):
                    raise Http404
                return redirect_to_login(request.get_full_path())
            try:
                if visit := next((each for each in visits if each.has(right)), None):
                    _look_up(visit)
            except InputError:
                raise Http404 from None
            if visit is None:
                raise PermissionDenied(f"This page is for {right.value}.")
            try:
                return answer(visit)
            except chain.Forbidden as refusal:
                raise PermissionDenied(str(refusal)) from None

        return login_not_required(never_cache(require_http_methods(methods)(view)))

    return guarded


def _look_up(visit: Visit) -> None:
    for name in visit.route.keys() & {"order", "formation", "piece", "person", "number"}:
        getattr(visit, name)
    if "table" in visit.route:
        visit.campaign.table(visit.route["table"])
