"""Positions for rule tests, set up in a few lines and played through the one door."""

from collections import deque

import pytest

from sangar import registry
from sangar.boards.layout import MapSpec
from sangar.core.explain import Refusal
from sangar.core.procedure import Roll, RollDice
from sangar.tactical import catalog
from sangar.tactical.action import DONE
from sangar.tactical.game import Options
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.move import Move
from sangar.tactical.invariants import broken_invariants
from sangar.tactical.position import Position
from sangar.tactical.scenario import Counter, Scenario, Side
from sangar.tactical.state import Phase


def position(
    phase="prep-fire", *, dice=(), terrain=None, roads=(), month=7, elr=3, san=0, modules=(), free_los=True, **forces
):
    """A game on the blank map. The first side named is the ATTACKER.

    position("movement", german={"C3": ["4-6-7/LMG cx", "8-1"]}, russian={"C9": ["4-4-7"]}, dice=[(2, 3), 4])

    A counter is its strength, its weapons after slashes, then its statuses. Units are lettered A, B, ... on each side.
    """
    if len(forces) == 1:
        forces["russian" if "german" in forces else "german"] = {}
    painted = tuple(
        (hex, (words,) if isinstance(words, str) else tuple(words)) for hex, words in (terrain or {}).items()
    )
    spec = MapSpec("blank", month, painted, tuple(map(tuple, roads)))
    sides = {id: Side(id, id.title(), catalog.nationality(id), elr, san) for id in forces}
    attacker = next(iter(forces))
    scenario = Scenario("test", "Test", spec, sides, attacker, attacker, turns=10, modules=tuple(modules))
    board = Position.empty(scenario, registry.RULEBOOK, attacker, Options(free_los, typed_dice=tuple(sides)))
    for side, stacks in forces.items():
        for hex, counters in stacks.items():
            for text in counters:
                counter, *statuses = text.split()
                strength, *weapons = counter.split("/")
                carried = tuple(catalog.weapon_type(side, name) for name in weapons)
                at = board.game.map.location(hex)
                board.add(side, Counter(catalog.unit_type(side, strength), carried, at=at), statuses)
    return Play(board.start(Phase(phase)), dice)


class Play:
    """A game whose dice are all scripted: a roll that the test did not foresee fails it."""

    def __init__(self, game, dice):
        self.game = game
        self.dice = deque(dice)
        self._units = {}
        self._roll()

    @property
    def state(self):
        return self.game.state

    def at(self, name):
        return self.game.map.location(name)

    def unit(self, name):
        """By id (`german-A`) or by a strength that it has had alone (`4-6-7`). An eliminated unit is still found."""
        self._remember()
        return self._units[name]

    def ids(self, *names):
        """Of units, or of their weapons as `4-6-7/LMG`."""
        found = []
        for name in names:
            owner, _, weapon = name.partition("/")
            unit = self.unit(owner)
            found.append(next(each.id for each in unit.weapons if each.type.name == weapon) if weapon else unit.id)
        return tuple(found)

    def alive(self, name):
        return self.state.alive(self.unit(name))

    def do(self, command, dice=()):
        """Apply a command for whoever decides, rolling these dice after any left from before."""
        self._remember()
        self.dice.extend(dice)
        self.game.apply(self.game.deciding, command)
        self._roll()

    def done(self, dice=()):
        self.do(DONE, dice)

    def skip_to(self, phase, dice=()):
        """Pass until a phase has begun."""
        self.dice.extend(dice)
        while self.state.phase != phase:
            self.done()

    def preview(self, command):
        return self.game.preview(self.game.deciding, command)

    def plan(self, command):
        return self.game.plan(self.game.deciding, command)

    def refusal(self, command):
        """The rule number that forbids a command, or None if it is legal."""
        answer = self.preview(command)
        return answer.rule if isinstance(answer, Refusal) else None

    def shot(self, firers, target):
        """A `Fire` command. `firers` are names with spaces between: `4-6-7 4-6-7/LMG 8-1`."""
        return Fire(self.ids(*firers.split()), self.at(target))

    def step(self, units, to, **how):
        """A `Move` command."""
        return Move(self.ids(*units.split()), self.at(to), **how)

    def log(self, side=None):
        """The log as one text, as a side reads it."""
        events = [event for event in self.game.journal if event.only in (None, side)]
        return "\n".join(f"{event.text} {event.outcome}".strip() for event in events)

    def _remember(self):
        units = list(self.state.units.values())
        for unit in units:
            self._units[unit.id] = unit
            if sum(other.type.strength == unit.type.strength for other in units) == 1:
                self._units.setdefault(unit.type.strength, unit)

    def _roll(self):
        while isinstance(question := self.game.question, Roll):
            if not self.dice:
                pytest.fail(f"no dice left for: {question.prompt}")
            faces = self.dice.popleft()
            self.game.apply(question.side, RollDice((faces,) if isinstance(faces, int) else tuple(faces)))
        if self.game.question is None:
            assert not list(broken_invariants(self.game))
