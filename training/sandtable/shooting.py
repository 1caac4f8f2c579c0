"""Whether to fire, and at what. `instinct/shooting.py` is the real counterpart."""

from sangar.players.standard.instinct.networks import weigh_volley
from sangar.players.standard.instinct.records import MOVING
from training.sandtable.battle import FIRST_FIRE, LEADER, NOWHERE, Battle, part, worth
from training.sandtable.choices import FOREGONE, copy_row, draw
from training.sandtable.effects import attack
from training.sandtable.fire import ADVANCING, FIRST, PREP, best_at, make_ready, prize_at, shoot, sight_up, spent
from training.sandtable.scenes import ENEMIES, begin_phase, scene_of
from training.sandtable.staff import Staff

_WORTH_A_THOUGHT = 0.015


@part
def _offer(battle: Battle, staff: Staff, count: int, target: int, phase: int, pace: int, onward: float) -> None:
    """The shot of those who are `firing`."""
    volley, origin = staff.volley[0], NOWHERE
    firepower, volley.drm, _, volley.masks = sight_up(battle, target, phase, pace)
    veil = prize_at(battle, staff.side, target, phase == FIRST)[1]
    volley.target, volley.firepower, volley.concealed, volley.onward = target, firepower * veil, veil < 1, onward
    volley.prep_fire, volley.first_fire, volley.advancing_fire = phase == PREP, phase == FIRST, phase == ADVANCING
    volley.prize = volley.broken = volley.calm = 0
    volley.stacks, volley.leader, volley.pinned, volley.again, volley.protective = 0, False, False, False, False
    for index in range(len(battle.pieces)):
        piece = battle.pieces[index]
        piece.chosen = piece.firing
        if piece.firing and piece.size > LEADER:
            new = True
            for other in battle.pieces[:index]:
                new &= not (other.firing and other.at == piece.at)
            origin, volley.stacks = piece.at if origin == NOWHERE else origin, volley.stacks + new
            volley.again |= piece.fired == FIRST_FIRE
            volley.protective |= spent(piece)
        elif piece.at == target and not piece.concealed and (piece.moving or phase != FIRST):
            volley.prize += worth(piece) * (not piece.broken)
            volley.broken += worth(piece) * piece.broken
            volley.calm += worth(piece) * (piece.broken and not piece.dm)
            volley.leader |= piece.size == LEADER
            volley.pinned |= piece.pinned
    for enemy in staff.tables.enemies[: staff.tables.counts[ENEMIES] if veil < 1 else 0]:
        volley.prize += min(enemy.worth, 3.0) * (enemy.at == target)
    option, desk, scene = staff.options[count], staff.desks[0], scene_of(battle, staff.side, origin, staff.tables)
    option.value, option.post = weigh_volley(battle.terrain, scene, staff.weights, desk, volley), target
    copy_row(staff.shot_rows[count], desk.context_row[0], desk.shot_row[0])
    for piece in battle.pieces:
        piece.chosen = False


@part
def _decide(staff: Staff, count: int, step: int) -> int:
    """Option 0 is to hold fire."""
    staff.options[0].value, notes = 0, staff.shots
    length, place, chance = draw(staff.options, count, staff.listed, staff.keys)
    line = notes.count[0]
    if staff.learning and chance <= FOREGONE and line < len(notes.step):
        notes.count[0] += 1
        notes.step[line], notes.side[line], notes.chosen[line], notes.chance[line] = step, staff.side, place, chance
        notes.fixed[line], notes.mix[line] = -1e3, 0
        for index in range(length):
            notes.fixed[line, index], notes.mix[line, index] = 0, staff.listed[index] > 0
            for column in range(staff.shot_rows.shape[1]):
                notes.shots[line, index, column] = staff.shot_rows[staff.listed[index], column]
    return int(staff.listed[place])


@part
def _stand_down(battle: Battle) -> None:
    for piece in battle.pieces:
        piece.ready = piece.firing = False


@part
def fire_phase(battle: Battle, staff: Staff, phase: int, step: int) -> None:
    """By the pieces that are `ready`."""
    for _ in range(len(battle.pieces)):
        count = 1
        begin_phase(battle, staff.side, MOVING, staff.tables)
        for enemy in staff.tables.enemies[: staff.tables.counts[ENEMIES]]:
            if best_at(battle, staff.side, enemy.at, phase, 0, True) > _WORTH_A_THOUGHT:
                _offer(battle, staff, count, enemy.at, phase, 0, 0.0)
                count += 1
        chosen = _decide(staff, count, step) if count > 1 else 0
        if not chosen:
            break
        best_at(battle, staff.side, staff.options[chosen].post, phase, 0, True)
        shoot(battle, staff.side, staff.options[chosen].post, phase, 0)
    _stand_down(battle)


@part
def _fires(battle: Battle, staff: Staff, target: int, pace: int, onward: float, step: int) -> bool:
    """One shot by the best stack that is `ready`, or by a fire group, or none."""
    alone, count = best_at(battle, staff.side, target, FIRST, pace, False), 2
    if alone <= _WORTH_A_THOUGHT:
        return False
    begin_phase(battle, staff.side, MOVING, staff.tables)
    _offer(battle, staff, 1, target, FIRST, pace, onward)
    if best_at(battle, staff.side, target, FIRST, pace, True) > alone:
        _offer(battle, staff, 2, target, FIRST, pace, onward)
        count = 3
    chosen = _decide(staff, count, step)
    if chosen:
        best_at(battle, staff.side, target, FIRST, pace, chosen == 2)
        shoot(battle, staff.side, target, FIRST, pace)
    return chosen > 0


@part
def first_fire(battle: Battle, staff: Staff, target: int, pace: int, shots: int, onward: float, step: int) -> bool:
    """At those who are `moving`, with so many `shots` for each firer. Returns whether anybody fired."""
    if battle.residual[target] >= 1:
        place = battle.terrain.places[target]
        for piece in battle.pieces:
            piece.chosen = piece.moving
        attack(battle, battle.residual[target], -2 if pace == 3 else int(place.tem) - place.open - (pace == 2), False)
        for piece in battle.pieces:
            piece.chosen = False
    fired = 0
    for _ in range(shots):
        make_ready(battle, staff.side, False)
        before = fired
        while _fires(battle, staff, target, pace, onward, step):
            fired += 1
        if fired == before:
            make_ready(battle, staff.side, True)
            fired += _fires(battle, staff, target, pace, onward, step)
        if fired == before:
            break
    _stand_down(battle)
    return fired > 0
