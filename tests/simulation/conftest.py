"""`sangar` in the tests' own process, with a data folder of its own."""

import json
import sys

import pytest

from sangar.cli.main import main


@pytest.fixture
def sangar(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path / "home"))

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["sangar", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def summary(sangar):
    def run(line, *more):
        jobs = "" if "--jobs" in line or "--scheduler" in line else "--jobs 1"
        code, output, errors = sangar(f"simulate --json {jobs} {line}", *more)
        assert (code, errors) == (0, "")
        return json.loads(output)

    return run
