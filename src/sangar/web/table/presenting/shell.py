"""What every game tells the page at each step, whatever is on its map."""

from collections.abc import Callable
from dataclasses import asdict

from sangar.core import consent
from sangar.core.codec import Data
from sangar.core.journal import Event, readable
from sangar.core.match import AnyMatch
from sangar.web.table.presenting.rulings import log_line


def progress(match: AnyMatch, side: str | None, log_from: int, line: Callable[[Event], Data] = log_line) -> Data:
    """With no side, for a spectator. `log_from` is how many lines of its log the page already has."""
    log = readable(match.game.journal, side)
    log_from = log_from if 0 <= log_from <= len(log) else 0
    petition = match.seating.petition if side else None
    return {
        "side": side or "",
        "revision": match.record.head.revisions[side] if side else public_revision(match),
        "rewinds": match.record.head.rewinds,
        "deciding": match.game.deciding,
        "busy": side is not None and match.busy,
        "can_undo": side is not None and consent.can_undo(match, side),
        "petition": petition and {"side": petition.side, "words": petition.words[side]},
        "fire_orders": [asdict(order) for order in match.fire_orders(side)] if side else [],
        "notices": match.record.notices if side else [],
        "log_from": log_from,
        "advised": bool(side) and match.advised,
        "log": [line(event) for event in log[log_from:]],
    }


def public_revision(match: AnyMatch) -> str:
    """It changes when a spectator has something new to see, and at no other time."""
    return f"{match.record.head.rewinds}.{len(readable(match.game.journal, None))}.{match.game.deciding or ''}"


def players(match: AnyMatch) -> str:
    if match.online:
        return "online"
    return "hot-seat" if len(match.humans) > 1 else f"{match.game.name(match.humans[0])} against the computer"
