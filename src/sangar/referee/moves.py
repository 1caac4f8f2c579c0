"""Rulings on `move`, `rout` and `sees`, and the move that `during` makes first."""

from collections.abc import Sequence

from sangar.core.explain import Refusal, number, total
from sangar.core.hexes import Location, distance, side_toward
from sangar.referee.forms import Mode
from sangar.referee.hearing import Findings, Hearing
from sangar.referee.questions import Journey, Question, Waypoint
from sangar.referee.wording import figure_text
from sangar.tactical import sight
from sangar.tactical.action import DONE
from sangar.tactical.infantry import threats
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.blazes import ablaze
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import FireWindow, Moving
from sangar.tactical.infantry.rout import Rout, Routing
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, ids


def travel(hearing: Hearing, journey: Journey) -> float:
    """Make a move while the enemy holds his fire, up to the instant after its last step. Returns the MF spent."""
    game, units, side = hearing.game, hearing.units(journey.by), journey.by[0].side
    hearing.call_on(side)
    spent = 0.0
    allowance: list[str] = []
    for waypoint in journey.path:
        if isinstance(game.state.steps[-1], FireWindow):
            hearing.carry_out(game.state.enemy(side), DONE)
        try:
            command = _step(hearing, units, waypoint, journey.mode)
            preview = hearing.preview(side, command)
        except Refusal as refusal:
            raise Refusal(f"{game.map.name(waypoint.to)}: {refusal.reason}", refusal.rule) from None
        cost, *others = preview.figures
        spent += total(cost.terms)
        allowance = [*map(figure_text, others), *preview.notes]
        hearing.say(f"{game.map.name(waypoint.to)}: {figure_text(cost)}")
        hearing.report(hearing.carry_out(side, command), but="move")
    hearing.say(*allowance)
    return spent


def _step(hearing: Hearing, units: Sequence[Unit], waypoint: Waypoint, mode: Mode | None) -> Move | Advance:
    game, (to, beside) = hearing.game, waypoint
    if game.state.phase is Phase.ADVANCE:
        if beside or mode in ("assault", "double-time"):
            raise Refusal("An advance is one plain step, with no bypass, Assault Movement or Double Time.", "A4.7")
        return Advance(ids(units), to)
    sides = tuple(side for hex in beside if (side := side_toward(to.hex, hex)) is not None)
    if len(sides) < len(beside):
        raise Refusal("A bypass runs along hexsides that the obstacle shares with its neighbours.", "A4.31")
    if mode == "assault" or mode == "double-time":
        return Move(ids(units), to, mode, sides)
    return Move(ids(units), to, "normal", sides, off_road=mode == "off-road")


def move(hearing: Hearing, question: Question) -> Findings:
    assert question.journey is not None
    spent = travel(hearing, question.journey)
    hearing.say(f"{number(spent)} MF in all.")
    concealment = hearing.concealment(hearing.unit(question.by[0]))
    return {"legal": True, "cost": spent, "stray_check": "none", "concealment": concealment}


def sees(hearing: Hearing, question: Question) -> Findings:
    if question.during:
        travel(hearing, question.during)
    game, there = hearing.game, question.hex
    assert there is not None
    viewers = [(unit, unit.location) for unit in hearing.units(question.by) if unit.location]
    if not viewers:
        hearing.say("A unit off the map has no line of sight (A2.5).")
        return {"visible": False, "within_nvr": False}
    seeing = [here for unit, here in viewers if _in_sight(hearing, unit, here, there)]
    here = min(seeing or [here for _, here in viewers], key=lambda place: distance(place.hex, there.hex))
    range, obstruction = distance(here.hex, there.hex), sight.obstruction(game, here, there)
    if bool(seeing) != sight.sees(game, here, there):
        verdict = f"{'clear' if seeing else 'blocked'}, traced to a corner of the bypass (A4.34)"
    elif seeing:
        verdict = f"clear but hindered: {obstruction} (A6.7)" if obstruction else "clear (A6.1)"
    else:
        verdict = f"blocked: {obstruction} (A6.1)"
    hearing.say(f"From {game.map.name(here)} to {game.map.name(there)}, range {range}, the line of sight is {verdict}.")
    if graze := game.map.graze(here, there):
        hearing.say(f"A close call: the thread {graze}.")
    return {"range": range, "visible": bool(seeing), "within_nvr": bool(seeing)}


def _in_sight(hearing: Hearing, viewer: Unit, here: Location, there: Location) -> bool:
    game = hearing.game
    moving = game.state.step(Moving)
    corners = moving.pace.corners if moving else ()
    if moving and corners and viewer.id in moving.units:
        return sight.sees(game, there, here, corners)
    bypassing_there = moving is not None and moving.pace.at == there
    return sight.sees(game, here, there) or (bypassing_there and sight.sees(game, here, there, corners))


def rout(hearing: Hearing, question: Question) -> Findings:
    game, unit = hearing.game, hearing.unit(question.by[0])
    must, lost = threats.must_rout(game, unit), threats.doomed(game, unit)
    hearing.say(*_duty(hearing, unit, must, lost))
    findings: Findings = {"must_rout": must, "lost": lost}
    if question.journey is None:
        return findings
    path = [waypoint.to for waypoint in question.journey.path]
    if not path:
        hearing.say("It may not stay where it is." if must else "It may stay where it is.")
        return findings | {"legal": not must}
    refusals = []
    for low_crawl in (False, True) if len(path) == 1 else (False,):
        hearing.reset()
        try:
            hearing.say(*_flee(hearing, hearing.unit(question.by[0]), path, low_crawl))
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            return findings | {"legal": True}
    hearing.say(*dict.fromkeys(refusals))
    return findings | {"legal": False}


def _duty(hearing: Hearing, unit: Unit, must: bool, lost: bool) -> list[str]:
    game = hearing.game
    if not must:
        return [f"{unit.label} need not rout{'' if unit.broken else ': it is not broken'} (A10.5)."]
    reasons = [f"{unit.label} must rout: a Known unbroken enemy is ADJACENT, or covers its Open Ground (A10.5)."]
    if ablaze(game, unit.location):
        reasons = [f"{unit.label} must rout out of the blaze (B25.4)."]
    if lost and (captor := threats.captor(game, unit)):
        reasons.append(f"It has no safe way out, and surrenders to {captor.label} (A20.21).")
    elif lost:
        reasons.append("It has nowhere to go, and is eliminated for Failure to Rout (A10.5).")
    return reasons


def _flee(hearing: Hearing, unit: Unit, path: Sequence[Location], low_crawl: bool) -> list[str]:
    """The steps of a whole rout, in words. Raises `Refusal`."""
    game = hearing.game
    hearing.call_on(unit.side)
    steps: list[str] = []
    for to in path:
        command = Rout(unit.id, to, low_crawl)
        try:
            if steps and not game.state.step(Routing):
                raise Refusal("The rout can go no farther.", "A10.51")
            preview = hearing.preview(unit.side, command)
        except Refusal as refusal:
            raise Refusal(f"{game.map.name(to)}: {refusal.reason}", refusal.rule) from None
        steps += [preview.summary, *preview.notes]
        hearing.carry_out(unit.side, command)
    if game.state.step(Routing):
        hearing.preview(unit.side, DONE)
    return steps
