"""Where other people reach this Sangar, and the settings that follow from that."""

import re
from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest

from sangar.core.errors import InputError

_URL = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::(?P<port>\d{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_LOOPBACK_NETWORKS = ("127.0.0.0/8", "::1", "::ffff:127.0.0.0/104")
_HSTS_SECONDS = 30 * 24 * 3600
"""Browsers' preload lists take nothing under a year, so a club can still change its mind."""


def read_public_url(text: str) -> tuple[str, str]:
    """The address as a browser writes its origin, and its host.

    >>> read_public_url("HTTPS://Club.Example.org:443/")
    ('https://club.example.org', 'club.example.org')
    """
    found = _URL.fullmatch(text.strip().lower())
    if not found or not 0 < (port := int(found["port"] or _USUAL_PORTS[found["scheme"]])) < 2**16:
        raise InputError(
            f"the public address should read like https://asl.example.org, with no path, not {text[:80]!r}"
        )
    ending = "" if port == _USUAL_PORTS[found["scheme"]] else f":{port}"
    return f"{found['scheme']}://{found['host']}{ending}", found["host"]


def address_settings(environment: Mapping[str, str]) -> dict[str, object]:
    """A public address makes everybody sign in, and one with TLS keeps browsers and cookies off plain HTTP."""
    given = environment.get("SANGAR_PUBLIC_URL", "").strip()
    url, host = read_public_url(given) if given else ("", "")
    asked = environment.get("SANGAR_REQUIRE_LOGIN", "").strip().lower() not in ("", "0", "no", "false")
    tls = url.startswith("https:")
    return {
        "PUBLIC_URL": url,
        "LOGIN_REQUIRED": asked or bool(url),
        "ALLOWED_HOSTS": [*_LOOPBACK_NAMES, *_listed(host), *_listed(environment.get("SANGAR_HOSTS", ""))],
        "TRUSTED_PROXIES": [*_LOOPBACK_NETWORKS, *_listed(environment.get("SANGAR_PROXIES", ""))],
        "CSRF_TRUSTED_ORIGINS": _listed(url),
        "CSRF_COOKIE_SECURE": tls,
        "SESSION_COOKIE_SECURE": tls,
        "SECURE_SSL_REDIRECT": tls,
        "SECURE_SSL_HOST": url.removeprefix("https://") if tls else None,
        "SECURE_HSTS_SECONDS": _HSTS_SECONDS if tls else 0,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": tls,
        "SECURE_HSTS_PRELOAD": tls,
    }


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def public_link(request: HttpRequest | None, path: str) -> str:
    """A link for somebody else. With no public address, it has the one that the request came to."""
    if settings.PUBLIC_URL or request is None:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)
