"""What every test shares: a scratch data folder, and the things that may be missing from a machine."""

import gc
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django
import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests import postgres as postgresql

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("sangar", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("sangar")
# Hypothesis would parse every module of the project for constants to try. That takes ten seconds in each worker, and
# changes the examples with every edit.
providers._get_local_constants = lambda: providers._local_constants
gc.set_threshold(20_000)  # the tests fill large caches and make few cycles


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep the tests' database on PostgreSQL, not SQLite")


def pytest_configure(config):
    home = tempfile.mkdtemp(prefix="sangar-tests-")
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    os.environ["SANGAR_HOME"] = home
    for name in ("SANGAR_BOARDS", "SANGAR_PUBLIC_URL", "SANGAR_REQUIRE_LOGIN", "SANGAR_EMAIL_HOST", "DATABASE_URL"):
        os.environ.pop(name, None)
    if config.getoption("postgres"):
        config.add_cleanup((stack := ExitStack()).close)
        os.environ["DATABASE_URL"] = postgresql.new_database(stack.enter_context(postgresql.running()))
    # Not in pyproject.toml, from where pytest-django would load the settings before the data folder is moved.
    os.environ["DJANGO_SETTINGS_MODULE"] = "sangar.web.settings"
    django.setup()
    os.environ.pop("DATABASE_URL", None)  # servers that tests start keep to their own data folders
    del os.environ["DJANGO_SETTINGS_MODULE"]  # each xdist worker must come this way too, for a folder of its own


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the modules and thousands of test items


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder of VASL boards and acceptance cases, which cannot be shipped."""
    if not (SHARED / "vasl" / "boards").is_dir():
        missing("needs ../shared, with the VASL boards and acceptance cases")
    return SHARED


@pytest.fixture
def vasl_boards(shared, monkeypatch):
    folder = shared / "vasl" / "boards"
    monkeypatch.setenv("SANGAR_BOARDS", str(folder))
    return folder


@pytest.fixture(scope="session")
def chromium():
    """The path of the system's Chromium, or of the one named by SANGAR_CHROMIUM. The shell opens pages fastest."""
    names = [
        os.environ.get("SANGAR_CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, names)), None) or missing("needs Chromium on the PATH")


@pytest.fixture(scope="session")
def postgres():
    """The address of a real PostgreSQL, for `tests.postgres.new_database`."""
    if not (postgresql.programs() or os.environ.get(postgresql.VARIABLE)):
        missing("needs PostgreSQL installed")
    with postgresql.running() as url:
        yield url
