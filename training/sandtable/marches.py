"""The search for a party's ways, and the walk along one. `greedy/paths.py` does the former in a real game."""

from sangar.boards.sight.tables import Table
from sangar.players.standard.instinct.outlooks import harm
from sangar.players.standard.instinct.records import Reals
from training.sandtable.battle import LEADER, NOWHERE, Battle, part, reveal, update_control, watched
from training.sandtable.shooting import first_fire
from training.sandtable.staff import Search, Staff

CREEPING, MOVING, EXPOSED, BARRED = range(4)
LONGEST, _USUAL_MOVE = 16, 12
"""In half MF."""


@part
def survey_risks(battle: Battle, enemies: Table, risks: Reals) -> None:
    """As `Danger` has them: the worst enemy in full and the others by half."""
    risks[:] = 0
    harms = battle.terrain.harms
    for enemy in enemies:
        risks[BARRED, enemy.at], sights = 1, battle.terrain.sights[enemy.at]
        for at in range(len(sights) if enemy.left[1] else 0):
            sight = sights[at]
            firepower = enemy.left[sight.range] if sight.seen else 0.0
            if firepower >= 1:
                creeping = sight.cover_there - sight.open_there - enemy.lead
                drms = (creeping, creeping - 1, sight.hindrance - enemy.lead - 1 - (sight.hindrance == 0))
                for pace in range(3):
                    fire = harm(harms, firepower, drms[pace])
                    risks[pace, at] += fire
                    risks[4 + pace, at] = max(risks[4 + pace, at], fire)
    for at in range(len(battle.residual)):
        place, lingering = battle.terrain.places[at], 0.0
        if battle.residual[at]:
            lingering = harm(harms, battle.residual[at], int(place.tem) - 1 - place.open)
        for pace in range(3):
            risks[pace, at] = min((risks[pace, at] + risks[4 + pace, at]) / 2, 1.3) + lingering * (1 if pace else 0.7)


@part
def find_ways(battle: Battle, search: Search, start: int, budget: int) -> int:
    """In order of MF, entering a Location again only by a safer way. Only the `kept` count. The first is to stay."""
    ways, risks, count = search.ways, search.risks, 1
    search.safest[:] = 1e9
    search.waiting[:] = NOWHERE
    first = ways[0]
    first.at, first.spent, first.risk, first.before, first.next = start, 0, 0, NOWHERE, NOWHERE
    search.waiting[0] = 0
    for spent in range(budget + 1):
        index = search.waiting[spent]
        while index != NOWHERE:
            way = ways[index]
            way.kept = way.risk < search.safest[way.at]
            if way.kept:
                search.safest[way.at] = way.risk - 0.01
                for hop in battle.hops[way.at]:
                    if hop.cost == 0 or count == len(ways) or spent + 2 > budget:
                        break
                    if spent + hop.cost > budget or risks[BARRED, hop.to]:
                        continue
                    risk = way.risk + risks[EXPOSED if hop.exposed else MOVING, hop.to]
                    if hop.bypassed != NOWHERE:
                        risk += (
                            max(risks[EXPOSED, hop.bypassed], risks[MOVING, hop.to] / 2)
                            + 1e9 * risks[BARRED, hop.bypassed]
                        )
                    if risk < search.safest[hop.to]:
                        new = ways[count]
                        new.at, new.spent, new.risk, new.before = hop.to, spent + hop.cost, risk, index
                        new.exposed, new.bypassed, new.next = hop.exposed, hop.bypassed, search.waiting[new.spent]
                        search.waiting[new.spent], count = count, count + 1
            index = way.next
    return count


@part
def _enter(battle: Battle, foe: Staff, at: int, pace: int, cost: int, onward: int, step: int) -> bool:
    """In half MF. Returns whether the party has drawn fire. Those who are stopped are no longer `moving`."""
    side = 1 - foe.side
    seen = watched(battle, side, at)
    for piece in battle.pieces:
        if piece.moving:
            piece.at = at
            if seen and (pace > 1 or battle.terrain.places[at].open):
                reveal(piece)
    fired = seen and first_fire(battle, foe, at, pace, max(1, cost // 2), onward / 2, step)
    men = False
    for piece in battle.pieces:
        piece.moving &= not (piece.broken or piece.pinned)
        men |= piece.moving and piece.size > LEADER
    for aim in range(len(battle.far) if men and pace < 3 else 0):
        if battle.far[aim, at] == 0 and battle.objectives[aim].holder != side:
            update_control(battle)
    return fired or (seen and battle.residual[at] > 0)


@part
def walk(battle: Battle, foe: Staff, search: Search, way: int, to: int, assault: bool, step: int) -> bool:
    """The `chosen` pieces go along a way, or by Assault Movement. Returns whether they drew fire."""
    for piece in battle.pieces:
        piece.moving, piece.chosen = piece.chosen, False
    legs, fired = 0, assault and _enter(battle, foe, to, 1, 2 + 2 * battle.terrain.places[to].shelter, 0, step)
    while way and not assault:
        search.route[legs], legs, way = way, legs + 1, search.ways[way].before
    for index in range(legs - 1, -1, -1):
        leg, going = search.ways[search.route[index]], False
        cost, onward = leg.spent - search.ways[leg.before].spent, max(0, _USUAL_MOVE - leg.spent)
        for piece in battle.pieces:
            going |= piece.moving
        if going and leg.bypassed != NOWHERE:
            fired |= _enter(battle, foe, leg.bypassed, 3, 2, onward + 2, step)
        if going:
            fired |= _enter(
                battle, foe, leg.at, 3 if leg.exposed else 2, cost - 2 * (leg.bypassed != NOWHERE), onward, step
            )
    for piece in battle.pieces:
        piece.moving = False
    return fired
