"""Small scenarios in which the standard player defends for the Germans, against Russians whom a test moves."""

from random import Random

from sangar import registry
from sangar.players.standard import Standard
from sangar.tactical.action import DONE
from sangar.tactical.infantry.move import Move
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase

WOOD = "D4: woods, D5: woods, E5: woods, F4: woods, F5: woods, E4: woods"
"""E4 cannot be seen from the south."""
FIRE_BASE = "4-4-7/HMG@E9 4-4-7/MMG@E9 9-2@E9"
_TEXT = """
title: Outpost
map: blank
date: 1942-07
terrain: {{{terrain}}}
turns: {turns}
sets_up_first: german
moves_first: {first}
sides:
  german: {{san: 0, forces: [{german}]}}
  russian: {{san: 0, forces: [{russian}]}}
victory: {{side: russian, {victory}}}
rules: {{no-kindling: yes, {rules}}}
"""


def _force(text, concealed):
    if text.startswith("{"):
        return text
    counters = []
    for counter, at in (each.split("@") for each in text.split()):
        unit, *weapons = counter.split("/")
        counters.append(f"{{unit: {unit}, at: {at}, with: [{', '.join(weapons)}]}}")
    return f"{{units: [{', '.join(counters)}], concealed: {'yes' if concealed else 'no'}}}"


def outpost(german, russian, victory="control: {hexes: [E5]}", terrain="", turns=5, first="german", concealed=False):
    """Counters are written `4-6-7/LMG@C3`, and lettered in that order. Nobody has a "?" unless `concealed`."""
    forces = {"german": _force(german, concealed), "russian": _force(russian, False)}
    rules = "" if concealed else "no-concealment: yes"
    text = _TEXT.format(victory=victory, terrain=terrain, turns=turns, first=first, rules=rules, **forces)
    return registry.new_game(registry.scenario_from_text(text, "outpost.yaml"), "1")


def advice(game, style=None):
    return Standard(style).advise(TacticalSeat(game, "german"), Random(0))


def pass_to(game, phase, attacker=None):
    while game.state.phase != phase or attacker not in (None, game.state.attacker):
        game.apply(game.deciding, DONE)
    return game


def played(game, *phases, until=Phase.CLOSE_COMBAT):
    """The Germans' advice in these phases, up to the end of the Player Turn. Everybody passes otherwise."""
    given, attacker, begun = [], game.state.attacker, game.state.phase
    while game.deciding and game.state.phase != until and (begun == "set-up" or game.state.attacker == attacker):
        side = game.deciding
        if side == "german" and game.state.phase in phases:
            given.append(advice(game))
            game.apply(side, given[-1].command)
        else:
            game.apply(side, DONE)
    return [each for each in given if each.command != DONE]


def answer_to(game, units, to, mode="normal", style=None):
    """What the Germans do when these Russians take one step."""
    game.apply("russian", Move(tuple(f"russian-{letter}" for letter in units), game.map.location(to), mode))
    return advice(game, style)


def at(game, letter):
    return game.map.name(game.state.units[f"german-{letter}"].location)


def break_(game, *letters):
    for letter in letters:
        unit = game.state.units[f"german-{letter}"]
        unit.broken = unit.dm = True
