"""A real server, and a real browser to look at it."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tabletop import PATIENCE
from tests.serving import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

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
    with Server(folder / "home", seeded=seeded) as running:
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
        launched = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A laptop's window. An uncaught error or a breach of the security policy fails the test."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    errors = []
    context.on("weberror", lambda problem: errors.append(problem.error.stack or problem.error.message))
    context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield context.new_page()
    context.close()
    assert not errors, "\n".join(errors)
