"""Looking back. A side counts the past in its own moments: the commands that added a line to its log."""

from typing import NamedTuple

from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.core.journal import readable
from sangar.core.match import AnyMatch


class Moment(NamedTuple):
    entry: int
    lines: int
    """The length of the side's log by then."""


def moments(match: AnyMatch, side: str | None) -> list[Moment]:
    found, lines = [], 0
    for number, entry in enumerate(match.record.entries):
        if told := len(readable(entry.events, side)):
            lines += told
            found.append(Moment(number, lines))
    return found


def entry_before(match: AnyMatch, side: str, line: int) -> int:
    """The last entry before the command that wrote a line of the side's log."""
    return next(
        (max(0, each.entry - 1) for each in moments(match, side) if each.lines > line), len(match.record.entries) - 1
    )


def snapshot(match: AnyMatch, side: str | None, moment: int) -> Data:
    """The state as it truly was."""
    if match.game.deciding is not None and not match.online:
        raise Refusal("The past is shown, with nothing hidden, once the game is over.")
    known = moments(match, side)
    if not 0 <= moment < len(known):
        raise Refusal("The game has no such moment.")
    return match.record.state_at(known[moment].entry)
