"""Who goes where: the side's goals shared out among its units, and the units gathered into parties."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sangar.core.hexes import Location
from sangar.players.greedy.observers import posts
from sangar.players.greedy.pioneers import assault_weapons
from sangar.players.greedy.salvage import errands
from sangar.players.tactics.goals import Goal, Purpose, goals_of, march
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.modules.night.cloaks import CLOAKED, counter_of
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.units import Unit

_MF_PER_TURN = 6
_RIDING = 0.4
"""How long a way seems to riders."""
_ROOTED = 10
"""And to those who have no Freedom of Movement."""
_ROUSING = 0.6
"""What it is worth to free such a squad, beside rallying one."""
_THREATENED = 0.07
_LIGHTLY_HELD = 0.5
_LAST_TURNS = 3
_PARTY_SQUADS = 2
_CROWDING = 2
"""A goal seems this many MF farther off for each squad already sent against each of its enemies."""
_ALARM = 12
"""A defender goes this many MF out of his way to a goal where the enemy is as strong as his friends would be."""
_COMRADESHIP = 4
"""And anyone this many, to stay with the rest of his stack."""


class Order(NamedTuple):
    goal: Goal
    supporting: bool = False
    """Somebody else stands on the goal, so anywhere near it will do."""


class Party(NamedTuple):
    """Units that move together."""

    units: tuple[Unit, ...]
    order: Order | None

    @property
    def at(self) -> Location | None:
        return self.units[0].location

    @property
    def worth(self) -> float:
        return sum(map(worth, self.units))


def heavy(unit: Unit) -> bool:
    return any(weapon.type.heavy and not weapon.malfunctioned for weapon in unit.weapons)


ShareOut = Callable[[Situation, list[Unit], list[Goal]], dict[str, Order]]


def orders_of(situation: Situation, share_out: ShareOut | None = None) -> dict[str, Order]:
    """By unit. A leader or dummy with none goes along with his stack. `share_out` gives the MMC theirs."""
    goals = goals_of(situation)
    troops = [unit for unit in situation.units if unit.multi_man and not (unit.broken or unit.berserk or unit.gun)]
    apart = {id: Order(Goal(Purpose.JOIN, (place,))) for id, place in errands(situation).items()}
    troops = [unit for unit in troops if unit.id not in apart]
    orders = apart | ((share_out or troop_orders)(situation, troops, goals) if goals else {})
    watching = {id: Order(Goal(Purpose.JOIN, (post,))) for id, post in posts(situation).items()}
    return orders | _leader_orders(situation, troops, goals) | watching


def troop_orders(situation: Situation, troops: list[Unit], goals: list[Goal]) -> dict[str, Order]:
    """First the nearest squad to each goal that needs one, then the rest to wherever the odds are worst."""
    marches = {
        (unit.id, index): march(situation, unit, goal) * (_RIDING if unit.mounted else _ROOTED if rooted(unit) else 1)
        for unit in troops
        for index, goal in enumerate(goals)
    }
    pressing = [index for index, goal in enumerate(goals) if goal.purpose in (Purpose.TAKE, Purpose.EXIT)]
    manned = [index for index, goal in enumerate(goals) if _needs_a_squad(situation, goal, bool(pressing))]
    orders: dict[str, Order] = {}
    sent = [0.0] * len(goals)

    def send(unit: Unit, index: int) -> None:
        purpose = goals[index].purpose
        orders[unit.id] = Order(
            goals[index], purpose is Purpose.SCREEN or (purpose is Purpose.HOLD and sent[index] > 0)
        )
        sent[index] += worth(unit)

    pairs = [(unit, index) for unit in troops for index in manned]
    for unit, index in sorted(pairs, key=lambda pair: marches[pair[0].id, pair[1]] + 1.5 * heavy(pair[0])):
        too_far = goals[index].purpose is Purpose.SEIZE and marches[unit.id, index] > _MF_PER_TURN + 2
        last_attacker = (
            pressing
            and index not in pressing
            and len(troops) - len(orders) <= 1
            and not any(sent[each] for each in pressing)
        )
        if unit.id not in orders and not sent[index] and not too_far and not last_attacker:
            send(unit, index)
    wanting = pressing or [index for index, goal in enumerate(goals) if goal.purpose is not Purpose.SEIZE]
    reach = (_MF_PER_TURN + 1) * (situation.turns_left + 1)

    def reluctance(unit: Unit, index: int) -> float:
        way = marches[unit.id, index]
        mates = situation.friends.get(unit.location, ()) if unit.location else ()
        together = any(each.id in orders and orders[each.id].goal is goals[index] for each in mates)
        opposition = goals[index].opposition
        odds = _CROWDING * sent[index] / (0.5 + opposition) if pressing else -_ALARM * opposition / (1 + sent[index])
        return way + 20 * (way > reach) + odds - _COMRADESHIP * together

    spare = [unit for unit in troops if unit.id not in orders and wanting]
    for unit in sorted(spare, key=lambda unit: min(marches[unit.id, index] for index in wanting)):
        send(unit, min(wanting, key=lambda index: reluctance(unit, index)))
    return orders


def _needs_a_squad(situation: Situation, goal: Goal, attacking: bool) -> bool:
    """An attacker leaves a guard behind only where the enemy is near enough to come back."""
    victory = situation.seat.scenario.victory
    if goal.purpose is Purpose.HOLD and attacking:
        sudden = victory is not None and all(
            way in victory.immediate for way in victory.ways if way.side == situation.side
        )
        return goal.opposition > _THREATENED and not (victory and victory.side == situation.side and sudden)
    if goal.purpose is Purpose.TAKE:
        return goal.opposition < _LIGHTLY_HELD or situation.turns_left < _LAST_TURNS
    return goal.purpose is not Purpose.SCREEN


def _leader_orders(situation: Situation, troops: list[Unit], goals: list[Goal]) -> dict[str, Order]:
    """While there is time, leaders go to rally the broken and rouse the sleeping. Any left alone go to the squads."""
    leaders = [unit for unit in situation.units if unit.leader and unit.good_order and unit.location]
    leaders = [unit for unit in leaders if not rooted(unit)]
    orders: dict[str, Order] = {}
    calls = []
    for place, stack in situation.friends.items() if situation.turns_left else ():
        idle = [unit for unit in stack if rooted(unit) and unit.multi_man and not _on_post(unit, goals)]
        need = sum(worth(unit) for unit in stack if unit.broken) + _ROUSING * sum(map(worth, idle))
        if need and place not in situation.enemies:
            goal = Goal(Purpose.JOIN, (place,))
            for leader in leaders:
                way = march(situation, leader, goal)
                busy = sum(worth(unit) for unit in troops if unit.location == leader.location)
                effort = way + busy * (0.5 - leader.leadership) if way else -10
                if effort <= 5 + 5 * need:
                    calls.append((effort - 2 * need, leader.id, goal))
    for _, id, goal in sorted(calls, key=lambda call: call[:2]):
        if id not in orders and Order(goal) not in orders.values():
            orders[id] = Order(goal)
    manned = list(dict.fromkeys(unit.location for unit in troops if unit.location and not unit.melee))
    unled = [place for place in manned if all(leader.location != place for leader in leaders)]
    leaving = next((goal for goal in goals if goal.purpose is Purpose.EXIT), None)
    for unit in situation.units:
        if unit.single_man and unit.id not in orders and unit.location not in manned and (leaving or manned):
            orders[unit.id] = Order(leaving or Goal(Purpose.JOIN, tuple(unled or manned)))
    return orders


def _on_post(unit: Unit, goals: list[Goal]) -> bool:
    return any(goal.purpose is Purpose.HOLD and unit.location in goal.places for goal in goals)


def parties(
    situation: Situation, units: Sequence[Unit], orders: dict[str, Order] | None = None, most: float = _PARTY_SQUADS
) -> list[Party]:
    """Each stack split by orders, with the heavy weapons apart: no party has over `most` squads, or two bearers."""
    orders = orders_of(situation) if orders is None else orders
    stacks: dict[object, list[Unit]] = {}
    counters: dict[int, list[Unit]] = {}
    for unit in units:
        if unit.concealed and unit.has(CLOAKED):
            counters.setdefault(counter_of(situation.state, unit), []).append(unit)
        elif not rooted(unit):
            stacks.setdefault((unit.location or unit.force, unit.crest, unit.posture), []).append(unit)
    whole = [_together(situation, contents, orders) for contents in counters.values()]
    return whole + [party for stack in stacks.values() for party in _split(stack, orders, most)]


def _together(situation: Situation, units: Sequence[Unit], orders: dict[str, Order]) -> Party:
    """They follow the order of the strongest. A Cloaked dummy borrows a squad's, so as to look like one."""
    strongest = max(units, key=lambda unit: (unit.multi_man, worth(unit)))
    order = orders.get(strongest.id)
    if not strongest.real and strongest.has(CLOAKED):
        given = [orders[unit.id].goal for unit in situation.units if unit.multi_man and unit.id in orders]
        order = Order(given[counter_of(situation.state, strongest) % len(given)]) if given else None
    return Party(tuple(units), order)


