"""People at a real server, over HTTP, and games whose every stored state is known beforehand."""

import http.client
import json
import re
from http.cookies import SimpleCookie
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from sangar import registry
from sangar.core import codec
from sangar.core.record import Record
from sangar.core.saves import Save, read_save, write_save
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.seat import TacticalSeat

PASSWORD = "sand and petrol"
DROPPED = (OSError, http.client.HTTPException)


class Answer(NamedTuple):
    status: int
    content: bytes
    location: str = ""

    def json(self):
        return json.loads(self.content)

    def expect(self, status):
        assert self.status == status, (self.status, self.content[:300])
        return self


class Browser:
    """One connection, and its cookies."""

    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
        if not self.cookies:
            self.ask("GET", "/account/sign-in")

    def new_tab(self):
        return Browser(self.port, self.cookies)

    @property
    def credentials(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "X-CSRFToken": self.cookies.get("sangar_csrf", "")}

    def ask(self, method, path, body=None, kind="application/json"):
        try:
            self.connection.request(method, path, body, self.credentials | {"Content-Type": kind})
            response = self.connection.getresponse()
            content = response.read()
        except DROPPED:
            self.connection.close()
            raise
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        return Answer(response.status, content, response.getheader("Location", ""))

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, data):
        return self.ask("POST", path, json.dumps(data))

    def submit(self, path, **fields):
        return self.ask("POST", path, urlencode(fields), "application/x-www-form-urlencoded")

    def upload(self, path, name, content, field="file", **fields):
        parts = [f'name="{key}"\r\n\r\n{value}'.encode() for key, value in fields.items()]
        parts.append(f'name="{field}"; filename="{name}"\r\n\r\n'.encode() + content)
        body = b"".join(b"--sangar-part\r\nContent-Disposition: form-data; %s\r\n" % part for part in parts)
        return self.ask("POST", path, body + b"--sangar-part--\r\n", "multipart/form-data; boundary=sangar-part")


def joined(port, name, text):
    """Signed in, by the first invitation in the text."""
    path, browser = re.search(r"/account/join/[\w-]+", text)[0], Browser(port)
    browser.submit(path, username=name, password1=PASSWORD, password2=PASSWORD).expect(302)
    return browser


def invited(owner, name):
    owner.submit("/account/members/", name=name).expect(302)
    return joined(owner.port, name, owner.get("/account/members/").content.decode())


class Moment(NamedTuple):
    save: bytes
    side: str | None
    change: dict | None
    """The command that comes next, as it is sent."""


def script(seed, commands=None):
    """A game of `first-steps` between two `greedy` players, to its end or for so many commands."""
    game, chance, moments = registry.new_game(registry.load_scenario("first-steps"), seed), Random(seed), []
    match = Match(record := Record.begin(game), Seating({side: Chair() for side in game.sides}), registry.player)
    while True:
        save = write_save(Save(record.head, record.entries, codec.dump(match.seating)))
        if (side := game.deciding) is None or len(moments) == commands:
            return [*moments, Moment(save, None, None)]
        command = game.forced(side) or registry.player("greedy").decide(TacticalSeat(game, side), chance)
        change = {"revision": record.head.revisions[side], "commands": [codec.dump_tagged(command)]}
        moments.append(Moment(save, side, change))
        match.submit(side, [command])


class Table:
    """Some moments of a script, played on the server from the first of them."""

    def __init__(self, browser, moments):
        self.browser, self.moments, self.acknowledged, self._read = browser, moments, 0, {}
        imported = browser.upload("/api/games/import", "game.sangar", moments[0].save).expect(201)
        self.url = f"/api/games/{imported.json()['id']}"

    @property
    def over(self):
        return self.acknowledged == len(self.moments) - 1

    def send(self, browser=None):
        """The next command. The caller counts it as acknowledged."""
        _, side, change = self.moments[self.acknowledged]
        body = change | {"log_from": self._read.get(side, 0)}
        answer = (browser or self.browser).post(f"{self.url}/sides/{side}/commands", body)
        if answer.status == 200:
            self._read[side] = (view := answer.json())["log_from"] + len(view["log"])
        return answer

    def stored(self):
        """The number of the moment whose state, dice and whole history the server has, or None if there is none."""
        save = read_save(self.browser.get(f"{self.url}/export").expect(200).content, "the export")
        for number in (self.acknowledged, *range(len(self.moments))):
            wanted = read_save(self.moments[number].save, "the script")
            if (save.head, save.entries) == (wanted.head, wanted.entries):
                return number
        return None
