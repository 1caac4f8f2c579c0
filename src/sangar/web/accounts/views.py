"""A member's own pages: joining, his account, and a forgotten password."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from sangar.core.explain import Refusal
from sangar.web.accounts import invitations, resets
from sangar.web.accounts.forms import ChangePasswordForm, EmailForm, ForgottenForm, SignUpForm
from sangar.web.accounts.limits import Limit, origin
from sangar.web.accounts.visitors import account_of
from sangar.web.mail import mail_is_set_up

FORGOTTEN = Limit("forgotten passwords", 10, 3600, "You have asked for many letters")
form_page = require_http_methods(["GET", "HEAD", "POST"])


@login_not_required
@never_cache
@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := invitations.standing().filter(token=token).first()) is None:
        return render(request, "accounts/dead-link.html", status=404)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            login(request, invitations.accept(invitation, form))
            return redirect("accounts:members" if invitation.first_owner else "home")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "invitation": invitation}
    return render(request, "accounts/join.html", context, status=400 if form.errors else 200)


@never_cache
@form_page
def account_page(request: HttpRequest) -> HttpResponse:
    if (account := account_of(request)) is None:
        return redirect_to_login(request.path)
    password = ChangePasswordForm(account, request.POST if "new_password1" in request.POST else None)
    email = EmailForm(request.POST if "email" in request.POST else None, initial={"email": account.email})
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed, and you are signed out everywhere else.")
    elif email.is_valid():
        account.email = email.cleaned_data["email"]
        account.save(update_fields=["email"])
        messages.success(request, "Your e-mail address is saved.")
    else:
        status = 400 if password.errors or email.errors else 200
        return render(request, "accounts/account.html", {"password": password, "email": email}, status=status)
    return redirect("accounts:account")


@login_not_required
@form_page
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST if request.method == "POST" else None)
    if asked := mail_is_set_up() and form.is_valid():
        FORGOTTEN.spend(origin(request))
        resets.mail_links(request, form.cleaned_data["who"])
    return render(request, "accounts/forgotten.html", {"form": form, "mail": mail_is_set_up(), "asked": asked})
