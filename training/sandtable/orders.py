"""The decisions that are learned: set-up, Prep Fire, moves and advances. `instinct/` has their real counterparts."""

from sangar.boards.sight.tables import Table
from sangar.players.standard.instinct.networks import FORBIDDEN, POST, Desk, weigh
from sangar.players.standard.instinct.outlooks import NOBODY, harm
from sangar.players.standard.instinct.records import ADVANCING, MOVING, PREP_FIRE, SETTING_UP
from training.sandtable.battle import (
    DUMMY,
    LEADER,
    NOWHERE,
    UNFIRED,
    Battle,
    Piece,
    fighting,
    part,
    reveal,
    watched,
)
from training.sandtable.choices import Option, appraise, best_of, draw, note
from training.sandtable.marches import BARRED, CREEPING, find_ways, survey_risks, walk
from training.sandtable.marches import MOVING as RUNNING
from training.sandtable.scenes import ENEMIES, begin_phase, scene_of, see_enemies, see_objectives, see_waypoints
from training.sandtable.staff import Staff

_EFFORT = 0.001
"""For each half MF, as in `Paths`."""
_INERTIA = 0.01
_WORTH_A_ROLL = 0.02


@part
def _spot(desk: Desk, count: int, at: int) -> int:
    if desk.slots[at] != NOBODY:
        return count
    desk.spots[count], desk.slots[at] = at, count
    return count + 1


@part
def _weigh(battle: Battle, staff: Staff, party: int, at: int, count: int) -> None:
    scene = scene_of(battle, staff.side, at, staff.tables)
    weigh(battle.terrain, scene, staff.weights, staff.desks[party], count)


@part
def _offer(options: Table, count: int, party: int, stop: int, post: int) -> Option:
    option: Option = options[count]
    option.party, option.stop, option.post, option.fixed, option.risk, option.way = party, stop, post, 0, 0, 0
    option.assault = option.double_time = option.stays = option.fires = option.unmasks = False
    return option


@part
def _decide(battle: Battle, staff: Staff, count: int, step: int) -> Option:
    drawn = draw(staff.options, count, staff.listed, staff.keys)
    if staff.learning:
        note(battle, staff.notes, staff.desks, staff.options, staff.listed, drawn, staff.side, step)
    option: Option = staff.options[staff.listed[drawn[1]]]
    return option


@part
def _line_up(battle: Battle, staff: Staff) -> int:
    """Squads go first, the nearest to an objective before the rest, then dummies, and then leaders."""
    count = 0
    for index in range(len(battle.pieces)):
        piece = battle.pieces[index]
        if piece.side == staff.side and piece.at != NOWHERE and not (piece.broken or piece.melee or piece.pinned):
            key = 1e3
            for aim in range(len(battle.far)):
                key = min(key, battle.far[aim, piece.at])
            key, place = key + (2e3 if piece.size == LEADER else 1e3 * (piece.size == DUMMY)), count
            while place and staff.keys[place - 1] > key:
                place -= 1
                staff.keys[place + 1], staff.order[place + 1] = staff.keys[place], staff.order[place]
            staff.keys[place], staff.order[place], count = key, index, count + 1
    return count


@part
def _dismiss(battle: Battle) -> None:
    for piece in battle.pieces:
        piece.chosen = False