def _split(stack: list[Unit], orders: dict[str, Order], most: float) -> list[Party]:
    groups: list[list[Unit]] = []
    for unit in sorted((unit for unit in stack if unit.multi_man), key=lambda unit: -worth(unit)):
        alike = (
            each for each in groups if (orders.get(each[0].id), heavy(each[0])) == (orders.get(unit.id), heavy(unit))
        )
        apart = (each for each in alike if not (assault_weapons(each) and assault_weapons([unit])))
        if group := next((each for each in apart if squads([*each, unit]) <= most), None):
            group.append(unit)
        else:
            groups.append([unit])
    hosts = list(groups)
    for unit in sorted((unit for unit in stack if not unit.multi_man), key=lambda unit: unit.leadership):
        if hosts and not (unit.location and unit.id in orders):
            min(hosts, key=lambda group: (sum(each.single_man for each in group), -squads(group))).append(unit)
        else:
            groups.append([unit])
    here = stack[0].location
    staying = Order(Goal(Purpose.JOIN, (here,))) if here else None
    return [Party(tuple(each), orders.get(each[0].id, staying if each[0].single_man else None)) for each in groups]


def party_of(situation: Situation, units: Sequence[Unit], orders: dict[str, Order] | None = None) -> Party:
    """Of units that are already on their way together."""
    return _together(situation, units, orders_of(situation) if orders is None else orders)
