"""Middleware that every request passes, whichever app answers it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.deprecation import MiddlewareMixin

Respond = Callable[[HttpRequest], HttpResponseBase]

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


class CsrfEverywhere(MiddlewareMixin):
    """Django's CSRF check, for the views that are exempt too: django-ninja exempts every API that has no login."""

    def process_view(
        self, request: HttpRequest, callback: Any, callback_args: Any, callback_kwargs: Any
    ) -> HttpResponseForbidden | None:
        unmarked = partial(callback)  # the same view, without its `csrf_exempt` attribute
        return CsrfViewMiddleware(self.get_response).process_view(request, unmarked, callback_args, callback_kwargs)
