"""Which database to use: SQLite in the data folder, or PostgreSQL where `DATABASE_URL` names one."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url

from sangar.core.errors import InputError

CONNECTIONS = 10
"""Of each worker. Requests wait for one, since PostgreSQL by default refuses its hundred-and-first."""


def database_settings(environment: Mapping[str, str], folder: Path) -> dict[str, Any]:
    url = environment.get("DATABASE_URL", "").strip()
    return _postgresql(url) if url else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "sangar.sqlite3",
        "OPTIONS": {
            # Short of FULL, a power cut can take back the last commits. macOS needs fullfsync for the same promise.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",  # a deferred transaction fails at once if another wrote since it read
            "timeout": 60,
        },
        "TEST": {"NAME": folder / "test.sqlite3"},
    }


def _postgresql(url: str) -> dict[str, Any]:
    """No error repeats the address, which may hold a password."""
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        raise InputError(
            "DATABASE_URL should read like postgresql://user:password@host/database, with any punctuation in the"
            " password percent-encoded. Leave it unset for SQLite"
        )
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise InputError("DATABASE_URL needs PostgreSQL's driver. In Sangar's folder, run: pip install '.[postgres]'")
    pool = {"min_size": 1, "max_size": CONNECTIONS, "timeout": 30}
    return database | {"OPTIONS": {"connect_timeout": 10, **database.get("OPTIONS", {}), "pool": pool}}
