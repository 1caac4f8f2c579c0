"""Shorthand for tests that move units about."""

from sangar.core.explain import total
from sangar.core.hexes import side_toward
from sangar.tactical.infantry.movement import FireWindow
from tests.positions import Play


def stride(play: Play, units, step, **how):
    """A `Move` to a hex, or in bypass of one: `D4/C4/C5` skirts the sides of D4 that face C4 and C5."""
    to, *beside = step.split("/")
    sides = tuple(side_toward(play.at(to).hex, play.at(name).hex) for name in beside)
    return play.step(units, to, bypass=sides, **how)


def march(play: Play, units, path, **how):
    """Take each step, the first in the manner given, while the enemy holds his fire. Returns the MF spent so far."""
    for step in path.split():
        move = stride(play, units, step, **how)
        spent = play.plan(move)[2].pace.spent
        play.do(move)
        if play.state.steps and isinstance(play.state.steps[-1], FireWindow):
            play.done()
        how = {}
    return spent


def figures(play: Play, move):
    """A step's cost, and the allowance that it is paid from."""
    return tuple(total(figure.terms) for figure in play.preview(move).figures)


def reach(play: Play, units, mode="normal"):
    """The routes of a stack, by the printed name of where each ends."""
    routes = play.game.routes(play.game.deciding, play.ids(*units.split()), mode)
    return {play.game.map.name(route.to): route for route in routes}
