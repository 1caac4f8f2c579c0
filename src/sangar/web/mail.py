"""E-mail, and its settings from the environment. With no server named, nothing is sent."""

import logging
from collections.abc import Mapping

from django.conf import settings
from django.core.mail import send_mail

from sangar.core.errors import InputError

_TLS_FROM_THE_START = 465


def mail_settings(environment: Mapping[str, str]) -> dict[str, object]:
    """A password is sent only over TLS.

    >>> mail_settings({"SANGAR_EMAIL_USER": "hq@example.org"})["EMAIL_USE_TLS"]
    True
    """
    host, port, user, password, sender = (
        environment.get(f"SANGAR_EMAIL_{name}", "") for name in ("HOST", "PORT", "USER", "PASSWORD", "FROM")
    )
    port = port.strip() or "587"
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16):
        raise InputError(f"SANGAR_EMAIL_PORT should be a port number, not {port[:80]!r}")
    return {
        "EMAIL_HOST": host.strip(),
        "EMAIL_PORT": int(port),
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_SSL": int(port) == _TLS_FROM_THE_START,
        "EMAIL_USE_TLS": bool(user) and int(port) != _TLS_FROM_THE_START,
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender or user or "sangar@localhost",
    }


def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send_letter(to: str, subject: str, text: str) -> bool:
    """Whether it went. A failure is logged, and never raised."""
    try:
        return bool(to and mail_is_set_up() and send_mail(" ".join(subject.split()), text, None, [to]))
    except (OSError, ValueError) as error:
        logging.getLogger(__name__).warning("E-mail failed: %s", error)
        return False
