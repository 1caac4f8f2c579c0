"""Outside any one campaign: the list, starting one, backups, and the links that let people in."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sangar.campaign import chain, journal, storage, templates
from sangar.campaign.model import Campaign
from sangar.campaign.operations.base import new_id
from sangar.campaign.operations.people import Enrol
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.web.accounts.forms import SignUpForm
from sangar.web.accounts.visitors import account_of, is_owner, must_own
from sangar.web.headquarters import backups, keys, store
from sangar.web.headquarters.forms import fields
from sangar.web.headquarters.forms.base import explaining, status_of
from sangar.web.headquarters.models import CompanyLink, Membership
from sangar.web.headquarters.views.downloads import download
from sangar.web.headquarters.visits import BOTH, LINKS, campaigns_of

_MOST_LINKS = 20


class NewCampaign(forms.Form):
    template = fields.choice("Start from", ((id, each.title) for id, each in templates.templates().items()))
    title = fields.name("Title", "Leave it empty for the template's.", required=False)


@require_http_methods(BOTH)
def index(request: HttpRequest) -> HttpResponse:
    form = NewCampaign(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with explaining(form):
            return _begin(request, templates.from_template(form.cleaned_data["template"], form.cleaned_data["title"]))
    context = {"form": form, "templates": templates.templates(), "owner": is_owner(request)}
    return render(request, "hq/index.html", context | {"campaigns": campaigns_of(request)}, status=status_of(form))


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    try:
        return _begin(request, templates.demo())
    except (InputError, Refusal) as error:  # in the player's own solitaire tables
        messages.error(request, str(error))
        return redirect("hq:index")


def _begin(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Whoever starts it is its first master."""
    with transaction.atomic():
        if account := account_of(request):
            person = new_id(account.username, ())
            journal.perform(campaign, Enrol(account.username[:80], person, master=True))
        id = store.create(campaign)
        if account:
            Membership.objects.create(campaign_id=id, person=person, account=account)
    return redirect("hq:desk", id)


@require_safe
@never_cache
def backup_all(request: HttpRequest) -> HttpResponse:
    must_own(request)
    try:
        return download(backups.back_up(), f"sangar campaigns {timezone.localdate()}", "zip", "application/zip")
    except InputError as error:
        messages.error(request, str(error))
        return redirect("hq:index")


@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    must_own(request)
    try:
        if (file := request.FILES.get("file")) is None:
            raise InputError("Choose a backup to restore.")
        for sentence in backups.restore(file.read(storage.MAX_BYTES + 1), file.name or "the backup").sentences:
            messages.success(request, sentence)
    except InputError as error:
        messages.error(request, str(error))
    return redirect("hq:index")


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "hq/dead-link.html", status=404)


@login_not_required
@never_cache
@require_http_methods(BOTH)
def join(request: HttpRequest, token: str) -> HttpResponse:
    row = Membership.objects.filter(invitation=token).first()
    if row is None or keys.sender_was_removed(row):
        return _dead_link(request)
    if not keys.invitation_stands(campaign := store.read(row.campaign_id), row):
        return _dead_link(request)
    account, posted = account_of(request), request.POST if request.method == "POST" else None
    sign_up = SignUpForm(posted)
    form = forms.Form(posted) if account else sign_up
    if form.is_valid():
        with explaining(form):
            with transaction.atomic():
                keys.accept(row, joiner := account or sign_up.save())
            login(request, joiner)
            return redirect("hq:desk", row.campaign_id)
    context = {"campaign": campaign, "person": campaign.people[row.person], "posts": chain.posts(campaign, row.person)}
    return render(request, "hq/join.html", context | {"form": form}, status=status_of(form))


@login_not_required
@never_cache
@require_safe
def link(request: HttpRequest, token: str) -> HttpResponse:
    """The session keeps the token, which so stays out of the address of every later page."""
    if (row := CompanyLink.objects.filter(token=token).first()) is None:
        return _dead_link(request)
    request.session.cycle_key()
    request.session[LINKS] = list(dict.fromkeys((token, *request.session.get(LINKS, ()))))[:_MOST_LINKS]
    return _business_of(row.campaign_id, row.company)


def _business_of(id: UUID, company: str) -> HttpResponse:
    if (order := store.read(id).formations[company].order) is None:
        return redirect("hq:formation", id, company)
    return redirect("hq:report", id, order.id, order.owes) if order.owes else redirect("hq:refit", id, order.id)


@login_not_required
@require_POST
def forget_links(request: HttpRequest) -> HttpResponse:
    request.session.pop(LINKS, None)
    return redirect("hq:index")
