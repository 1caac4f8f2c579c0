"""The games that the table can hold, and what differs between them. The store, routes and pages are the same."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.urls import reverse

from sangar import registry
from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.match import AnyMatch
from sangar.core.record import Record
from sangar.core.saves import Save
from sangar.gazala import match as gazala
from sangar.gazala import opening
from sangar.gazala.game import GazalaGame
from sangar.players.match import Match, Seating
from sangar.web.table.gazala import briefing as gazala_briefing
from sangar.web.table.gazala import outcome as gazala_outcome
from sangar.web.table.gazala import position as gazala_position
from sangar.web.table.gazala import table as gazala_table
from sangar.web.table.presenting import briefing, outcome, position, table
from sangar.web.table.presenting.luck import Tally


class Kind(NamedTuple):
    """Each function but `open` takes a match of this kind first."""

    templates: str
    """The folder of its `table.html` and `result.html`."""
    open: Callable[[Save], AnyMatch]
    summary: Callable[[Any], Data]
    """For the list of games."""
    briefing: Callable[[Any, object], Data]
    """Given the game's id."""
    table: Callable[[Any, str | None, int], Data]
    past: Callable[[Any, str | None, Data], Data]
    """The position in a snapshot, with nothing hidden once the game is over."""
    result: Callable[[Any], Data]
    dice: Tally


def _open_tactical(save: Save) -> Match:
    record = Record.resume(registry.game_from_setting, save.head, save.entries)
    match, game = Match(record, codec.load(Seating, save.seating), registry.player), record.game
    for command in (command for chair in match.seating.chairs.values() for command in chair.path):
        game.commands.load(command)
    for board, content_hash in game.map.hashes.items():
        if game.state.boards.get(board) != content_hash:
            what = board.title() if board.startswith("overlay ") else f"Board {board}"
            record.notices.append(f"{what} is not the version that this game began on: lines of sight may differ.")
    return match


def _open_gazala(save: Save) -> gazala.GazalaMatch:
    record = Record.resume(opening.game_from_setting, save.head, save.entries)
    return gazala.GazalaMatch(record, codec.load(gazala.Seating, save.seating))


_TACTICAL = Kind(
    "table",
    _open_tactical,
    outcome.summary,
    lambda match, id: briefing.briefing(match.game, reverse("api:picture", args=[id])),
    table.table,
    lambda match, side, snapshot: position.past(match.game, side, snapshot),
    outcome.result,
    outcome.DICE,
)
_GAZALA = Kind(
    "gazala",
    _open_gazala,
    gazala_outcome.summary,
    lambda match, id: gazala_briefing.briefing(match.game),
    gazala_table.table,
    lambda match, side, snapshot: gazala_position.past(match.game, side, snapshot),
    gazala_outcome.result,
    gazala_outcome.DICE,
)


def kind_named(name: object) -> Kind:
    """A name that is unknown is left to the registry, which refuses it."""
    return _GAZALA if name == GazalaGame.kind else _TACTICAL


def kind_of(match: AnyMatch) -> Kind:
    return kind_named(match.game.kind)
