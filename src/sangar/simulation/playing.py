"""One game of a run: played to be counted, or played again to be looked at."""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sangar.core import saves
from sangar.core.errors import InputError
from sangar.core.game import Game
from sangar.core.journal import Event
from sangar.core.record import Record
from sangar.core.simulation import MOST_COMMANDS, game_seed, players_chance, timed
from sangar.simulation.basis import basis, digest
from sangar.simulation.order import AS_WRITTEN, Fixture, Order, Played
from sangar.simulation.subject import subject_of

_one_at_a_time = threading.Lock()
"""A worker of a cluster may have several threads, which would share the players' caches and gain nothing."""


class Changed(InputError):
    """A game played here would not belong with the others of its run."""


@contextmanager
def _faults() -> Iterator[list[str]]:
    """A fault in one game must not cost the others."""
    found: list[str] = []
    try:
        yield found
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        found.append(f"It crashed in {Path(frame.filename).name}, line {frame.lineno}: {error!r:.200}")


def _log_digest(game: Game) -> str:
    return digest(game.dice.position, [event.text for event in game.journal])


def play(order: Order, fixture: Fixture) -> Played:
    with _one_at_a_time:
        if basis(subject_of(order.game, order.text, AS_WRITTEN), order.players, order.seed) != order.basis:
            raise Changed("Sangar, a board or a solitaire table is not the same as when and where this run began")
        seed, contest = game_seed(order.seed, fixture.number), None
        with _faults() as faults:
            contest = subject_of(order.game, order.text, fixture.balance).start(seed, order.players)
            play_out = contest.play
            decisions, seconds = timed(lambda chance: play_out(chance, None), seed)
            if (ending := contest.ending()) is None:
                return Played(fixture, reason=f"It was given up as endless after {MOST_COMMANDS:,} commands")
            return Played(fixture, *ending, decisions, seconds, _log_digest(contest.game))
        return Played(fixture, reason=faults[0], digest=_log_digest(contest.game) if contest else "")


def fatal(fixture: Fixture) -> Played:
    return Played(fixture, reason="The process that played it died, and so did another that tried it alone")


def replay(order: Order, played: Played) -> bytes:
    """The saved game. A run keeps no moves, so the same players play the same seed, and must write the same log.

    A game that crashed is saved as it stood before its last command.
    """
    number, balance = played.fixture
    if not played.digest:
        raise InputError(f"game {number} cannot be replayed. {played.reason}")
    subject, seed = subject_of(order.game, order.text, balance), game_seed(order.seed, number)
    contest = subject.start(seed, order.players)
    record = Record.begin(contest.game)
    with _faults():
        contest.play(players_chance(seed), record)
    if _log_digest(contest.game) != played.digest:
        raise Changed(
            f"game {number} no longer goes as it did when it was counted: Sangar, a board or a solitaire table has"
            " changed. Run the simulation again"
        )
    seats = " against ".join(f"{name} ({each})" for name, each in zip(order.sides.values(), order.players, strict=True))
    record.entries[0].events.insert(0, Event("note", f"A computer game: {seats}, with the seed {seed}"))
    record.head.flight = []
    return saves.write_save(saves.Save(record.head, record.entries, subject.onlookers()))
