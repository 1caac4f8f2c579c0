"""Who a request is from, and whether he must sign in."""

import ipaddress
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from sangar.web.accounts.models import Account
from sangar.web.proxies import came_through_proxy
from sangar.web.refusals import refusal, wants_json


def account_of(request: HttpRequest) -> Account | None:
    return request.user if isinstance(request.user, Account) else None


def needs_no_login(request: HttpRequest) -> bool:
    """It comes from the computer that Sangar runs on, not by way of a proxy there, and the settings trust that."""
    if settings.LOGIN_REQUIRED or came_through_proxy(request):
        return False
    try:
        return ipaddress.ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False


def is_owner(request: HttpRequest) -> bool:
    """Whoever signs in has only his account's rights, even on the owner's computer."""
    account = account_of(request)
    return account.is_superuser if account else needs_no_login(request)


def must_own(request: HttpRequest) -> None:
    if not is_owner(request):
        raise PermissionDenied("This is for the owner of this Sangar.")


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {
        "visitor_is_owner": lambda: is_owner(request),
        "unexpected_proxy": lambda: not settings.LOGIN_REQUIRED and came_through_proxy(request),
        "public_url": settings.PUBLIC_URL,
    }


class LoginUnlessLocal(LoginRequiredMiddleware):
    """A view that checks its visitors itself is marked `login_not_required`."""

    def process_view(
        self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        if needs_no_login(request):
            return None
        to_sign_in = super().process_view(request, view_func, view_args, view_kwargs)
        if to_sign_in and wants_json(request):
            return refusal(request, 401, "You are not signed in. Reload the page to sign in.")
        return to_sign_in
