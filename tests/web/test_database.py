"""Starting on a database that is old, new or from the future, on both engines. Each start is a process of its own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.postgres import new_database

START = """
import sys
from sangar.core.errors import InputError
from sangar.web.database import open_database
try:
    open_database()
except InputError as error:
    sys.exit(str(error))
"""
FORGET_A_MIGRATION = ("DROP TABLE django_session", "DELETE FROM django_migrations WHERE app = 'sessions'")
SESSIONS = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"


class Installation:
    def __init__(self, home, url):
        self.home, self.url, self.file = home, url, home / "sangar.sqlite3"

    def start(self, times=1):
        """At the same moment. What each said."""
        environment = {**os.environ, "SANGAR_HOME": str(self.home), "DATABASE_URL": self.url}
        command = [sys.executable, "-c", START]
        started = [subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) for _ in range(times)]
        return [each.communicate(timeout=300)[1] for each in started]

    def run(self, *statements):
        with closing(psycopg.connect(self.url) if self.url else sqlite3.connect(self.file)) as connection:
            cursor = [connection.execute(statement) for statement in statements][-1]
            row = cursor.description and cursor.fetchone()
            connection.commit()
        return row and row[0]

    def restored(self, backup, request):
        if not self.url:
            (other := Installation(self.home, "")).file = backup
            return other
        url = new_database(request.getfixturevalue("postgres"))
        subprocess.run(["pg_restore", f"--dbname={url}", backup], check=True, timeout=300)
        return Installation(self.home, url)


@pytest.fixture(params=["sqlite", "postgresql"])
def installation(request, tmp_path):
    return Installation(
        tmp_path, new_database(request.getfixturevalue("postgres")) if request.param != "sqlite" else ""
    )


def test_a_database_is_backed_up_before_one_of_two_starts_migrates_it_and_a_newer_one_is_refused(installation, request):
    backups = installation.home / "backups"
    assert installation.start() == [""] and not backups.exists()

    installation.run(*FORGET_A_MIGRATION)
    backups.write_text("A file is in the way.")
    assert "could not be backed up" in installation.start()[0]
    assert installation.run(SESSIONS) == 0

    backups.unlink()
    assert installation.start(times=2) == ["", ""]
    [backup] = backups.iterdir()
    assert (installation.run(SESSIONS), installation.restored(backup, request).run(SESSIONS)) == (1, 0)

    future = "INSERT INTO django_migrations (app, name, applied) VALUES ('table', '0999_later', '2040-01-01')"
    installation.run(*FORGET_A_MIGRATION, future)
    if not installation.url:
        installation.run("PRAGMA journal_mode=DELETE")  # which Django's first connection would change
    before = installation.url or installation.file.read_bytes()
    assert "newer Sangar" in installation.start()[0]
    assert (installation.url or installation.file.read_bytes()) == before
    assert (installation.run(SESSIONS), list(backups.iterdir())) == (0, [backup])
