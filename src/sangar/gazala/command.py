"""Aid, Command Control: who is in range of an HQ, what an order costs, and whether it gets through."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.gazala.action import Action, area, named
from sangar.gazala.citations import COMMAND, HOUSE
from sangar.gazala.fire_table import DIE
from sangar.gazala.forces import ENEMY, SIDE_NAMES, Formation, Level, Nation
from sangar.gazala.grid import OFF_MAP, distance
from sangar.gazala.state import Segment, Unit

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame

RANGES = {Level.CORPS: 10, Level.DIVISION: 10, Level.BRIGADE: 5}
COSTS = {Level.CORPS: 3, Level.DIVISION: 2, Level.BRIGADE: 1}


def hq_hex(game: GazalaGame, formation: Formation) -> int:
    hq = game.state.units.get(formation.hq)
    return hq.hex if hq else OFF_MAP


def in_range(game: GazalaGame, formation: Formation, units: Sequence[Unit]) -> list[Unit]:
    """Those of these units that are within range of a formation's HQ. It is doubled for reconnaissance units."""
    hq, reach = hq_hex(game, formation), RANGES[formation.level]
    if not hq:
        return []
    return [unit for unit in units if unit.hex and distance(hq, unit.hex) <= reach << unit.counter.type.recon]


def in_command(game: GazalaGame, unit: Unit) -> bool:
    """Within range of its own HQ or, for a brigade's unit, of the division's."""
    own, *above = game.formations[unit.counter.formation].lineage
    return any(in_range(game, each, [unit]) for each in (own, *(f for f in above if f.level is Level.DIVISION)))


class Call(NamedTuple):
    """One roll of an order, and the units that it would activate."""

    key: str
    name: str
    units: list[Unit]
    needs: int
    """This or less. At 10 there is no roll."""

    @property
    def chance(self) -> float:
        return self.needs / len(DIE)


class Summons(NamedTuple):
    name: str
    cost: tuple[Term, ...]
    calls: list[Call]

    @property
    def points(self) -> int:
        return int(total(self.cost))

    @property
    def units(self) -> list[Unit]:
        return [unit for call in self.calls for unit in call.units]


def _needs(nations: Sequence[Nation]) -> int:
    return 9 if all(nation is Nation.GERMAN for nation in nations) else 7 if Nation.EMPIRE not in nations else 6


def summons(game: GazalaGame, side: str, formation_id: str) -> Summons:
    """An order to a formation. One to a corps goes to its own troops, and to each formation whose HQ is in range."""
    formation = game.formations.get(formation_id)
    if formation is None or formation.side != side or formation.hq not in game.state.units:
        raise Refusal("You have no such formation.")
    if not (hq := hq_hex(game, formation)):
        raise Refusal(f"{formation.name} has no HQ on the map to take the order.", COMMAND)
    if formation.id in game.state.tried:
        raise Refusal(f"{formation.name} has been sent an order in this phase already.", HOUSE)
    rommel = game.leader_in("Rommel", side, hq)
    ritchie = formation.level is Level.CORPS and game.leader_in("Ritchie", side, hq)
    cost = [Term(COSTS[formation.level], formation.level.value, COMMAND)]
    if rommel or ritchie:
        cost.append(Term(-1, "Rommel" if rommel else "Ritchie", COMMAND))
    parts = {formation: game.members[formation.id]}
    if formation.level is Level.CORPS:
        parts[formation] = [unit for unit in parts[formation] if unit.counter.formation == formation.id]
        for each in formation.children:
            there = hq_hex(game, each)
            if there and each.id not in game.state.tried and (ritchie or distance(hq, there) <= RANGES[Level.CORPS]):
                parts[each] = game.members[each.id]
    calls = []
    for each, members in parts.items():
        if units := in_range(game, each, [unit for unit in members if not unit.active]):
            sure = rommel or game.leader_in("Rommel", side, hq_hex(game, each))
            calls.append(Call(each.id, each.name, units, len(DIE) if sure else _needs([each.nation])))
    return _affordable(game, side, Summons(formation.name, tuple(cost), calls))


def _affordable(game: GazalaGame, side: str, order: Summons) -> Summons:
    if not order.calls:
        raise Refusal(f"{order.name} has no unit in command range that is not active already.", COMMAND)
    if order.points > (left := game.state.accounts[side].command_points):
        raise Refusal(f"That order costs {order.points} command points, and you have {left}.", COMMAND)
    return order


