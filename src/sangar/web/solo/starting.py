"""Putting a mission on the table."""

from uuid import UUID

from sangar import registry
from sangar.core.match import HUMAN
from sangar.core.record import Record
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.game import Options
from sangar.web.accounts.models import Account
from sangar.web.table import store


def start_mission(text: str, typed_dice: bool = False, owner: Account | None = None) -> UUID:
    """A stored game of a mission file, with the player on the FRIENDLY side."""
    scenario = registry.scenario_from_text(text, "the mission")
    friendly = next(iter(scenario.sides))
    game = registry.new_game(scenario, options=Options(True, (friendly,) if typed_dice else ()))
    seating = Seating(dict(zip(scenario.sides, map(Chair, registry.players_for(scenario, [HUMAN])), strict=True)))
    return store.create(Match(Record.begin(game), seating, registry.player), owner)
