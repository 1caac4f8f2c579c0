"""Changing what a side cannot know, and writing down everything that it can ask."""

from itertools import islice
from random import Random

from sangar.core.explain import Refusal
from sangar.tactical import catalog
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.rout import Routing
from sangar.tactical.infantry.setup import SettingUp, set_up_area
from sangar.tactical.state import Phase
from sangar.tactical.units import Fired, ids
from tests.properties.games import twin_of

MODES = {"assault": 12, "cover": 6, "normal": 1, "crawl": 1}
"""With weights, since a search for every bypass is slow."""


def disguised(game, viewer, chance, seed="another seed"):
    """A game that differs from this one in everything that `viewer` does not know."""
    twin = twin_of(game, seed=seed)
    state, enemy = twin.state, game.state.enemy(viewer)
    if any(isinstance(step, SettingUp) and step.side == enemy for step in state.steps):
        _set_up_otherwise(twin, enemy, chance)
    elif state.phase is Phase.SET_UP:
        _place_in_another_order(state, enemy, chance)
    moving = state.step(Moving)
    groups = {}
    for unit in state.units.values():
        if unit.side == enemy and unit.veiled:
            groups.setdefault((unit.location, unit.crest, bool(moving and unit.id in moving.units)), []).append(unit)
    for units in groups.values():
        _swap(twin, units, chance)
    _hide_in_any_order(state, enemy, chance)
    state.control = tuple(chance.choice([enemy, holder]) for holder in state.control)
    state.sides[enemy].believed_control = tuple(chance.choice([None, *game.sides]) for _ in state.control)
    return twin


def _set_up_otherwise(game, side, chance):
    state = game.state
    if game.deciding != side:
        return
    for unit in list(state.units.values()):
        if unit.side == side and (area := set_up_area(game, unit)):
            state.put(unit, chance.choice([None, *(place for place in area if not state.enemies_at(place, side))]))


def _place_in_another_order(state, side, chance):
    """Whoever puts his dummies down last must not be found out by that."""
    placed = [unit for unit in state.on_map(side) if unit.since]
    if placed and max(unit.since for unit in placed) < min(
        (unit.since for unit in state.on_map(state.enemy(side))), default=float("inf")
    ):
        times = sorted({unit.since for unit in placed})
        other = dict(zip(times, chance.sample(times, len(times)), strict=True))
        for unit in placed:
            unit.since = other[unit.since]


def _swap(game, old, chance):
    """Put other counters, under other ids, in the place of those that one "?" covers."""
    state, first = game.state, old[0]
    army = game.scenario.sides[first.side].nationality.id
    new = []
    for _ in range(chance.choice([1, 1, 2, 3, 5])):
        type = catalog.DUMMY if chance.random() < 0.4 else chance.choice(catalog.unit_types(army))
        weapons = chance.choices(catalog.weapon_types(army), k=chance.randint(0, 2) if type.size else 0)
        unit = state.create(first.side, type, weapons)
        unit.concealed, unit.force, unit.acted = True, first.force, chance.choice(["", first.acted])
        if unit.real:
            unit.fired, unit.cx, unit.pinned = chance.choice([None, *Fired]), *chance.choices([True, False], k=2)
            unit.pinned &= not first.acted  # a pin would have ended its move, for all to see
            unit.wounded = unit.single_man and chance.random() < 0.3
        for weapon in unit.weapons:
            weapon.fired, weapon.malfunctioned = unit.fired, chance.random() < 0.3
        state.put(unit, first.location)
        unit.crest = first.crest
        new.append(unit)
    gone = {*ids(old), *(weapon.id for unit in old for weapon in unit.weapons)}

    def renamed(names):
        return tuple(new[0].id if name in gone else name for name in names)

    for step in state.steps:
        if isinstance(step, Moving):
            step.shots = renamed(step.shots)
            if gone & set(step.units):
                step.units = (*ids(new), *(id for id in step.units if id not in gone))
        elif isinstance(step, Routing):
            (step.leader,) = renamed([step.leader])
    state.volleys = tuple(volley._replace(firers=renamed(volley.firers)) for volley in state.volleys)
    for unit in state.units.values():
        unit.directed = renamed(unit.directed)
    for weapon in [each.weapon for each in state.dropped] + [w for unit in state.units.values() for w in unit.weapons]:
        weapon.handled_by = renamed(weapon.handled_by)
    for unit in old:
        state.remove(unit)


def _hide_in_any_order(state, side, chance):
    order = [unit for unit in state.units.values() if not (unit.side == side and unit.veiled)]
    for unit in state.units.values():
        if unit.side == side and unit.veiled:
            order.insert(chance.randint(0, len(order)), unit)
    state.units = {unit.id: unit for unit in order}


def answers(game, side, commands, seed):
    """Pairs of a question that a side may ask and the game's answer. The seed picks which units are asked about."""
    chance = Random(seed)
    view = game.view(side)
    for name in ("prompt", "deciding", "question"):
        yield name, repr(getattr(view, name))
    for name in view.state.__slots__:
        yield f"view.state.{name}", repr(getattr(view.state, name))
    selections = game.selections(side)
    yield "selections", selections
    yield "actors", game.actors(side)
    yield "forced", game.forced(side)
    for selection in [(), *chance.sample(selections, min(4, len(selections)))]:
        offers = list(islice(game.offers(side, selection), 40))
        yield f"offers to {selection}", offers
        yield f"shuffled offers to {selection}", list(islice(game.offers(side, selection, Random(seed)), 3))
        mode = chance.choices(list(MODES), list(MODES.values()))[0]
        yield f"{mode} routes of {selection}", game.routes(side, selection, mode)
        commands = [*commands, *chance.sample(offers, min(5, len(offers)))]
    for command in commands:
        answer = game.preview(side, command)
        yield f"preview of {command}", str(answer) if isinstance(answer, Refusal) else answer
    for id in _named(commands):
        yield f"offers to {id}", (list(islice(game.offers(side, [id]), 1)), game.routes(side, [id], "assault"))


def _named(commands):
    return [id for command in commands for id in getattr(command, "units", ())][:6]