@part
def set_up(battle: Battle, staff: Staff, step: int) -> None:
    """In the order of the pieces."""
    begin_phase(battle, staff.side, SETTING_UP, staff.tables)
    see_waypoints(battle, staff.tables)
    desk, count = staff.desks[0], 0
    desk.slots[:] = NOBODY
    for at in battle.areas[staff.side]:
        count = count if at == NOWHERE else _spot(desk, count, at)
    for piece in battle.pieces:
        if piece.side == staff.side and piece.due == 0:
            piece.chosen = piece.concealed = True
            _weigh(battle, staff, 0, desk.spots[count // 2], count)
            for slot in range(count):
                appraise(_offer(staff.options, slot, 0, NOWHERE, slot), desk)
            piece.at, piece.chosen = desk.spots[_decide(battle, staff, count, step).post], False


@part
def _best_post(battle: Battle, desk: Desk, at: int) -> int:
    best = desk.slots[at]
    for there in battle.terrain.around[at]:
        best = desk.slots[there] if desk.values[desk.slots[there], POST] > desk.values[best, POST] else best
    return int(best)


@part
def _muster(battle: Battle, first: Piece, whole: bool) -> tuple[int, bool, bool]:
    """Chooses a piece, or its `whole` stack with a leader. Returns the half MF, and if it is rested and concealed."""
    led, budget, rested, concealed = False, 12, True, True
    for piece in battle.pieces:
        free = (
            piece.at == first.at and piece.side == first.side and fighting(piece) and not (piece.acted or piece.pinned)
        )
        piece.chosen = whole and free and not (led and piece.size == LEADER)
        led |= piece.chosen and piece.size == LEADER
    first.chosen = True
    for piece in battle.pieces:
        if piece.chosen:
            allowance = 12 if led or piece.size == LEADER else 8
            budget = min(budget, allowance - 2 * max(0, piece.load - (led and piece.size > LEADER)))
            rested, concealed = rested and not piece.winded, concealed and piece.concealed
    return budget if led or not whole else 0, rested, concealed


@part
def _moves(battle: Battle, staff: Staff, first: Piece, party: int, count: int) -> int:
    """Adds the options of the piece alone, or as party 1 with its stack. Party 0's first is to stay."""
    budget, rested, concealed = _muster(battle, first, party == 1)
    if not budget:
        return count
    desk, search, here, spots = staff.desks[party], staff.search, first.at, 0
    ways = find_ways(battle, search, here, budget + 4 * (rested and first.size != DUMMY))
    desk.slots[:] = NOBODY
    for index in range(ways):
        if search.ways[index].kept:
            for there in battle.terrain.around[search.ways[index].at]:
                spots = _spot(desk, spots, there)
    _weigh(battle, staff, party, here, spots)
    for index in range(party, ways):
        way = search.ways[index]
        if (
            way.kept
            and count < len(staff.options)
            and desk.values[desk.slots[way.at], POST] > FORBIDDEN / 2 - 1e6 * (index == 0)
        ):
            option = _offer(staff.options, count, party, desk.slots[way.at], _best_post(battle, desk, way.at))
            option.way, option.risk, option.stays, option.double_time = index, way.risk, index == 0, way.spent > budget
            option.unmasks, option.fixed = concealed and way.risk > 0, _INERTIA * (index == 0) - _EFFORT * way.spent
            appraise(option, desk)
            count += 1
    for hop in battle.hops[here]:
        plain = 0 < hop.cost < budget and hop.bypassed == NOWHERE and not (hop.exposed or search.risks[BARRED, hop.to])
        risky = plain and search.risks[RUNNING, hop.to] > 0 and search.safest[hop.to] < 1e8
        if risky and count < len(staff.options) and desk.values[desk.slots[hop.to], POST] > FORBIDDEN / 2:
            option = _offer(staff.options, count, party, desk.slots[hop.to], _best_post(battle, desk, hop.to))
            option.assault, option.risk, option.fixed = True, search.risks[CREEPING, hop.to], -_EFFORT * hop.cost / 2
            option.unmasks = concealed and battle.terrain.places[hop.to].open
            appraise(option, desk)
            count += 1
    return count


@part
def _all_moves(battle: Battle, staff: Staff, piece: Piece) -> int:
    """The search is left as it was for the last party that had one."""
    count = _moves(battle, staff, piece, 0, 0)
    return _moves(battle, staff, piece, 1, count) if piece.size > LEADER else count


@part
def _look(battle: Battle, staff: Staff) -> None:
    see_enemies(battle, staff.side, staff.tables)
    survey_risks(battle, staff.tables.enemies[: staff.tables.counts[ENEMIES]], staff.search.risks)


@part
def _has_shot(battle: Battle, staff: Staff, first: Piece) -> bool:
    """Its stack has one."""
    for enemy in staff.tables.enemies[: staff.tables.counts[ENEMIES]]:
        sight = battle.terrain.sights[first.at, enemy.at]
        if sight.seen:
            firepower = 0.0
            for piece in battle.pieces:
                if piece.at == first.at and fighting(piece) and (piece.ready or first.size > LEADER):
                    firepower += (piece.firepower + piece.gun) * (1.0 if sight.range <= piece.reach else 0.5)
            fire = harm(battle.terrain.harms, firepower / (1 + enemy.concealed), sight.cover_there + 0)
            if fire * (enemy.worth + enemy.broken / 2) > _WORTH_A_ROLL:
                return True
    return False


@part
def choose_firers(battle: Battle, staff: Staff, step: int) -> None:
    """Those who gain more by Prep Fire than by their best move become `ready`."""
    begin_phase(battle, staff.side, PREP_FIRE, staff.tables)
    see_waypoints(battle, staff.tables)
    _look(battle, staff)
    for place in range(_line_up(battle, staff)):
        piece = battle.pieces[staff.order[place]]
        if piece.size > DUMMY and _has_shot(battle, staff, piece):
            options = staff.options
            options[1] = options[best_of(options, _all_moves(battle, staff, piece))]
            options[0].fires = True
            appraise(options[0], staff.desks[0])
            piece.ready = _decide(battle, staff, 2, step).fires
            piece.acted = piece.ready
            _dismiss(battle)
    for piece in battle.pieces:
        piece.acted = False


@part
def move(battle: Battle, staff: Staff, foe: Staff, step: int) -> None:
    begin_phase(battle, staff.side, MOVING, staff.tables)
    see_waypoints(battle, staff.tables)
    _look(battle, staff)
    for place in range(_line_up(battle, staff)):
        piece = battle.pieces[staff.order[place]]
        if piece.acted or piece.gone or piece.fired != UNFIRED:
            continue
        option = _decide(battle, staff, _all_moves(battle, staff, piece), step)
        if not option.stays:
            budget, rested, _ = _muster(battle, piece, option.party == 1)
            find_ways(battle, staff.search, piece.at, budget + 4 * (rested and piece.size != DUMMY))
            for other in battle.pieces:
                other.acted |= other.chosen
                other.cx |= other.chosen and option.double_time
            to = staff.desks[option.party].spots[option.stop]
            if walk(battle, foe, staff.search, option.way, to, option.assault, step):
                _look(battle, staff)
            see_objectives(battle, staff.side, staff.tables)
        _dismiss(battle)


@part
def advance(battle: Battle, staff: Staff, step: int) -> None:
    for piece in battle.pieces:
        piece.acted = False
    begin_phase(battle, staff.side, ADVANCING, staff.tables)
    see_waypoints(battle, staff.tables)
    desk = staff.desks[0]
    for place in range(_line_up(battle, staff)):
        piece, count = battle.pieces[staff.order[place]], 0
        desk.slots[:] = NOBODY
        for there in battle.terrain.around[piece.at]:
            count = _spot(desk, count, there)
        piece.chosen = True
        _weigh(battle, staff, 0, piece.at, count)
        for slot in range(count):
            option = _offer(staff.options, slot, 0, NOWHERE, slot)
            option.stays = slot == 0
            appraise(option, desk)
        piece.chosen = False
        slot = _decide(battle, staff, count, step).post
        if slot:
            piece.at, piece.acted = desk.spots[slot], True
            if battle.terrain.places[piece.at].open and watched(battle, staff.side, piece.at):
                reveal(piece)
