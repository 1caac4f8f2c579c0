import json
import subprocess
import sys

import pytest

from sangar.cli.main import main
from tests.boards.archives import archive, empty_pixels, overlay_archive


@pytest.fixture
def los(monkeypatch, capsys, tmp_path):
    """Runs the command beside a board 7 that has woods in C4, grain in E4 and an unknown code in G4."""
    terrain = empty_pixels()
    terrain[215:235, 100:125], terrain[215:235, 215:235], terrain[220:230, 335:340] = 60, 24, 251
    (tmp_path / "bd07").write_bytes(archive(terrain))
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sangar", "los", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("arguments", "ruling"),
    [
        ("c1 7c8", "7C1 to 7C8, range 7: blocked (woods in 7C4)"),
        ("E1 E8", "7E1 to 7E8, range 7: clear, +1 hindrance (grain in 7E4)"),
        ("E1 E8 --month 2", "7E1 to 7E8, range 7: clear"),
    ],
)
def test_one_ruling(los, arguments, ruling):
    assert los("7", *arguments.split())[:2] == (0, ruling + "\n")


def test_transformations_apply_in_order(los):
    ruling = los("7", "C1", "C8", "--transform", "woods are grain", "--transform", "pacific")[1]
    assert ruling == "7C1 to 7C8, range 7: clear, +1 hindrance (kunai in 7C4)\n"


def test_close_call_is_pointed_out(los, tmp_path):
    terrain = empty_pixels()
    terrain[215:235, 114:125] = 60
    (tmp_path / "bd08").write_bytes(archive(terrain))
    warning = "only just misses woods in 8C4"
    assert los("8", "C1", "C8")[1] == f"8C1 to 8C8, range 7: clear\nA close call: the thread {warning}.\n"
    assert json.loads(los("8", "C1", "C8", "--json")[1])["graze"] == warning


def test_json_is_alone_on_standard_output(los):
    _, output, errors = los("7", "C1", "C8", "--json")
    expected = {"from": "7C1", "to": "7C8", "range": 7, "blocked": True, "hindrance": None}
    assert json.loads(output) == expected | {"obstruction": "woods in 7C4", "graze": ""}
    assert "warning: board 7: unknown terrain code 251" in errors


@pytest.mark.parametrize(
    "content",
    [
        b"from,to\n7E1,7E8\n7C1,7C8\n7A1,7A1\n",
        "My lines\r\nNote;To;From\r\nx;7E8;7E1\r\n\r\n;7C8; 7C1\r\n;7A1;7A1".encode("utf-16"),
    ],
)
def test_pairs_are_answered_in_order(los, tmp_path, content):
    (tmp_path / "pairs.csv").write_bytes(content)
    rows = ["from,to,range,blocked,hindrance", "7E1,7E8,7,0,1", "7C1,7C8,7,1,", "7A1,7A1,0,0,0"]
    assert los("7", "--pairs", "pairs.csv")[1].splitlines() == rows
    assert [row["hindrance"] for row in json.loads(los("7", "--pairs", "pairs.csv", "--json")[1])] == [1, None, 0]


def test_file_with_no_pairs_gives_only_the_header(los, tmp_path):
    (tmp_path / "pairs.csv").write_text("from,to\n")
    assert los("blank", "--pairs", "pairs.csv") == (0, "from,to,range,blocked,hindrance\n", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("from,to\nC1,C2\nC1,C99\n", "pairs.csv, line 3: no hex 'C99'"),
        ("from,to\nC1\n", "pairs.csv, line 2: the to column is empty"),
        ("C1,C2\n", "pairs.csv, line 1: no header row"),
    ],
)
def test_bad_row_is_named_and_nothing_is_answered(los, tmp_path, content, message):
    (tmp_path / "pairs.csv").write_text(content)
    status, output, errors = los("blank", "--pairs", "pairs.csv")
    assert (status, output) == (2, "")
    assert message in errors


@pytest.mark.parametrize("arguments", ["blank", "blank C1", "blank C1 C2 --pairs x", "blank --pairs x", "9 C1 C2"])
def test_bad_arguments_exit_with_a_message(los, arguments):
    status, output, errors = los(*arguments.split())
    assert (status, output, errors[:8]) == (2, "", "sangar: ")


def test_command_line_loads_nothing_heavy_until_it_runs():
    script = "import sys, sangar.cli.main; print(sorted({'numba', 'numpy', 'django'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_an_overlay_is_laid(los, tmp_path):
    (tmp_path / "overlays").mkdir()
    (tmp_path / "overlays" / "ovrQ").write_bytes(overlay_archive())
    assert "blocked (woods in K5)" in los("blank", "K2", "K8", "--overlay", "Q1 on K5-K4")[1]
