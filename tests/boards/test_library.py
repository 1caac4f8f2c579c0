import pytest

from sangar.boards.library import BoardEntry, add_board, find_board, list_boards
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from tests.boards.archives import archive, empty_pixels


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_added_board_is_found_whatever_the_case_or_zeros():
    assert add_board("BD07", archive()) == BoardEntry("7", "Board 7", builtin=False)
    assert find_board("07") is find_board("7")
    assert find_board("Village").name == "village"


def test_boards_are_listed_built_in_first_and_then_by_number():
    for filename in ("bd10", "bdBFPA", "bd02 (1).zip"):
        add_board(filename, archive())
    assert [entry.name for entry in list_boards() if not entry.builtin] == ["2", "10", "bfpa"]
    assert {"village", "farmland", "blank"} <= {entry.name for entry in list_boards()[:-3]}


@pytest.mark.parametrize("filename", ["../../bd07", "C:\\boards\\bd07", "/boards/bd7"])
def test_filename_is_never_a_path(home, tmp_path, filename):
    add_board(filename, archive())
    assert sorted(tmp_path.rglob("*")) == [home, home / "boards", home / "boards" / "bd07"]


@pytest.mark.parametrize("filename", ["notes.txt", "bd", "bd..", "bdvillage", "bd07/..", "bd07\0", ""])
def test_other_names_are_refused(home, filename):
    with pytest.raises(InputError, match=r"named bd|built-in"):
        add_board(filename, archive())
    assert not home.exists()


def test_bad_archive_leaves_the_old_board_alone(home):
    add_board("bd07", sound := archive())
    with pytest.raises(InputError, match="bd07: the picture is damaged"):
        add_board("bd07", archive(entries={"bd07.gif": b"no picture"}))
    assert (home / "boards" / "bd07").read_bytes() == sound


def test_replacing_a_board_changes_its_maps():
    add_board("bd07", archive())
    before = load_map("7")
    assert load_map("7") is before
    add_board("bd07", archive(empty_pixels() + 24))
    assert load_map("7").hashes["7"] != before.hashes["7"]


def test_chosen_folder_comes_before_added_boards(tmp_path, monkeypatch):
    add_board("bd07", archive())
    (tmp_path / "bd07").write_bytes(archive(empty_pixels() + 24))
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path))
    assert find_board("7").terrain.all()


def test_missing_board_says_how_to_add_it(monkeypatch, tmp_path):
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path / "nowhere"))
    with pytest.raises(InputError, match=r"no board '4': add its VASL file bd04.*SANGAR_BOARDS.*not a folder"):
        load_map("4r")


def test_board_whose_name_ends_in_r_is_not_taken_for_a_reversed_one():
    add_board("bdr", archive())
    assert load_map("r").hex("A1") == (0, 1)
    assert load_map("rr").hex("A1") == (32, 10)
