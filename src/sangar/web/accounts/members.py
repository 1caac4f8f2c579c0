"""The owners' page: inviting members, making owners, new passwords, and removing."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sangar.web.accounts import invitations, resets
from sangar.web.accounts.forms import InvitationForm
from sangar.web.accounts.models import Account, Invitation
from sangar.web.accounts.views import form_page
from sangar.web.accounts.visitors import account_of, must_own
from sangar.web.address import public_link
from sangar.web.mail import mail_is_set_up, send_letter

_CHANGES = {
    "remove": ({"is_active": False, "is_superuser": False}, "is removed, and can no longer sign in"),
    "readmit": ({"is_active": True}, "is a member again"),
    "promote": ({"is_superuser": True}, "is now an owner"),
    "demote": ({"is_superuser": False}, "is no longer an owner"),
}


@never_cache
@form_page
def page(request: HttpRequest) -> HttpResponse:
    must_own(request)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _shown(request, form)
    invitation = Invitation.objects.create(name=form.cleaned_data["name"], sender=account_of(request))
    text = (
        "You are invited to play Advanced Squad Leader on Sangar. This link makes your account, and works once, "
        f"within {invitations.LASTS.days} days:\n\n{_link(request, invitation)}"
    )
    if send_letter(form.cleaned_data["email"], "Sangar: an invitation", text):
        messages.success(request, f"The invitation has gone to {form.cleaned_data['email']}.")
    elif form.cleaned_data["email"]:
        messages.error(request, "The e-mail could not be sent. Copy the link below instead.")
    return redirect("accounts:members")


def _link(request: HttpRequest, invitation: Invitation) -> str:
    return public_link(request, reverse("accounts:join", args=[invitation.token]))


def _shown(request: HttpRequest, form: InvitationForm, **context: object) -> HttpResponse:
    if not mail_is_set_up():
        del form.fields["email"]
    waiting = invitations.standing().filter(first_owner=False).order_by("-made")
    context |= {
        "form": form,
        "members": Account.objects.order_by("-is_active", Lower("username")),
        "invitations": [(each, _link(request, each)) for each in waiting],
    }
    return render(request, "accounts/members.html", context, status=400 if form.errors else 200)


@require_POST
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    must_own(request)
    Invitation.objects.filter(token=token).delete()
    return redirect("accounts:members")


@never_cache
@require_POST
def change(request: HttpRequest, member: UUID, deed: str) -> HttpResponse:
    """Nobody changes his own standing, so there is always an owner left."""
    must_own(request)
    account = get_object_or_404(Account, id=member)
    if account == account_of(request):
        raise PermissionDenied("Another owner must do that for you.")
    if deed == "reset":
        return _shown(
            request, InvitationForm(), reset=account, link=resets.link_for(request, account), days=resets.days()
        )
    if deed not in _CHANGES:
        raise Http404(deed)
    values, outcome = _CHANGES[deed]
    Account.objects.filter(id=member).update(**values)
    messages.success(request, f"{account.username} {outcome}.")
    return redirect("accounts:members")
