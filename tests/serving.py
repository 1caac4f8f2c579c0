"""Sangar's server as a player runs it: a process of its own."""

import gc
import importlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import time

_STARTED = re.compile(r"Sangar is at (http://\S+:(\d+))/")

SEEDED = """
import itertools, sangar.core.dice
sangar.core.dice.new_seed = map(str, itertools.count()).__next__
"""
HURRIED = """
import gc, whitenoise.middleware
gc.set_threshold(20_000)
whitenoise.middleware.WhiteNoiseMiddleware.immutable_file_test = lambda *_: True
"""
_MAIN = "import runpy; runpy.run_module('sangar', run_name='__main__')"


class Server:
    """`python -m sangar ARGUMENTS` on a free loopback port. It runs from entering a `with` block until leaving it."""

    def __init__(self, home, arguments=("serve", "--no-browser"), seeded=False, hurried=False, **environment):
        """If it is `seeded`, its games and campaigns have the same dice in every run.

        If it is `hurried`, it seldom collects garbage, and lets a browser keep its static files without asking again.
        """
        prelude = SEEDED * seeded + HURRIED * hurried
        self._program = ("-c", prelude + _MAIN) if prelude else ("-m", "sangar")
        self.home = home
        self.port = 0
        self.url = None
        """Such as `http://127.0.0.1:40123`, with no final slash."""
        self.process = None
        self._arguments = arguments
        self._environment = environment
        self._log = home.with_name(f"{home.name}.log")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Start, or start again on the same port and data folder."""
        earlier = len(self.output())
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self._program, *self._arguments, "--port", str(self.port)],
                env={**os.environ, "SANGAR_HOME": str(self.home), **self._environment},
                cwd=self.home.parent,
                stdout=log,
                stderr=log,
            )
        give_up = time.monotonic() + 120
        while not (found := _STARTED.search(self.output()[earlier:])):
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.output()}")
            time.sleep(0.05)
        self.url, self.port = found[1], int(found[2])

    def kill(self):
        """Stop it dead, with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def output(self):
        """All that it has written to its terminal."""
        return self._log.read_text(errors="replace") if self._log.exists() else ""


class ForkedServer:
    """The same, but starting in a moment: this process imports Sangar once, and forks each server.

    So it is for a script of its own, with no other thread and no Django settings yet, and not for Windows.
    """

    def __init__(self, home, **environment):
        self.home, self.port, self.pid = home, 0, None
        self._log = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
        os.environ.update(SANGAR_HOME=str(home), **environment)

    def __enter__(self):
        from django.db.migrations.loader import MigrationLoader

        from sangar.web.server import warm_up

        for name in ("sangar.web.urls", "uvicorn.protocols.http.auto", "uvicorn.lifespan.off"):
            importlib.import_module(name)
        MigrationLoader(None)
        warm_up()
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    def start(self, wait=True):
        from sangar.cli.main import main

        earlier = len(self.output())
        sys.stdout.flush()
        gc.freeze()  # or the first collection would copy every page
        self.pid = os.fork()
        if not self.pid:
            try:
                for stream in (1, 2):
                    os.dup2(self._log.fileno(), stream)
                sys.argv[1:] = ["serve", "--no-browser", "--workers=1", f"--port={self.port}"]
                main()
            finally:
                os._exit(1)
        while wait and not (found := _STARTED.search(self.output()[earlier:])):
            if os.waitpid(self.pid, os.WNOHANG)[0]:
                self.pid = None
                raise RuntimeError(f"the server did not start:\n{self.output()}")
            time.sleep(0.03)
        self.port = int(found[2]) if wait else self.port

    def kill(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
            self.pid = None

    def output(self):
        self._log.seek(0)
        return self._log.read()
