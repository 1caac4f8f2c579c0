import io
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sangar.boards.library import find_board
from sangar.boards.map import Map, load_map
from sangar.web.boards.pictures import _board_picture, picture_response


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))
    return tmp_path


def upload(client, name, content):
    return client.post("/boards/add", {"file": SimpleUploadedFile(name, content)})


def listed(client):
    return {board["name"]: board for board in client.get("/boards/list").json()["boards"]}


def picture(response):
    assert response["Content-Type"] == "image/webp"
    return Image.open(io.BytesIO(response.content))


def test_uploaded_board_is_listed_with_a_thumbnail(client, shared):
    response = upload(client, "bd04", (shared / "vasl/boards/bd04").read_bytes())
    assert response.status_code == 201
    assert listed(client)["4"] == response.json()
    assert not response.json()["builtin"]
    assert picture(client.get(response.json()["thumbnail"])).size == (720, 258)


def test_replaced_board_gets_a_new_picture(client, shared):
    pictures = []
    for source in ("bd04", "bd05"):
        board = upload(client, "bd04", (shared / "vasl/boards" / source).read_bytes()).json()
        pictures.append(client.get(board["thumbnail"]).content)
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize(("name", "content"), [("bd07", b"no archive"), ("bd07", b""), ("notes.txt", b"PK\x03\x04")])
def test_bad_upload_is_explained_and_adds_nothing(client, name, content):
    before = listed(client)
    response = upload(client, name, content)
    assert response.status_code == 400
    assert response.json()["error"]
    assert listed(client) == before


def test_upload_needs_a_file(client):
    assert client.post("/boards/add").json() == {"error": "no file was sent"}
    assert client.get("/boards/add").status_code == 405


@pytest.mark.parametrize("name", ["99", "village%20village"])
def test_only_listed_boards_have_thumbnails(client, name):
    assert client.get(f"/boards/thumbnail/{name}").status_code == 404


def test_our_own_boards_ship_ready_drawn(client):
    pictures = [board["thumbnail"] for board in listed(client).values() if board["builtin"]]
    assert pictures and all(address.startswith("/static/") for address in pictures)
    assert [address for address in pictures if client.head(address).status_code != 200] == [], "run make posters"


def test_browser_keeps_a_picture_that_has_not_changed(client):
    address = "/boards/thumbnail/blank"
    assert client.get(address, headers={"If-None-Match": client.get(address)["ETag"]}).status_code == 304


def test_picture_is_drawn_once_for_each_width(home, monkeypatch):
    field = load_map("blank")
    small, whole = picture_response(field, 300), picture_response(field)
    assert picture(small).width == 300
    assert picture(whole).size == field.picture().size
    monkeypatch.setattr(Map, "picture", None)
    assert picture_response(field, 300).content == small.content
    assert [path.suffix for path in (home / "pictures").iterdir()] == [".webp", ".webp"]


def test_one_of_our_boards_is_painted_once_whatever_is_laid_on_it(home):
    painted = []
    board = replace(find_board("desert-26"), draw=lambda: painted.append(1) or Image.new("RGB", (64, 32), "tan"))
    assert _board_picture(board).size == _board_picture(board).size == (64, 32)
    assert len(painted) == 1


def test_picture_is_served_even_if_it_cannot_be_kept(home):
    (home / "pictures").write_text("a file where the folder should be")
    assert picture(picture_response(load_map("blank"), 300)).width == 300
