"""The pages of online play: the lobby with its ladder, and an invitation."""

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.web.accounts.forms import SignUpForm
from sangar.web.accounts.visitors import account_of, is_owner
from sangar.web.address import public_link
from sangar.web.mail import mail_is_set_up
from sangar.web.online import invitations, seating
from sangar.web.online.ladder import ladder
from sangar.web.online.models import Invitation, Result, Subscriber

_MOST_LISTED = 50


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    account, owner, standings = account_of(request), is_owner(request), ladder()
    games = seating.games() if owner else seating.games().filter(spectators=True)
    # Not by the time of the last command, which may have been a secret one.
    games = games.annotate(newest=Max("seats__id")).order_by("summary__over", "-newest")
    others = games.exclude(seats__account=account) if account else games
    context = {
        "watchable": [(game, " against ".join(seating.names(game).values())) for game in others[:_MOST_LISTED]],
        "rungs": standings.rungs,
        "results": standings.results[:_MOST_LISTED],
        "owner": owner,
        "mail": mail_is_set_up(),
        "subscribed": account and Subscriber.objects.filter(account=account).exists(),
    }
    return render(request, "online/lobby.html", context)


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    if (account := account_of(request)) and "wanted" in request.POST:
        Subscriber.objects.get_or_create(account=account)
    elif account:
        Subscriber.objects.filter(account=account).delete()
    return redirect("online:lobby")


@require_POST
def strike(request: HttpRequest, result: int) -> HttpResponse:
    if not is_owner(request):
        raise PermissionDenied("This is for the owner of this Sangar.")
    Result.objects.filter(id=result).update(struck="struck" in request.POST)
    return redirect("online:lobby")


@require_POST
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    if account := account_of(request):
        Invitation.objects.filter(token=token, host=account, game=None).delete()
    return redirect("home")


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    account = account_of(request)
    if (invitation := invitations.standing().filter(token=token).first()) is None:
        taken = account and Invitation.objects.filter(token=token, game__seats__account=account).first()
        return redirect("table", taken.game_id) if taken else render(request, "online/dead-link.html", status=404)
    if request.method == "HEAD":  # the host's page asks this way whether it has been taken up
        return HttpResponse()
    posted = request.POST if request.method == "POST" else None
    sign_up = SignUpForm(posted)
    form = forms.Form(posted) if account else sign_up
    try:
        context = invitations.offer(invitation)
    except InputError as error:  # a board has gone since
        return render(request, "online/dead-link.html", {"problem": str(error)}, status=404)
    if form.is_valid():
        try:
            match = invitations.match_for(invitation)
            with transaction.atomic():
                id = invitations.accept(
                    invitation, match, guest := account or sign_up.save(), request.POST.get("side", "")
                )
        except (Refusal, InputError) as error:
            form.add_error(None, str(error))
        else:
            login(request, guest)
            return redirect("table", id)
    context |= {"invitation": invitation, "form": form, "link": public_link(request, request.path)}
    page = "online/invited.html" if account == invitation.host else "online/join.html"
    return render(request, page, context, status=400 if form.errors else 200)
