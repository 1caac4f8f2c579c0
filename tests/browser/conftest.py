"""A real server, and a real browser to look at it."""

import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tabletop import PATIENCE
from tests.serving import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
THRIFTY = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]

expect.set_options(timeout=PATIENCE)  # on a busy machine a map takes longer to draw than the default five seconds


@pytest.fixture(scope="session")
def pictures(tmp_path_factory):
    """One cache for every server of every worker, since a board takes seconds to draw."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "pictures"
    folder.mkdir(exist_ok=True)
    return folder


def _serving(folder, pictures, seeded=False):
    (folder / "home").mkdir()
    (folder / "home" / "pictures").symlink_to(pictures, target_is_directory=True)
    with Server(folder / "home", seeded=seeded, hurried=True) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def server(tmp_path, pictures):
    """`sangar serve` with no games and no boards. A traceback in its terminal fails the test."""
    yield from _serving(tmp_path, pictures)


@pytest.fixture
def seeded_server(tmp_path, pictures):
    """The same, with the same dice in every run."""
    yield from _serving(tmp_path, pictures, seeded=True)


@pytest.fixture(scope="package")
def lasting_server(tmp_path_factory, pictures):
    """One for all tests that can put up with each other's games. They must leave it running."""
    yield from _serving(tmp_path_factory.mktemp("server"), pictures)


@pytest.fixture(scope="package")
def browser(chromium):
    # Not for the whole session: while Playwright's event loop runs, Django refuses to use the database.
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *THRIFTY])
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def profile(browser):
    """Shared for its cache: the table is some seventy files, and fetching them costs more than most tests."""
    with browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def page(profile):
    """A laptop's window, with no cookie and nothing stored.

    An uncaught error or a breach of the security policy fails the test. Its context is shared, so a test that changes
    that, as `page.clock` does, must open a page of its own from `browser`.
    """
    errors, origins = [], set()
    listeners = {
        "weberror": lambda problem: errors.append(problem.error.stack or problem.error.message),
        "console": lambda line: "Content Security Policy" in line.text and errors.append(line.text),
    }
    for event, listener in listeners.items():
        profile.on(event, listener)
    # It stays blank, so that storage can be cleared after the test's own pages have stopped writing to it.
    keeper, page = profile.pages[0] if profile.pages else profile.new_page(), profile.new_page()
    page.on("framenavigated", lambda frame: origins.update(re.findall(r"^http://[^/]+", frame.url)))
    yield page
    for opened in profile.pages[1:]:
        opened.close()
    for event, listener in listeners.items():
        profile.remove_listener(event, listener)
    profile.clear_cookies()
    devtools = profile.new_cdp_session(keeper)
    for origin in origins:
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    devtools.detach()
    assert not errors, "\n".join(errors)
