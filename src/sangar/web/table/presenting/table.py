"""One side's view of the table: the position, and what it is being asked."""

from math import isinf

from sangar.core.codec import Data
from sangar.core.explain import number
from sangar.core.procedure import Choice, Command, Question
from sangar.players.match import Chair, Match
from sangar.players.prospects import best_heavy_shot
from sangar.players.tactics.shots import best_shot
from sangar.tactical.action import DONE
from sangar.tactical.arcs import ARCS
from sangar.tactical.artillery.ground_attack import AirAttack
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry import hiding
from sangar.tactical.infantry.movement import FireWindow
from sangar.tactical.infantry.wave import Wave
from sangar.tactical.module import Module
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from sangar.tactical.vehicles.last_shot import LastShot
from sangar.tactical.vehicles.onrush import Onrush, Reaction
from sangar.tactical.vehicles.reaction_fire import ReactionFire
from sangar.web.table.presenting.position import known_position
from sangar.web.table.presenting.rulings import proposal, ruling
from sangar.web.table.presenting.shell import progress
from sangar.web.table.presenting.support import advice, cards


def table(match: Match, side: str | None, log_from: int = 0) -> Data:
    """With no side, a spectator's."""
    game, view, chair = match.game, match.game.view(side), match.seating.chairs[side] if side else Chair()
    shell = progress(match, side, log_from)
    asked = game.deciding == side and not shell["busy"]
    return {
        **known_position(game, view.state, side),
        **shell,
        "support": cards(game, view.state, side or ""),
        "prompt": view.prompt,
        "result": view.state.result and view.state.result._asdict(),
        "question": _question(view.question) if view.question and asked else None,
        "decision": _decision(match, side) if side and asked and not game.question else None,
        "standing_order": chair.standing_order,
        "away": chair.away,
        "every_phase": chair.every_phase,
        "stops": chair.stops,
        "delegated": chair.delegated is not None,
    }


def _question(question: Question) -> Data:
    if isinstance(question, Choice):
        return {"dice": 0, "options": question.options, "places": question.places, "facings": _facings(question)}
    return {"dice": question.count, "options": [], "places": [], "facings": []}


def _facings(question: Choice) -> list[int]:
    """If it asks for nothing but a direction."""
    words = [option.lower().removesuffix(" (as now)") for option in question.options]
    return [ARCS.index(word) for word in words] if set(words) <= set(ARCS) and not question.places else []


def _decision(match: Match, side: str) -> Data:
    game = match.game
    step = game.state.steps[-1]
    # Without free LOS checks, a suggestion would tell the player which lines are clear.
    shot = _suggestion(game, side) if isinstance(step, FireWindow) and game.options.free_los else None
    hidden = [unit.id for unit in game.state.units.values() if unit.side == side and unit.hidden_at]
    idling = match.lingers(side) or game.invited(side)
    actors = game.actors(side, minor=False) or (game.actors(side) if idling else hidden)
    grave = [each for module in game.hooked[Module.grave_commands] for each in module.grave_commands(game, side)]
    return {
        "step": step.tag,
        "actors": actors,
        "advice": advice(game),
        "hint": _hint(game, side, bool(hidden)),
        "general": _general(game, side),
        "grave": [proposal(game, side, each) for each in grave if game.allows(side, each)],
        "done": {"label": step.done, "ruling": ruling(game.preview(side, DONE))},
        "chore": match.chore(side),
        "suggestion": proposal(game, side, shot) if shot else None,
        "planned": _impulse(game, step) if isinstance(step, Wave) else [],
        "lesson": _lesson(game, side, step.tag),
    }


def _suggestion(game: TacticalGame, side: str) -> Command | None:
    if game.state.step(Onrush) or isinstance(game.state.steps[-1], Reaction):
        offers = (offer for units in reversed(game.selections(side)) for offer in game.offers(side, units))
        if close := next((offer for offer in offers if isinstance(offer, ReactionFire | LastShot)), None):
            return close
    heavy = best_heavy_shot(game, side)
    if heavy and (heavy.good or (heavy.lethal and not heavy.desperate)):
        return heavy.command
    return best_shot(TacticalSeat(game, side)) or (heavy.command if heavy else None)


def _hint(game: TacticalGame, side: str, any_hidden: bool) -> str:
    """Nothing on the map or in the prompt shows how to hide, or how to come out again."""
    if game.state.phase is not Phase.SET_UP:
        return "To use a hidden unit, select it and press Appear. It can then act at once." if any_hidden else ""
    for module in game.hooked[Module.guidance]:
        if (guidance := module.guidance(game, side)) and guidance != game.state.steps[-1].prompt(game):
            return guidance
    if not (allowed := hiding.allowance(game.scenario, side)):
        return ""
    most = "All your squads" if isinf(allowed) else f"Up to {number(allowed)} of your squads"
    where = "any terrain" if game.scenario.sides[side].hides_anywhere else "concealment terrain"
    return f"{most} may hide. Place a unit in {where}, select it, and press Hide."


def _impulse(game: TacticalGame, wave: Wave) -> list[Data]:
    """Where each stack of a wave will go next."""
    return [{"from": each.before.at, "to": each.stride.pace.at} for each in wave.shares(game) if each.stride]


def _general(game: TacticalGame, side: str) -> Data | None:
    """Of the commands that need no unit."""
    offers = (each for each in game.offers(side) if each != DONE)
    if (first := next(offers, None)) is None:
        return None
    if isinstance(first, AirAttack):
        return {"label": "Attack from the air", "due": True}
    due = not first.minor or any(not each.minor for each in offers)
    return {"label": "Place fortifications" if due else "Choices for the whole force", "due": due}


def _lesson(game: TacticalGame, side: str, step: str) -> Data | None:
    due = [each for each in game.scenario.lessons if each.step == step and each.turn <= game.state.turn]
    return max(due, key=lambda lesson: lesson.turn)._asdict() if due and side == game.scenario.pupil else None
