import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from sangar.core.errors import InputError
from sangar.web.address import address_settings
from sangar.web.listener import environment_for, listen, numeric_address, own_url
from tests.serving import Server

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and scripts")


def sangar(*arguments, home):
    environment = {**os.environ, "SANGAR_HOME": str(home)}
    command = [sys.executable, "-X", "importtime", "-m", "sangar", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def status(server, address, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", address, headers=headers)
    try:
        return connection.getresponse().status
    finally:
        connection.close()


@posix
def test_serves_survives_being_killed_and_stops_quietly(tmp_path):
    with Server(tmp_path / "home") as server:
        assert status(server, "/") == status(server, "/static/sangar/base.css") == 200
        assert status(server, "/", Host="other.example") == 400
        assert status(server, "/", **{"X-Forwarded-For": "127.0.0.1"}) == 302
        with socket.create_connection(("127.0.0.1", server.port)) as bare_nginx:
            bare_nginx.sendall(b"GET /campaigns/backup HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
            assert bare_nginx.recv(12).endswith(b"302")
        first = server.url, (server.home / "secret-key").read_text()
        server.kill()
        server.start()
        assert status(server, "/") == 200
        assert (server.url, (server.home / "secret-key").read_text()) == first
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(120) == 0
    assert server.output().splitlines() == [f"Sangar is at {server.url}/  (Ctrl-C stops it)"] * 2


@posix
def test_sangar_alone_serves_and_opens_the_browser(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    with Server(tmp_path / "home", arguments=(), BROWSER=str(browser)) as server:
        assert status(server, "/") == 200
        for _ in range(600):
            if "opened" in server.output():
                break
            time.sleep(0.1)
        assert f"opened {server.url}/" in server.output()


@pytest.mark.parametrize("words", ["--no-browser --port {}", "serve --no-browser --port {}", "--port {} serve"])
def test_port_in_use_is_explained(tmp_path, words):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = sangar(*words.format(port).split(), home=tmp_path)
    assert result.returncode == 2
    assert f"sangar: port {port} is in use" in result.stderr


@pytest.mark.parametrize("host", ["other.example", "", "1.2.3"])
def test_host_is_a_numeric_address(host):
    with pytest.raises(InputError, match="A name goes in --public-url"):
        numeric_address(host)


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("0.0.0.0", "http://192.0.2.7:8621"),
        ("::", "http://192.0.2.7:8621"),
        ("192.0.2.1", "http://192.0.2.1:8621"),
        ("2001:db8::1", "http://[2001:db8::1]:8621"),
        ("127.0.0.2", "http://127.0.0.2:8621"),
    ],
)
def test_any_address_but_loopback_requires_accounts_and_goes_into_links(address, url, monkeypatch):
    monkeypatch.setattr("sangar.web.listener._network_address", lambda: "192.0.2.7")
    unbound = SimpleNamespace(getsockname=lambda: (address, 8621))
    assert own_url(unbound) == url
    chosen, public = address_settings(environment_for(unbound, url, {})), address != "127.0.0.2"
    assert (chosen["LOGIN_REQUIRED"], chosen["PUBLIC_URL"]) == (public, url * public)
    assert url.removeprefix("http://").removesuffix(":8621") in chosen["ALLOWED_HOSTS"]


def test_loopback_has_several_spellings():
    assert [numeric_address(host) for host in ("LocalHost", "127.0.0.1", "[::1]")] == ["127.0.0.1", "127.0.0.1", "::1"]


def test_damaged_database_is_explained(tmp_path):
    (tmp_path / "sangar.sqlite3").write_text("These are not the pages of a database. " * 50)
    result = sangar("serve", "--no-browser", "--port", "0", home=tmp_path)
    assert result.returncode == 2
    assert "sangar.sqlite3: cannot be opened" in result.stderr


def test_connections_do_not_wait_to_fill_a_packet():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_help_loads_neither_django_nor_numba(tmp_path):
    result = sangar("--help", home=tmp_path)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "serve" in result.stdout
    assert "typer" in imported
    assert not imported & {"django", "numba"}
