import json
import subprocess
import sys

import pytest

from sangar.cli.main import main

SITUATION = """\
title: A shot into the woods
map: blank
terrain: {C6: woods}
attacker: german
phase: prep-fire
units:
  - {id: me, side: german, unit: 4-6-7, at: C3}
  - {id: you, side: american, unit: 6-6-6, at: C6}
questions:
  - {ask: fire, by: me, target: you, expect: {drm: 0}}
  - {ask: fire, by: me, target: you, using: [57mm RCL]}
"""


@pytest.fixture
def ask(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sangar", "ask", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_people_get_the_ruling_its_odds_and_what_was_unexpected(ask, tmp_path):
    (file := tmp_path / "shot.yaml").write_text(SITUATION)
    status, out, _ = ask(file)
    assert status == 0
    for words in ("1. fire by me at you (line 10)", "woods: +1 (B13)", "% #", "NOT AS EXPECTED: drm is 1, not 0"):
        assert words in out
    assert out.endswith("1 of 2 answered, 1 not as expected, 1 not supported.\n")


def test_a_file_saved_on_windows_gives_the_same_answers(ask, tmp_path):
    (plain := tmp_path / "plain.yaml").write_text(SITUATION)
    (windows := tmp_path / "windows.yaml").write_bytes(SITUATION.replace("\n", "\r\n").encode("utf-16"))
    assert ask(windows, "--json") == ask(plain, "--json")
    assert [answer["ask"] for answer in json.loads(ask(plain, "--json")[1])] == ["fire", "fire"]


def test_a_file_pasted_with_its_markdown_fence_is_read_and_keeps_its_line_numbers(ask, tmp_path):
    (file := tmp_path / "shot.yaml").write_text(f"```yaml\n{SITUATION}```\n")
    assert "1. fire by me at you (line 11)" in ask(file)[1]


def test_a_mistake_exits_2_with_nothing_on_standard_output(ask, tmp_path):
    (file := tmp_path / "shot.yaml").write_text(SITUATION.replace("target: you", "target: yuo"))
    status, out, err = ask(file, "--json")
    assert (status, out) == (2, "")
    assert err.startswith(f"sangar: {file}, line 10: unknown unit id 'yuo'")
    assert ask(tmp_path / "absent.yaml")[0] == 2


@pytest.mark.parametrize("folder", ["basics", "infantry", "cavalry", "vehicles", "night"])
def test_every_acceptance_case_passes(ask, shared, vasl_boards, folder):
    files = sorted(shared.glob(f"cases/{folder}/*.yaml"))
    assert files
    for file in files:
        status, out, err = ask(file, "--json")
        assert status == 0, err
        assert [answer for answer in json.loads(out) if not answer["ok"]] == [], file


@pytest.mark.parametrize("command", ["ask", "odds"])
def test_help_loads_neither_numba_nor_django(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "sangar", command, "--help"]
    imports = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert "numba" not in imports
    assert "django" not in imports
