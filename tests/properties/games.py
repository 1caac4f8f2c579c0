"""Seeded games, and commands made up at random, for the property tests."""

from collections import Counter
from dataclasses import MISSING, fields
from enum import EnumMeta
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from sangar import registry
from sangar.core.hexes import Hex, Location, distance
from sangar.core.procedure import Roll, RollDice
from sangar.tactical import catalog
from sangar.tactical.action import DONE
from sangar.tactical.fortifications.works import works
from sangar.tactical.game import Options, TacticalGame
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.shipped import shipped_scenarios
from sangar.tactical.state import Phase
from sangar.tactical.status import STATUSES

CROWDED = ["crowded", "tangled", "burning", "frozen"]
"""The small scenarios beside this file, which between them bring every rule into play."""
ARMORED = ["armored", "dusty", "muddy"]
"""Likewise for vehicles and Guns."""
SCENARIOS = [*CROWDED, *shipped_scenarios()]
MOST_COMMANDS = 20_000


@cache
def scenario(id):
    file = Path(__file__).parent / f"{id}.yaml"
    return registry.load_scenario(file if file.exists() else id)


def new_game(id, seed, **options):
    return registry.new_game(scenario(id), str(seed), Options(**options))


def twin_of(game, state=None, seed=None):
    """Another game in the same state. It shows the question that is pending, but cannot take the answer."""
    twin = TacticalGame(game.scenario, game.rulebook, seed or game.dice.seed, game.options, state or game.state.copy())
    twin.dice.position, twin.question = game.dice.position, game.question
    return twin


class Brawler:
    """A random player who looks a few times for a way at the enemy, and ends a step less readily."""

    def decide(self, seat, chance):
        view = seat.view()
        if view.state.phase is Phase.SET_UP and not view.question:
            return _set_up(seat, view.state, chance)
        enemies = view.state.enemy_locations(seat.side)
        commands = [registry.player("random").decide(seat, chance) for _ in range(4)]

        def reluctance(command):
            to = getattr(command, "to", None)
            if not isinstance(to, Location):
                return 1 + (command == DONE)
            return min((distance(to.hex, enemy.hex) for enemy in enemies), default=0)

        return min(commands, key=reluctance) if chance.random() < 0.8 else commands[0]


def _set_up(seat, state, chance):
    """Briskly, where a random player would shuffle his counters about for hundreds of commands."""
    for selection in [(), *seat.selections()[:1]] if chance.random() < 0.8 else ():
        waiting = not any(unit.location or unit.hidden_at for unit in state.living(selection))
        for command in seat.offers(selection, chance) if waiting else ():
            if command.tag in ("fortify", "place"):
                return command
    if chance.random() < 0.3:
        for command in seat.offers(chance.choice([(), *seat.selections()]), chance):
            if command.tag == "hide":
                return command
        if DONE in islice(seat.offers(()), 1):
            return DONE
    return registry.player("random").decide(seat, chance)


class Dabbler(Brawler):
    """A brawler who looks over what some units could do, and takes any kind of command that he has seldom tried."""

    def __init__(self):
        self.tried = Counter()

    def decide(self, seat, chance):
        selections = [(), *seat.selections()]
        picked = chance.sample(selections, min(2, len(selections)))
        offers = [offer for selection in picked for offer in islice(seat.offers(selection, chance), 30)]
        command = min(offers, key=lambda offer: self.tried[offer.tag], default=DONE)
        if command == DONE or chance.random() * self.tried[command.tag] ** 2 > 1:
            command = super().decide(seat, chance)
        self.tried[command.tag] += 1
        return command


def chooser_for(player):
    own = {"brawler": Brawler, "dabbler": Dabbler}
    return own[player]() if player in own else registry.player(player)


def decide(game, chance, player="random"):
    """`player` is a name, or one who remembers his earlier decisions."""
    side = game.deciding
    if isinstance(game.question, Roll):
        return RollDice(tuple(chance.randint(1, 6) for _ in range(game.question.count)))
    chooser = chooser_for(player) if isinstance(player, str) else player
    return game.forced(side) or chooser.decide(TacticalSeat(game, side), chance)


def moments(game, seed, player="random"):
    """Plays the game out, stopping before each command to yield it."""
    chance, player = Random(seed), chooser_for(player) if isinstance(player, str) else player
    for _ in range(MOST_COMMANDS):
        if game.deciding is None:
            return
        command = decide(game, chance, player)
        yield command
        game.apply(game.deciding, command)
    raise AssertionError("the game does not end")


_SCRIPTS = {}


