import json
import sys

import numpy as np
import pytest
from PIL import Image

from sangar.boards.library import find_board
from sangar.cli.main import main
from tests.boards.archives import archive


@pytest.fixture
def boards(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(arguments=""):
        monkeypatch.setattr(sys, "argv", ["sangar", "boards", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_list_names_boards_kinds_and_overlays(boards):
    assert all(word in boards()[1] for word in ("Market town", "rugged", "hillock-2"))
    assert {"name": "town", "title": "Market town", "source": "built in"} in json.loads(boards("--json")[1])


def test_a_folder_is_added_in_spite_of_one_bad_file(boards, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for name, content in {"bd01": b"junk", "bd07": archive(), "mill.yaml": b"title: Mill", "notes.txt": b""}.items():
        (folder / name).write_bytes(content)
    status, out, err = boards("add mine")
    assert (status, out) == (2, "Added 7: Board 7\nAdded mill: Mill\n")
    assert err.startswith("sangar: bd01")
    assert [row["source"] for row in json.loads(boards("--json")[1])[-2:]] == ["VASL", "your own"]


def test_a_new_description_is_the_board_of_that_seed(boards):
    assert boards("new desert --seed 17 --out mine.yaml")[0] == boards("add mine.yaml")[0] == 0
    assert find_board("mine").content_hash == find_board("desert-17").content_hash
    assert "cannot be saved" in boards("new town --out mine.yaml")[2]


def test_a_map_is_drawn_with_or_without_its_grid(boards):
    assert boards("draw blank --out grid.png")[0] == boards("draw blank --no-grid --out bare.png")[0] == 0
    grid, bare = (np.asarray(Image.open(name)) for name in ("grid.png", "bare.png"))
    assert grid.shape == (645, 1800, 3)
    assert 0.03 < (grid != bare).any(axis=2).mean() < 0.2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("add nothing.yaml", "cannot be read"),
        ("add .", "holds no file"),
        ("new dessert", "did you mean 'desert'"),
        ("new desert --seed -1", "the seed must be"),
        ("draw blank --out map.jpg", "must end in .png"),
        ("draw blank --out nowhere/map.png", "no such folder"),
        ("draw 99 --out map.png", "no board '99'"),
    ],
)
def test_bad_input_exits_2_with_its_cause(boards, arguments, cause):
    status, _, err = boards(arguments)
    assert status == 2
    assert cause in err
