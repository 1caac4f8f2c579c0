"""Middleware that every request passes, whichever app answers it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden, JsonResponse
from django.middleware.csrf import CsrfViewMiddleware

Respond = Callable[[HttpRequest], HttpResponseBase]

UPLOAD_LIMIT = 64 * 2**20
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(respond: Respond) -> Respond:
    """A page runs only the scripts that we serve as files, and loads nothing from another site."""

    def with_policy(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return with_policy


def upload_limit(respond: Respond) -> Respond:
    """Refuse a huge request before it is parsed. Django's own limit leaves out uploaded files."""

    def within_limit(request: HttpRequest) -> HttpResponseBase:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > UPLOAD_LIMIT:
            return JsonResponse({"error": f"larger than the limit of {UPLOAD_LIMIT // 2**20} MB"}, status=413)
        return respond(request)

    return within_limit


class CsrfEverywhere(CsrfViewMiddleware):
    """Django's CSRF check, with no view exempt: django-ninja exempts every API that has no login."""

    def process_view(
        self, request: HttpRequest, callback: Any, callback_args: Any, callback_kwargs: Any
    ) -> HttpResponseForbidden | None:
        unmarked = partial(callback)  # the same view, without its `csrf_exempt` attribute
        return super().process_view(request, unmarked, callback_args, callback_kwargs)
