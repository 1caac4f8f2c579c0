"""Requests that a proxy has passed on: believing one that the settings expect, and noticing one that they do not."""

import ipaddress
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sangar.core.errors import InputError
from sangar.web.bodies import Application, Receive, Scope, Send

_SIGNS = ("forward", "via", "real-ip", "client-ip", "connecting-ip", "x-original-", "x-envoy-", "tailscale-")
"""In the names of the headers that proxies add."""
_SOCKET_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_PEOPLE = range(1000, 60_000)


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
    scope = getattr(request, "scope", {})
    if scope.get("http_version") == "1.0":
        return True
    if any(sign in name.lower() for name in request.headers for sign in _SIGNS):
        return True
    # nginx does not pass on a browser's keep-alive, so a request that has it is spared the search.
    if request.headers.get("Connection", "").lower() == "keep-alive" or not scope.get("client"):
        return False
    if "from_service" not in scope:
        scope["from_service"] = opened_by_service(scope["client"][1], scope["server"][1])
    return bool(scope["from_service"])


def opened_by_service(port: int, our_port: int) -> bool:
    """Whether a connection's other end belongs to a system account such as www-data, which only Linux tells."""
    for table in _SOCKET_TABLES:
        with suppress(OSError):
            for line in table.read_text().splitlines()[1:]:
                _, local, remote, _, _, _, _, user, *_ = line.split()
                if local.endswith(f":{port:04X}") and remote.endswith(f":{our_port:04X}") and int(user) != 0:
                    return int(user) not in _PEOPLE and int(user) != os.getuid()
    return False
