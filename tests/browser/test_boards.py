"""Adding VASL boards as a player does."""

import re
import shutil

import pytest
from playwright.sync_api import expect

PATIENCE = 120_000


@pytest.fixture
def folder(shared, tmp_path):
    folder = tmp_path / "vasl"
    (folder / "boards").mkdir(parents=True)
    shutil.copy(shared / "vasl/boards/bd04", folder / "boards")
    (folder / "boards/bd07").write_text("not a board")
    (folder / "notes.txt").write_text("plainly not a board")
    return folder


@pytest.fixture
def page(page):
    page.route(re.compile("/thumbnail/mill"), lambda route: route.abort())  # it takes seconds to draw
    return page


@pytest.fixture
def bare_server(lasting_server):
    """With no boards but the built-in ones, before the test and after it."""
    shutil.rmtree(lasting_server.home / "boards", ignore_errors=True)
    yield lasting_server
    shutil.rmtree(lasting_server.home / "boards", ignore_errors=True)


def drop(page, *paths):
    devtools = page.context.new_cdp_session(page)
    box = page.locator(".drop-zone").bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})


def choose(page, button, paths):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(paths)


@pytest.mark.parametrize("way", ["drop files", "drop folder", "choose files", "choose folder"])
def test_good_board_is_added_and_the_rest_are_explained(page, bare_server, folder, way):
    page.goto(f"{bare_server.url}/boards/")
    expect(page.locator("[data-board=village]")).to_contain_text("Built in", timeout=PATIENCE)
    files = [path for path in folder.rglob("*") if path.is_file()]
    match way:
        case "drop files":
            drop(page, *files)
        case "drop folder":
            drop(page, folder)
        case "choose files":
            choose(page, "Choose files", files)
        case "choose folder":
            choose(page, "Choose a folder", folder)
    summary = "Added 1 board. 1 file could not be used. Skipped 1 file"
    expect(page.get_by_role("status")).to_contain_text(summary, timeout=PATIENCE)
    expect(page.locator(".add-results li")).to_contain_text(["bd07Not added", "bd04Added"])
    thumbnail = page.locator("[data-board='4'] img")
    thumbnail.scroll_into_view_if_needed()
    expect(thumbnail).to_have_js_property("naturalWidth", 720, timeout=PATIENCE)


def test_own_description_is_added(page, bare_server):
    page.goto(f"{bare_server.url}/boards/")
    choose(page, "Choose files", [{"name": "mill.yaml", "mimeType": "text/plain", "buffer": b"title: Mill lane"}])
    expect(page.locator("[data-board=mill]")).to_contain_text("Mill laneYour own", timeout=PATIENCE)


def test_stopped_server_is_reported(page, lasting_server):
    page.goto(f"{lasting_server.url}/boards/")
    page.route("**/boards/add", lambda route: route.abort("connectionrefused"))
    choose(page, "Choose files", [{"name": "bd04", "mimeType": "application/zip", "buffer": b"PK"}])
    expect(page.locator(".add-results")).to_contain_text("Sangar is not answering")
