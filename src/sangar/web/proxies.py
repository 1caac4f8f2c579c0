"""Requests that a proxy has passed on: believing one that the settings expect, and noticing one that they do not."""

import ipaddress
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sangar.core.errors import InputError
from sangar.web.bodies import Application, Receive, Scope, Send

_SIGNS = ("forward", "via", "real-ip", "client-ip", "connecting-ip", "x-original-", "x-envoy-", "tailscale-")
"""In the names of the headers that proxies add."""


def behind_proxy(application: Application) -> Application:
    """A trusted proxy names the visitor's address. Its requests have the public address's scheme unless it says not."""
    try:
        networks = [ipaddress.ip_network(each) for each in settings.TRUSTED_PROXIES]
    except ValueError as error:
        raise InputError(f"SANGAR_PROXIES should list addresses or networks, like 172.17.0.0/16: {error}") from None
    middleware: Any = ProxyHeadersMiddleware
    believing = middleware(application, settings.TRUSTED_PROXIES)

    async def passed_on(scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(TypeError, ValueError):  # a Unix socket has no address
            peer = ipaddress.ip_address(scope["client"][0])
            if settings.SECURE_SSL_REDIRECT and any(peer in network for network in networks):
                scope["scheme"] = "https"
        await believing(scope, receive, send)

    return passed_on


def came_through_proxy(request: HttpRequest) -> bool:
    """Left to itself nginx adds no header, but it speaks HTTP/1.0, which no browser does."""
    if getattr(request, "scope", {}).get("http_version") == "1.0":
        return True
    return any(sign in name.lower() for name in request.headers for sign in _SIGNS)
