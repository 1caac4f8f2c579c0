"""A scenario of Gazala, as the subject of a simulation."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal, Self

from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.hexes import Hex
from sangar.core.yamlfiles import parse_document
from sangar.gazala import opening
from sangar.gazala.forces import SIDE_NAMES, SIDES
from sangar.gazala.game import GazalaGame
from sangar.gazala.grid import numbers
from sangar.gazala.match import Chair, Seating
from sangar.gazala.scenario import Scenario
from sangar.gazala.scenario_file import read_scenario
from sangar.gazala.simulation import play_out
from sangar.simulation.order import Toll
from sangar.simulation.subject import Contest, Ending


class GazalaSubject:
    game: ClassVar[Literal["tactical", "gazala"]] = "gazala"

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.title, self.text = scenario, scenario.title, scenario.text
        self.sides = dict(SIDE_NAMES)
        self.balances: dict[str, str] = {}

    @classmethod
    def find(cls, id_or_file: str, balance: str | None) -> Self | None:
        if (scenario := opening.find_scenario(id_or_file)) is None:
            return None
        if balance:
            raise InputError("a scenario of Gazala has no balance")
        return cls(scenario)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(read_scenario(parse_document(text, "the scenario")))

    def seat(self, names: Sequence[str] | None) -> tuple[str, ...]:
        seated = tuple(name.strip().lower() for name in names or [opening.DEFAULT_OPPONENT] * 2)
        if len(seated) != 2:
            raise InputError("--players takes two names, as in: --players standard,random")
        for name in seated:
            opening.player(name)
        return seated

    def surroundings(self) -> object:
        return None

    def start(self, seed: str, players: Sequence[str]) -> Contest:
        game = GazalaGame(self.scenario, seed)
        seated = dict(zip(SIDES, map(opening.player, players), strict=True))
        return Contest(game, partial(play_out, game, seated), partial(_ending, game))

    def hex_name(self, hex: Hex) -> str:
        return self.scenario.battlefield.name(*numbers([hex]))

    def onlookers(self) -> Data:
        return codec.dump(Seating({side: Chair() for side in SIDES}))


def _ending(game: GazalaGame) -> Ending | None:
    if (result := game.state.result) is None:
        return None
    days = min(game.state.day, game.scenario.last_day) - game.scenario.first_day + 1
    return Ending(result.winner, result.reason, days, {side: _toll(game, side) for side in SIDES})


def _toll(game: GazalaGame, side: str) -> Toll:
    account = game.state.accounts[side]
    points = Counter(
        {
            "SP of tanks": account.tanks_lost,
            "SP of other AFVs": account.afv_lost - account.tanks_lost,
            "SP of men and guns": account.others_lost,
        }
    )
    ends = (event for event in game.journal if event.side == side and event.kind in ("destroyed", "surrender"))
    return Toll(points.total(), dict(+points), [event.place.hex for event in ends if event.place])
