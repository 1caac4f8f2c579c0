"""A real PostgreSQL, in a scratch folder and on a free loopback port.

`python tests/postgres.py COMMAND ...` runs a command with one, which it names in SANGAR_TEST_POSTGRES.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

VARIABLE = "SANGAR_TEST_POSTGRES"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return found and Path(found).resolve().parent


@contextmanager
def running():
    """Its address, with no database. One that is running already is shared."""
    if url := os.environ.get(VARIABLE):
        yield url
        return
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # PostgreSQL will not run as root
    with tempfile.TemporaryDirectory(prefix="sangar-postgres-", dir="/tmp" if user else None) as folder:
        Path(folder, "password").write_text(password := secrets.token_hex(12))
        for path in (folder, Path(folder, "password")) if user else ():
            shutil.chown(path, user)

        quietly = {"cwd": folder, "user": user, "stdout": subprocess.DEVNULL}
        signing_in = ("--username=sangar", "--pwfile=password", "--auth=scram-sha-256")
        initdb = [programs() / "initdb", "data", *signing_in, "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, check=True, **quietly)
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = ("-h", "127.0.0.1", "-p", port := str(free.getsockname()[1]))
        command = [programs() / "postgres", "-D", "data", *address, "-k", "", "--log_min_messages=panic"]
        with subprocess.Popen(command, **quietly) as server:
            try:
                while subprocess.run([programs() / "pg_isready", *address], check=False, **quietly).returncode:
                    if server.poll() is not None:
                        raise RuntimeError("PostgreSQL did not start")
                    time.sleep(0.1)
                yield f"postgresql://sangar:{password}@127.0.0.1:{port}"
            finally:
                server.send_signal(signal.SIGINT)


def new_database(server):
    """The `DATABASE_URL` of an empty one."""
    import psycopg

    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {(name := f'sangar_{secrets.token_hex(6)}')}")
    return f"{server}/{name}"


if __name__ == "__main__":
    with running() as url:
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, VARIABLE: url}, check=False).returncode)
