"""Settings from the environment, and requests as the ASGI server hands them over."""

import asyncio
import json
import os

import pytest
from django.core.checks import run_checks
from django.test import override_settings

from sangar.core.errors import InputError
from sangar.web.address import address_settings, read_public_url
from sangar.web.bodies import UPLOAD_LIMIT, limiting_bodies
from sangar.web.database_settings import database_settings
from sangar.web.proxies import behind_proxy, opened_by_service

MB = 2**20
FILES = {"content-type": "multipart/form-data; boundary=x"}


def test_djangos_deployment_check_is_clean():
    with override_settings(**address_settings({"SANGAR_PUBLIC_URL": "https://club.example"})):
        assert run_checks(include_deployment_checks=True) == []


@pytest.mark.parametrize(
    "url", ["club.example", "https://club.example/sangar", "ftp://a", "https://a:99999", "https://"]
)
def test_a_wrong_public_address_is_explained(url):
    with pytest.raises(InputError, match="should read like"):
        read_public_url(url)


@pytest.mark.parametrize(
    "url", ["mysql://a:secret@b/c", "postgresql://a:secret#@b/c", "postgresql://a:secret@b", "secret"]
)
def test_a_wrong_database_url_is_explained_without_its_password(url, tmp_path):
    with pytest.raises(InputError, match="DATABASE_URL should") as refused:
        database_settings({"DATABASE_URL": url}, tmp_path)
    assert "secret" not in str(refused.value)


def passed(wrap, headers, megabytes=0, peer="127.0.0.1"):
    """The scope that the application was left with, the megabytes that were taken, and any answer in its place."""
    scope = {"type": "http", "scheme": "http", "client": (peer, 1)}
    scope["headers"] = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    taken, sent = 0, []

    async def receive():
        nonlocal taken
        taken += bool(megabytes and not sent)
        return {
            "type": "http.request",
            "body": bytes(MB * bool(megabytes)),
            "more_body": taken < megabytes and not sent,
        }

    async def send(message):
        sent.append(message)

    async def application(scope, receive, send):
        while (await receive())["more_body"]:
            pass

    asyncio.run(wrap(application)(scope, receive, send))
    return scope, taken, sent and (sent[0]["status"], json.loads(sent[1]["body"])["error"])


@pytest.mark.parametrize(
    ("headers", "taken", "limit"),
    [
        (FILES | {"content-length": UPLOAD_LIMIT + 1}, 0, 64),
        ({"content-length": 5 * MB}, 0, 4),
        (FILES, 65, 64),
        ({}, 5, 4),
    ],
)
def test_a_huge_body_is_refused_unread_or_as_it_passes_the_limit(headers, taken, limit):
    assert passed(limiting_bodies, headers, 1000)[1:] == (taken, (413, f"larger than the limit of {limit} MB"))


def test_a_file_in_chunks_gets_its_length():
    scope, _, answer = passed(limiting_bodies, FILES, 6)
    assert not answer and dict(scope["headers"])[b"content-length"] == b"%d" % (6 * MB)


@pytest.mark.django_db(transaction=True)
def test_a_stranger_cannot_send_a_large_file(settings):
    settings.LOGIN_REQUIRED = True
    _, taken, (status, sentence) = passed(limiting_bodies, FILES | {"cookie": f"sangar_session={'a' * 32}"}, 20)
    assert (taken, status) == (5, 413) and "sign in" in sentence


def test_only_a_trusted_proxy_is_believed_and_only_about_its_own_visitor(settings):
    settings.SECURE_SSL_REDIRECT = True
    claim = {"x-forwarded-for": "192.0.2.66, 192.0.2.1"}
    seen = [
        passed(behind_proxy, claim)[0],
        passed(behind_proxy, claim | {"x-forwarded-proto": "http"})[0],
        passed(behind_proxy, claim | {"x-forwarded-proto": "https"}, peer="192.0.2.9")[0],
    ]
    wanted = [("192.0.2.1", "https"), ("192.0.2.1", "http"), ("192.0.2.9", "http")]
    assert [(scope["client"][0], scope["scheme"]) for scope in seen] == wanted


@pytest.mark.parametrize(("user", "service"), [(33, True), (65534, True), (0, False), (1000, False), (500, False)])
def test_a_connection_from_a_system_account_is_taken_for_a_proxys(user, service, tmp_path, monkeypatch):
    (table := tmp_path / "tcp").write_text(
        "sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid timeout inode\n"
        "0: 0100007F:21AD 0100007F:9C40 01 00000000:00000000 00:00000000 00000000 500 0 1\n"
        f"1: 0100007F:9C40 0100007F:21AD 01 00000000:00000000 00:00000000 00000000 {user} 0 2\n"
    )
    monkeypatch.setattr("sangar.web.proxies._SOCKET_TABLES", [tmp_path / "absent", table])
    monkeypatch.setattr(os, "getuid", lambda: 500, raising=False)
    assert opened_by_service(40000, 8621) == service
