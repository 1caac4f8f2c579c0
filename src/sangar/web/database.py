"""Opening the database: one process at a time checks its version, backs it up and migrates it."""

import os
from datetime import UTC, datetime

import django
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.web.engines import Engine, PostgreSQL, SQLite


def set_up_django() -> None:
    if not apps.ready:
        os.environ["DJANGO_SETTINGS_MODULE"] = "sangar.web.settings"
        django.setup()


def open_database() -> None:
    """Makes it or brings it up to date. Models can be imported only after this.

    It leaves this thread's connection open, or SQLite would checkpoint its log as each request closed the last one.
    """
    set_up_django()
    engine: Engine = SQLite() if connection.vendor == "sqlite" else PostgreSQL()
    known = set(MigrationLoader(None).disk_migrations)
    try:
        with engine.alone() as applied:
            if newer := sorted(applied - known):
                raise InputError(
                    f"was last used by a newer Sangar, or by another program (it has {'.'.join(newer[0])}). "
                    "Nothing was changed. Upgrade Sangar, or put back the backup made before that upgrade",
                    engine.name,
                )
            if applied and applied != known and not os.environ.get("SANGAR_SKIP_BACKUP"):
                _back_up(engine)
            if applied != known:
                call_command("migrate", interactive=False, verbosity=0)
        connection.ensure_connection()
    except (DatabaseError, connection.Database.Error, OSError) as error:  # type: ignore[attr-defined]
        raise InputError(f"cannot be opened: {str(error).strip()}", engine.name) from None


def _back_up(engine: Engine) -> None:
    """A copy has its name only once it is whole."""
    path = home() / "backups" / f"before-upgrade-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}{engine.suffix}"
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        try:
            engine.copy_to(draft)
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"needs upgrading, but could not be backed up in {path.parent} first ({error.strerror or error}). "
            "Nothing was changed. Put that right, or back it up yourself and set SANGAR_SKIP_BACKUP=1",
            engine.name,
        ) from None
