"""Online, whether a game stops for a player must not depend on what he is hiding."""

from collections import Counter
from itertools import product
from random import Random

from sangar import registry
from sangar.core.record import Record
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.infantry.hiding import suspected
from tests.properties.disguises import disguised
from tests.properties.games import retold, twin_of

HABITS = [*product((False, True), ("ask", "ask-good-odds", "hold"))]
"""Whether he is away, and his standing order. "Fire at good odds" is left out, since a shot is seen anyway."""


def stops(game):
    """For each habit, whether the side that decides is asked."""
    record = Record.begin(game)
    for away, order in HABITS:
        seating = Seating({side: Chair(standing_order=order, away=away) for side in game.sides}, online=True)
        yield not Match(record, seating, registry.player).busy


def lookalike(game, chance):
    """As the enemy might suppose it to be. He knows from the card whether there can be hidden units."""
    side = game.deciding
    twin = disguised(game, game.state.enemy(side), chance)
    for unit in list(twin.state.units.values()):
        if unit.side == side and unit.hidden_at and not suspected(game.state, side):
            twin.state.remove(unit)
    return twin


def _owned_up_to(game, away):
    """The exceptions that docs/online.md lists."""
    step = game.state.steps[-1]
    return (away and game.state.phase == "rally") or (step.tag == "fire-window" and step.incidental())


def telling_pauses(id, seed, player, options, keenness, tried):
    """Where a disguise changes whether he is asked. `tried` counts the positions, by kind of step."""
    (game, commands), chance, visited = retold(id, seed, player, **options), Random(seed), Counter()
    for number, _ in enumerate(commands):
        kind = not game.question and f"{game.state.phase}/{game.state.steps[-1].tag}"
        # A disguise at set-up would change the order of battle, which is on the card.
        if not kind or game.state.phase == "set-up" or chance.random() * visited[kind] > keenness:
            continue
        visited[kind] += 1
        tried[kind] += 1
        real = list(stops(twin_of(game)))
        for _ in range(2):
            for habit, one, other in zip(HABITS, real, stops(lookalike(game, chance)), strict=True):
                if one != other and not _owned_up_to(game, away=habit[0]):
                    yield number, kind, *habit
