"""Schemathesis finds no server error in the JSON API. Not for Windows.

It makes valid and invalid requests from the OpenAPI file, for a real server. Left at that, nearly all would end at "no
such game", so most are then given a real game, side and revision, and many a real unit, command or scenario too.
"""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import postgres
from tests.club import Browser, Table, invited, script
from tests.serving import ForkedServer

THOROUGH = 10
"""With fewer examples than this, a route has one game."""
ODD_VALUES = (None, "", "x", -1, 0, 2**70, 0.5, True, [], [[]], [0, 0], [[99, 99], 9], [[-1, 0], 0], {}, ["x", "x"])


class Games:
    """One of each kind, as a member sees them."""

    def __init__(self, port: int, moments: int, chance: Random) -> None:
        owner = Browser(port)
        self.browser, self.guest = (invited(owner, name) for name in ("host", "guest"))
        self.chance, self.moments = chance, script("fuzz", moments)
        self.commands = [moment.change["commands"][0] for moment in self.moments if moment.change]
        self.units = re.findall(r'"units?": \[?"([^"]+)"', json.dumps(self.commands))
        self.gazala = re.search(r"/gazala/([\w-]+)/poster", owner.get("/").content.decode())[1]
        self.begun: dict[str, str] = {}

    def _lasting(self, scenario: str) -> str:
        if scenario not in self.begun:
            sides = [side["id"] for side in self.browser.get(f"/api/scenarios/{scenario}").json()["sides"]]
            order = {"scenario": scenario, "players": dict.fromkeys(sides, "human")}
            self.begun[scenario] = self.browser.post("/api/games", order).expect(201).json()["id"]
        return self.begun[scenario]

    def _online(self) -> str:
        """A new one, since the route before may have conceded the last."""
        sides = list(dict.fromkeys(moment.side for moment in self.moments if moment.side))
        self.chance.shuffle(sides)
        terms = {"scenario": "first-steps", "side": sides[0], "free_los": True}
        link = self.browser.post("/api/invitations", terms).expect(201).json()["url"]
        return self.guest.submit(link, side=sides[1]).expect(302).location.split("/")[2]

    def for_route(self, path: str, thorough: bool) -> list[str]:
        if "/gazala" in path:
            return [self._lasting(self.gazala)]
        start = self.chance.randrange(len(self.moments))
        fresh = Table(self.browser, self.moments[start:]).url.rpartition("/")[2]
        if not thorough or path.endswith(("/delete", "/picture")):
            return [fresh]
        return [fresh, fresh, *[self._online()] * 2, self._lasting(self.gazala), self._lasting("tank-hunters")]

    def ground(self, case: Any, games: list[str]) -> None:
        chance, named, body = self.chance, case.path_parameters, case.body if isinstance(case.body, dict) else {}
        real: dict[str, Any] = {}
        if case.path.startswith("/api/games/{id}") and chance.random() < 0.9:
            named["id"] = game = chance.choice(games)
            if "side" in named and (briefing := self.browser.get(f"/api/games/{game}")).status == 200:
                named["side"] = side = briefing.json()["first"]
                if "revision" in body:
                    body["revision"] = self.browser.get(f"/api/games/{game}/sides/{side}").json()["revision"]
        if chance.random() < 0.6:
            command = dict(chance.choice(self.commands))
            command[chance.choice(list(command))] = chance.choice(ODD_VALUES)
            command = chance.choice([command, command, chance.choice(self.commands)])
            real |= {"command": command, "commands": [command], "units": chance.choices(self.units, k=1)}
            real |= {"scenario": "first-steps", "text": "", "mode": "normal"}
        body.update({key: value for key, value in real.items() if key in body})


def fuzz(server: ForkedServer, examples: int, number: int = 0, routes: str = "") -> str:
    games = Games(server.port, 20 + 5 * examples, Random(number))
    schema = schemathesis.openapi.from_dict(games.browser.get("/api/openapi.json").json())
    statuses, faults, session = Counter(), [], requests.Session()
    session.trust_env = False

    def attempt(operation: Any, mode: schemathesis.GenerationMode, ids: list[str]) -> None:
        @seed(number)
        @settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(mode))
        def send(case: Any) -> None:
            games.ground(case, ids)
            address, headers = f"http://127.0.0.1:{server.port}", games.browser.credentials
            answer = case.call(base_url=address, session=session, headers=headers, timeout=300)
            statuses[answer.status_code] += 1
            if answer.status_code >= 500:
                faults.append(f"{case.method} {case.formatted_path} {case.query} {case.body!r}"[:600])

        send()

    for operation in (each.ok() for each in schema.get_all_operations()):
        if not re.search(routes, operation.path):
            continue
        ids = (
            games.for_route(operation.path, examples >= THOROUGH)
            if operation.path.startswith("/api/games/{id}")
            else []
        )
        attempt(operation, schemathesis.GenerationMode.POSITIVE, ids)
        if operation.body:
            attempt(operation, schemathesis.GenerationMode.NEGATIVE, ids)
    assert not faults, "\n".join([*faults, server.output()])
    return f"{statuses.total():,} requests with no server error. By status: {dict(sorted(statuses.items()))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--examples", type=int, default=30, help="valid ones for each route, and as many invalid")
    parser.add_argument("--routes", default="", help="only those whose paths hold this regular expression")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, and use it in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = postgres.new_database(stack.enter_context(postgres.running())) if options.postgres else ""
        server = stack.enter_context(ForkedServer(home, DATABASE_URL=url, SANGAR_SIMULATION_JOBS="0"))
        print(fuzz(server, options.examples, options.seed, options.routes))


if __name__ == "__main__":
    main()
