"""What differs between SQLite and PostgreSQL before Django takes over: locking, reading the version, and copying."""

import os
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

Migrations = set[tuple[str, str]]
_APPLIED = "SELECT app, name FROM django_migrations"
_LONGEST_WAIT = 600
_LOCK = int.from_bytes(b"sangar")


class SQLite:
    suffix = ".sqlite3"

    def __init__(self) -> None:
        self.name = str(connection.settings_dict["NAME"])
        self._path = Path(self.name)

    @contextmanager
    def alone(self) -> Iterator[Migrations]:
        """The migrations that it has had, while any other Sangar waits to start.

        The lock is a transaction on an empty database, which works on every system and ends with its process.
        """
        with closing(sqlite3.connect(self._path.with_suffix(".lock"), _LONGEST_WAIT, isolation_level=None)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if not self._path.exists():
                self._path.touch(0o600)  # it holds the passwords' hashes and the dice to come
            with self._reading() as database:
                begun = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchall()
                applied = set(database.execute(_APPLIED)) if begun else set()
            yield applied

    def copy_to(self, path: Path) -> None:
        try:
            with self._reading() as database, closing(sqlite3.connect(path)) as copy:
                database.backup(copy)
        except sqlite3.Error as error:
            raise OSError(str(error)) from None

    def _reading(self) -> closing[sqlite3.Connection]:
        """Django's own connection would write to the file, to set its journal mode.

        A journal left by a crash in the midst of that can be rolled back only by a writer.
        """
        mode = "rw" if Path(f"{self._path}-journal").exists() else "ro"
        return closing(sqlite3.connect(f"{self._path.as_uri()}?mode={mode}", _LONGEST_WAIT, uri=True))


class PostgreSQL:
    suffix = ".dump"

    def __init__(self) -> None:
        self.name = f"the PostgreSQL database {connection.settings_dict['NAME']}"

    @contextmanager
    def alone(self) -> Iterator[Migrations]:
        """On a connection outside Django's pool, which would answer a wrong password only with a timeout."""
        import psycopg

        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
            database.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
            [(begun,)] = database.execute("SELECT to_regclass('django_migrations')")
            yield {(app, name) for app, name in database.execute(_APPLIED)} if begun else set()

    def copy_to(self, path: Path) -> None:
        if not (program := shutil.which("pg_dump")):
            raise OSError("pg_dump is not on the PATH")
        options = ["--format=custom", "--no-password", f"--file={path}"]
        (_, *arguments), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
        environment = {**os.environ, **(secrets or {})}
        dumped = subprocess.run([program, *arguments], env=environment, capture_output=True, text=True, check=False)
        if dumped.returncode:
            raise OSError(dumped.stderr.strip())


Engine = SQLite | PostgreSQL
