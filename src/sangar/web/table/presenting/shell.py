"""What every game tells the page at each step, whatever is on its map."""

from collections.abc import Callable

from sangar.core.codec import Data
from sangar.core.journal import Event, readable
from sangar.core.match import AnyMatch
from sangar.web.table.presenting.rulings import log_line


def progress(match: AnyMatch, side: str, log_from: int, line: Callable[[Event], Data] = log_line) -> Data:
    """`log_from` is how many lines of its log the page already has."""
    log = readable(match.game.journal, side)
    log_from = log_from if 0 <= log_from <= len(log) else 0
    return {
        "side": side,
        "revision": match.record.head.revisions[side],
        "deciding": match.game.deciding,
        "busy": match.busy,
        "can_undo": match.record.can_undo(side),
        "notices": match.record.notices,
        "log_from": log_from,
        "advised": bool(side) and match.advised,
        "log": [line(event) for event in log[log_from:]],
    }


def players(match: AnyMatch) -> str:
    return "hot-seat" if len(match.humans) > 1 else f"{match.game.name(match.humans[0])} against the computer"