def retold(id, seed, player, **options):
    """A new game and its `moments`. Choosing commands costs more than applying them, so a finished game's are kept.

    A test that changes a rule must first swap `_SCRIPTS` for an empty one.
    """
    game, key = new_game(id, seed, **options), (id, seed, player, *options.items())

    def first_time():
        commands = []
        for command in moments(game, seed, player):
            commands.append(command)
            yield command
        _SCRIPTS[key] = commands

    def again():
        for command in _SCRIPTS[key]:
            yield command
            game.apply(game.deciding, command)

    return game, again() if key in _SCRIPTS else first_time()


class Inventor:
    """Makes well-typed commands of any kind, from names and places that mean something in a game."""

    def __init__(self, game, chance, words=(), numbers=()):
        self.game, self.chance = game, chance
        state = game.state
        self.numbers = [-1, 0, 0, 1, 2, 3, 4, 5, 6, *numbers]
        units = list(state.units.values())
        markers = [id for id in game.view(None).state.units if id not in state.units]
        weapons = [weapon.id for unit in units for weapon in unit.weapons] + [each.weapon.id for each in state.dropped]
        actors = [id for selection in game.selections(game.deciding) for id in selection]
        armies = [side.nationality.id for side in game.scenario.sides.values()]
        types = [type.name for army in armies for type in catalog.unit_types(army)] + ["dummy", "hero"] * 4
        self.ids = [*state.units, *markers, *weapons, *actors, *actors, "nobody", *words]
        self.words = {
            "side": [*game.sides, *game.sides, *words],
            "strength": types,
            "statuses": list(STATUSES),
            "weapons": ["LMG", "HMG", *weapons[:2]],
            "add": ["LMG", "MMG"],
            "keep": weapons or [""],
            "malfunctioned": weapons or [""],
            "add-counter.unit": types,
            "correct-terrain.words": [
                "stone-rubble",
                "two-storey",
                "water",
                "marsh",
                "gully",
                "level-2",
                "wall",
                "open",
                "hut",
            ],
        }
        near = [place for held in state.stacks for place in (held, held, held, *game.ground.exits(held))]
        nowhere = [Location(Hex(*chance.choices(self.numbers, k=2)), chance.choice(self.numbers)) for _ in range(3)]
        near += [unit.hidden_at for unit in units if unit.hidden_at] + [work.at for work in works(state).placed]
        self.places = [*near, *chance.sample(game.map.locations, 8), *nowhere]
        # Half of the names and places are about one stack, or hardly a command would be legal.
        if stacks := [unit.location for unit in state.living(actors) if unit.location]:
            here = chance.choice(stacks)
            names = [each.id for unit in state.at(here) for each in (unit, *unit.weapons)]
            self.ids += chance.choices(names, k=len(self.ids))
            self.places += chance.choices([here, *game.ground.exits(here)], k=len(self.places))

    def command(self, kinds=None):
        kind = self.chance.choice(kinds or self._kinds())
        values = {}
        for name, (hint, optional) in _hints(kind).items():
            if optional and self.chance.random() < 0.6:
                continue
            words = self.words.get(f"{kind.tag}.{name}") or self.words.get(name) or self.ids
            values[name] = self._value(hint, words)
        return kind(**values)

    def _kinds(self):
        """Mostly those of the current step, since the others are refused out of hand."""
        kinds, steps = list(self.game.commands.kinds.values()), self.game.state.steps
        fitting = [kind for kind in kinds if steps and isinstance(steps[-1], getattr(kind, "steps", ()))]
        return kinds + [kind for kind in fitting for _ in range(8 if kind.offered else 1)]

    def _value(self, hint, words):
        chance, origin, parts = self.chance, get_origin(hint), get_args(hint)
        if origin is Literal:
            return chance.choice(parts)
        if origin in (Union, UnionType):
            return self._value(chance.choice(parts), words)
        if origin is tuple and parts[-1] is not Ellipsis:
            return tuple(self._value(part, words) for part in parts)
        if hasattr(hint, "_fields") and hint not in (Hex, Location):
            return hint(*(self._value(part, words) for part in get_type_hints(hint).values()))
        if origin is tuple:
            return tuple(self._value(parts[0], words) for _ in range(chance.choice([0, 1, 1, 1, 1, 2, 3])))
        if isinstance(hint, EnumMeta):
            return chance.choice(list(hint))
        pools = {
            str: words,
            int: self.numbers,
            float: self.numbers,
            bool: [False, True],
            Location: self.places,
            NoneType: [None],
        }
        return chance.choice(self.places).hex if hint is Hex else chance.choice(pools[hint])


@cache
def _hints(kind):
    hints = get_type_hints(kind)
    return {each.name: (hints[each.name], each.default is not MISSING) for each in fields(kind)}