def summons_preview(game: GazalaGame, order: Summons) -> Preview:
    side = order.units[0].side
    return Preview(
        f"Activate {order.name} for {order.points} of your {game.state.accounts[side].command_points} command points",
        (Figure("Command points", order.cost),),
        tuple(
            Odds(f"{call.name}, {len(call.units)} units", (("activated", call.chance), ("no answer", 1 - call.chance)))
            for call in order.calls
        ),
        areas=(area("activated", dict.fromkeys(unit.hex for unit in order.units)),),
    )


def send(game: GazalaGame, side: str, order: Summons, key: str) -> Procedure[None]:
    """Pay and roll. The enemy learns only that an order was given. If nobody answers, it is his turn to give one."""
    state = game.state
    state.accounts[side].command_points -= order.points
    state.tried = tuple(dict.fromkeys((*state.tried, key, *(call.key for call in order.calls))))
    game.log("order", f"The {SIDE_NAMES[side]} gives an order.", side, only=ENEMY[side], veiled=True)
    figures: tuple[Figure, ...] = (Figure("Command points", order.cost),)
    for call in order.calls:
        dice = (yield from game.roll(side, f"Activate {call.name}")) if call.needs < len(DIE) else ()
        answers = not dice or dice[0] <= call.needs
        outcome = "is activated" if answers else "does not get the order"
        why = f"it needed {call.needs} or less" if dice else "Rommel sees to it"
        rule = HOUSE if dice else COMMAND
        text = f"{call.name} {outcome}: {why}."
        game.log(
            "order", text, side, call.units[-1].hex, only=side, dice=dice, outcome=outcome, rule=rule, figures=figures
        )
        figures = ()
        if answers:
            state.segment = Segment.MOVING
            for unit in call.units:
                unit.active = unit.ordered = True
    if state.segment is Segment.ORDERS:
        game.hand_over()


def commanded(game: GazalaGame, side: str) -> list[Formation]:
    """A side's formations that have an HQ on the map."""
    return [each for each in game.formations.values() if each.side == side and hq_hex(game, each)]


@dataclass(frozen=True, slots=True)
class Order(Action):
    """Activate a formation for the phase."""

    tag = "order"
    segments = (Segment.ORDERS,)
    formation: str

    @classmethod
    def general(cls, game: GazalaGame, side: str) -> Iterator[Action]:
        return (cls(formation.id) for formation in commanded(game, side))

    def check(self, game: GazalaGame, side: str) -> Summons:
        return summons(game, side, self.formation)

    def preview(self, game: GazalaGame, plan: Summons) -> Preview:
        return summons_preview(game, plan)

    def run(self, game: GazalaGame, side: str, plan: Summons) -> Procedure[None]:
        return send(game, side, plan, self.formation)


@dataclass(frozen=True, slots=True)
class OrderStack(Action):
    """Activate the units in one hex, however far they are from any HQ."""

    tag = "order-stack"
    segments = (Segment.ORDERS,)
    hex: int

    @classmethod
    def candidates(cls, game: GazalaGame, side: str, units: Sequence[Unit]) -> Iterator[Action]:
        yield cls(units[0].hex)

    @classmethod
    def possible(cls, game: GazalaGame, side: str) -> bool:
        points = game.state.accounts[side].command_points
        return points > 0 and any(game.allows(side, cls(hex)) for hex in game.positions.stacks[side])

    def check(self, game: GazalaGame, side: str) -> Summons:
        units, key = [unit for unit in game.positions.at(side, self.hex) if not unit.active], f"{side} {self.hex}"
        if not units:
            raise Refusal("You have no unit there that is not active already.")
        if key in game.state.tried:
            raise Refusal("That stack has been sent an order in this phase already.", HOUSE)
        name = f"the stack in {game.battlefield.name(self.hex)}"
        call = Call(key, f"The stack of {named(units)}", units, _needs([unit.type.nation for unit in units]))
        return _affordable(game, side, Summons(name, (Term(1, "single stack", COMMAND),), [call]))

    def preview(self, game: GazalaGame, plan: Summons) -> Preview:
        return summons_preview(game, plan)

    def run(self, game: GazalaGame, side: str, plan: Summons) -> Procedure[None]:
        return send(game, side, plan, plan.calls[0].key)
