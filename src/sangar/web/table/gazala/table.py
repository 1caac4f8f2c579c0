"""One side's view of the table: the position, and what it is being asked."""

from sangar.core.codec import Data, dump
from sangar.core.explain import Refusal
from sangar.core.journal import Event
from sangar.core.procedure import Choice, Question
from sangar.gazala.command import Order, commanded, hq_hex
from sangar.gazala.forces import Formation
from sangar.gazala.game import GazalaGame
from sangar.gazala.marching import March
from sangar.gazala.match import GazalaMatch
from sangar.gazala.movement import free_to_move
from sangar.gazala.sequence import DONE
from sangar.gazala.state import Segment
from sangar.gazala.view import view_of
from sangar.web.table.gazala import guide
from sangar.web.table.gazala.position import position
from sangar.web.table.presenting.rulings import log_line, ruling
from sangar.web.table.presenting.shell import progress

_DONE = {
    Segment.LOGISTICS: "End logistics",
    Segment.SPECIAL: "No more targets",
    Segment.ORDERS: "No more orders",
    Segment.MOVING: "End this order",
    Segment.ENGAGEMENT: "No more assaults",
    Segment.COMBAT: "No more fire",
}


def table(match: GazalaMatch, side: str | None, log_from: int = 0) -> Data:
    """With no side, a spectator's."""
    game, shell = match.game, progress(match, side, log_from, _line)
    view, asked = view_of(game, side), game.deciding == side and not shell["busy"]
    return {
        **position(game, view),
        **shell,
        "prompt": f"{game.name(view.result.winner)} victory." if view.result else view.prompt,
        "result": view.result and dump(view.result),
        "question": _question(view.question) if view.question and asked else None,
        "decision": _decision(match, side) if side and asked and not game.question else None,
        "standing_order": game.state.accounts[side].standing_order if side else "",
    }


def _line(event: Event) -> Data:
    """A morale check that is passed is a kind of its own, which the page hurries over."""
    line = log_line(event)
    if event.kind == "morale" and event.outcome != "fails":
        line["kind"] = "steady"
    return line | {"outcome": "" if event.kind in ("order", "weather") else event.outcome.removesuffix(" on each")}


def _question(question: Question) -> Data:
    if isinstance(question, Choice):
        return {"dice": 0, "options": question.options, "places": question.places}
    return {"dice": question.count, "sides": question.sides, "options": [], "places": []}


def _decision(match: GazalaMatch, side: str) -> Data:
    game, segment = match.game, match.game.state.segment
    rows = [row for each in commanded(game, side) if (row := _row(game, each))]
    staff = guide.staff_order(match, side)
    return {
        "step": segment,
        "actors": _actors(game, side),
        "formations": [row | {"advised": row["id"] == staff} for row in rows],
        "done": {
            "label": _DONE[segment],
            "ruling": ruling(game.preview(side, DONE)),
            "warning": _warning(game, side, staff),
        },
        "lesson": guide.lesson(game, side, staff),
    }


def _warning(game: GazalaGame, side: str, staff: str) -> str:
    """One key too many would otherwise throw away a whole phase."""
    idle = game.state.segment is Segment.ORDERS and staff and not any(unit.active for unit in game.forces[side])
    return "None of your units is active, so none will move or attack in this phase." if idle else ""


def _actors(game: GazalaGame, side: str) -> list[str]:
    """The units that a click on their stack picks up."""
    units = game.actors_now(side)
    if game.state.segment is Segment.MOVING:
        return [unit.id for unit in units if free_to_move(unit) or any(game.offers(side, [unit.id]))]
    return [unit.id for unit in units]


def _row(game: GazalaGame, formation: Formation) -> Data | None:
    """A line of the order of battle, while a formation can be sent an order or be marched under one."""
    side, hq, aim = formation.side, hq_hex(game, formation), guide.aim_of(game, formation)
    plan = aim and {"text": guide.worded(game, aim), "hex": aim.hex}
    row = {"id": formation.id, "hq": hq, "plan": plan, "cost": "", "refusal": ""}
    if game.state.segment is Segment.MOVING:
        return row if game.allows(side, March(formation.id, hq)) else None
    if game.state.segment is not Segment.ORDERS:
        return None
    try:
        order = game.plan(side, Order(formation.id))
    except Refusal as refusal:
        return row | {"refusal": str(refusal)}
    return row | {"cost": f"{order.points} CP · {min(call.chance for call in order.calls):.0%}"}
