import mimetypes
import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.db import DataError, OperationalError, connection
from django.http import JsonResponse
from django.test import Client
from django.urls import include, path
from ninja import NinjaAPI

from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.web.secret import secret_key
from sangar.web.urls import handler500

api = NinjaAPI(urls_namespace="guarded")


@api.post("/command")
def command(request):
    return {"done": True}


def faulty(request):
    return JsonResponse({"private": 1 / 0})


urlpatterns = [path("guarded/", api.urls), path("faulty", faulty), path("", include("sangar.web.urls"))]
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def routes(settings):
    module = type("Routes", (), {"urlpatterns": urlpatterns, "handler500": handler500})
    settings.ROOT_URLCONF = module


@pytest.fixture
def strict():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


def token(client):
    return re.search(r'name="csrf-token" content="(\w+)"', client.get("/boards/").text)[1]


@pytest.mark.parametrize("address", ["/boards/", "/static/sangar/dom.js"])
@pytest.mark.parametrize(("host", "status"), [("localhost:8621", 200), ("[::1]:8621", 200), ("other.example", 400)])
def test_only_this_computers_names_are_answered(client, address, host, status):
    assert client.get(address, headers={"Host": host}).status_code == status


@pytest.mark.parametrize("address", ["/boards/add", "/guarded/command"])
def test_post_without_the_token_is_refused(strict, address):
    token(strict)
    response = strict.post(address)
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_token_is_good_only_from_our_own_pages(strict):
    headers = {"X-CSRFToken": token(strict)}
    assert strict.post("/guarded/command", headers=headers).json() == {"done": True}
    assert strict.post("/guarded/command", headers={**headers, "Origin": "http://other.example"}).status_code == 403


def test_pages_may_run_only_our_script_files(client):
    assert "script-src 'self';" in client.get("/boards/")["Content-Security-Policy"]


@pytest.mark.parametrize("body", [b'{"text": "\\u0000"}', b'{"text": "\\ud800"}', b'{"text": "a", "b": NaN}', b"\xff"])
def test_json_that_could_not_be_stored_or_sent_back_is_refused(client, body):
    answer = client.post("/api/workshop/value", body, "application/json")
    assert (answer.status_code, answer.json()) == (400, {"detail": "Cannot parse request body"})


def test_a_form_in_place_of_json_is_refused(strict):
    answer = strict.post("/api/games", {"scenario": "first-steps"}, headers={"X-CSRFToken": token(strict)})
    assert "takes JSON" in answer.json()["error"]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError("could not extend file: No space left on device"), 507, "may be full"),
        (OperationalError("server closed the connection unexpectedly"), 503, "cannot reach its database"),
        (DataError("PostgreSQL text fields cannot contain NUL (0x00) bytes"), 400, "cannot be stored"),
    ],
)
def test_a_fault_of_the_database_is_explained(strict, monkeypatch, error, status, words):
    monkeypatch.setattr("sangar.web.boards.views.list_boards", Mock(side_effect=error))
    page, script = (strict.get("/boards/list", headers={"Accept": kind}) for kind in ("text/html", "application/json"))
    assert (page.status_code, script.status_code) == (status, status)
    assert words in page.text and words in script.json()["error"]


def test_modules_are_javascript_whatever_the_windows_registry_says(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/static/sangar/dom.js")["Content-Type"].startswith("text/javascript")


def test_missing_page_is_a_plain_one(client):
    response = client.get("/no/such/page")
    assert response.status_code == 404
    assert "nothing at this address" in response.text


def test_fault_is_logged_and_not_shown(strict, caplog):
    response = strict.get("/faulty")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "ZeroDivisionError" not in response.text
    assert "ZeroDivisionError" in caplog.text


def test_database_is_in_the_scratch_folder_and_takes_two_writers():
    assert Path(connection.settings_dict["NAME"]).parent == home()
    assert home().name.startswith("sangar-tests-")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
    assert connection.transaction_mode == "IMMEDIATE"


def test_secret_key_is_made_once_for_each_data_folder(tmp_path):
    assert secret_key(tmp_path / "one") == secret_key(tmp_path / "one") != secret_key(tmp_path / "two")


def test_data_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(InputError, match="set SANGAR_HOME"):
        secret_key(tmp_path / "taken")
