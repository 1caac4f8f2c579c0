"""Close Combat: whether to enter it, whom to attack, and when to get out."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sangar.core.explain import Refusal, total
from sangar.core.hexes import Location
from sangar.core.procedure import Choice, Choose, Command
from sangar.players.greedy.orders import Order
from sangar.players.greedy.prisoners import prisoners_score
from sangar.players.greedy.tank_assault import armor_edge, toll
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength, squads, worth
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.infantry.combat import CloseAttack, Withdraw
from sangar.tactical.infantry.combat_table import HAND_TO_HAND, Blow, kill_number
from sangar.tactical.modules.no_quarter import GRAPPLE
from sangar.tactical.units import Unit, best_leader, ids

_GOOD_EDGE = 0.22
_MOST_ATTACKERS_TO_SPLIT = 4
_PRISONERS_SCORE = 1.15
_PRISONERS_BURDEN = 0.95
"""What a capture is worth beside a kill, where prisoners earn points and where they only need guarding."""


def close_strength(situation: Situation, unit: Unit) -> float:
    if unit.type is UNKNOWN:
        return situation.usual_enemy.firepower * max(1, situation.squads_per_marker) + 0.5
    return 1 if unit.single_man or unit.has("unarmed") else unit.type.firepower


def expected_toll(
    situation: Situation, attackers: Sequence[Unit], defenders: Sequence[Unit], hand_to_hand: bool
) -> float:
    """An estimate for a fight that has not begun, where the engine has no `Blow` to show."""
    attack = sum(
        close_strength(situation, unit) / (1 + unit.pinned) / (1 + bool(unit.prisoners))
        for unit in attackers
        if not unit.broken
    )
    defence = sum(close_strength(situation, unit) for unit in defenders)
    if not attack or not defence:
        return 0
    leader = best_leader(attackers) if len(attackers) > 1 else None
    drm = (leader.leadership if leader else 0) + any(unit.cx for unit in attackers)
    drm -= any(unit.cx for unit in defenders) + 2 * all(unit.broken for unit in defenders)
    if hand_to_hand:
        drm -= HAND_TO_HAND + any(unit.has("hand-to-hand") and not unit.pinned for unit in attackers)
    return toll(kill_number(attack / (1 + any(unit.type is UNKNOWN for unit in defenders)), defence)[1] - drm)


def edge(situation: Situation, units: Sequence[Unit], place: Location) -> float:
    """The share of the enemy there that one round would kill, less the share of these units that it would cost."""
    adept = situation.state.attacker == situation.side and any(unit.has("hand-to-hand") for unit in units)
    return max(_edge(situation, units, place, each) for each in (False, True)[: 1 + adept])


def _edge(situation: Situation, units: Sequence[Unit], place: Location, hand_to_hand: bool) -> float:
    enemies = [unit for unit in situation.enemies.get(place, ()) if unit.on_foot]
    dealt = expected_toll(situation, units, enemies, hand_to_hand)
    on_men = dealt - expected_toll(situation, enemies, units, hand_to_hand)
    if len(enemies) == len(situation.enemies.get(place, ())):
        return on_men
    on_armor = armor_edge(situation, units, place)
    return max(on_armor - (dealt - on_men), on_men + min(0, on_armor)) if enemies else on_armor


def worth_assaulting(situation: Situation, units: Sequence[Unit], place: Location, order: Order | None) -> bool:
    """Only at good odds, until the clock leaves no other way to a goal. A Melee is always worth tipping."""
    if not squads(units) or units[0].location is None:
        return False
    engaged = situation.friends.get(place, [])
    needed = _GOOD_EDGE if not engaged else -0.1
    if order and place in order.goal.places and order.goal.purpose in (Purpose.TAKE, Purpose.HOLD):
        needed = min(needed, {0: -1.0, 1: -0.1, 2: 0.1}.get(situation.turns_left, needed))
    return edge(situation, [*engaged, *units], place) >= needed


def attacks(situation: Situation) -> Iterator[Command]:
    """The best single attack by all, unless two attacks on different enemies are expected to do more."""
    units = [unit for unit in situation.able() if not unit.broken]
    if not units:
        return
    plans = blows(situation, units)
    men = [unit for unit in units if unit.multi_man]
    for size in range(1, len(men)) if len(men) <= _MOST_ATTACKERS_TO_SPLIT else ():
        for some in combinations(men, size):
            rest = blows(situation, [unit for unit in units if unit not in some])
            for value, command in blows(situation, some):
                apart = [more for more, other in rest if not set(other.defenders) & set(command.defenders)]
                plans += [(value + max(apart), command)] if apart else []
    yield from (command for _, command in sorted(plans, key=lambda plan: -plan[0]))


def blows(situation: Situation, units: Sequence[Unit]) -> list[tuple[float, CloseAttack]]:
    valued = []
    for command in situation.seat.offers(ids(units)):
        if isinstance(command, CloseAttack):
            try:
                blow: Blow = situation.seat.plan(command)
            except Refusal:
                continue
            tolls = zip(blow.defenders, blow.drm, strict=True)
            value = sum(worth(unit) / (1 + unit.broken) * toll(blow.kill - total(drm)) for unit, drm in tolls)
            if command.capture:
                value *= _PRISONERS_SCORE if prisoners_score(situation) else _PRISONERS_BURDEN
            valued.append((value, command))
    return valued


def withdrawals(situation: Situation) -> Iterator[Command]:
    """Only the broken, who must: to turn one's back in a Melee is worse than to fight on."""
    for unit in situation.able():
        ways = [each for each in situation.seat.offers([unit.id]) if isinstance(each, Withdraw)] if unit.broken else []
        yield from sorted(ways, key=lambda way: _peril(situation, way.to))


def _peril(situation: Situation, place: Location) -> float:
    number = situation.land.number[place]
    return float(situation.danger.standing[number] - 0.1 * situation.land.shelter[number])


def answer(situation: Situation, question: Choice) -> Choose:
    """Fight Hand-to-Hand if that widens the edge. Of enemy stacks, pick the strongest. Leave a losing fight."""
    places = question.places
    if GRAPPLE in question.options and (here := places[0]):
        edges = [_edge(situation, situation.friends.get(here, []), here, each) for each in (False, True)]
        return Choose(edges.index(max(edges)))
    if places and all(place in situation.enemies for place in places):
        strengths = [fighting_strength(situation.enemies[place]) for place in places if place]
        return Choose(strengths.index(max(strengths)))
    fight = next((getattr(step, "place", None) for step in reversed(situation.state.steps)), None)
    ways = [
        (_peril(situation, place), index)
        for index, place in enumerate(places)
        if place and place not in situation.enemies
    ]
    if fight and ways and places[0] is None:
        prized = situation.in_objective(fight)
        if not prized and edge(situation, situation.friends.get(fight, []), fight) < -_GOOD_EDGE:
            return Choose(min(ways)[1])
    return Choose(0)
