"""Close Combat, and the end of a Player Turn, on the sand table."""

from sangar.players.standard.instinct.outlooks import kill_number
from training.sandtable.battle import (
    DUMMY,
    LEADER,
    NOWHERE,
    UNFIRED,
    Battle,
    at_most,
    die,
    part,
    remove,
    watched,
    worth,
)
from training.sandtable.effects import reduce_one


@part
def _present(battle: Battle, at: int, side: int) -> int:
    count = 0
    for piece in battle.pieces:
        count += piece.at == at and piece.side == side
    return count


@part
def _blow(battle: Battle, at: int, side: int, drm: int) -> int:
    """The Original DR that would Reduce one of the enemy, or 0 if the side cannot attack."""
    attack, defence, lead, masked, broken, tired, blown = 0.0, 0.0, 0, False, True, False, False
    for piece in battle.pieces:
        if piece.at == at:
            strength = 1.0 if piece.size == LEADER else piece.firepower
            if piece.side != side:
                defence, masked = defence + strength, masked or piece.concealed
                broken, blown = broken and piece.broken, blown or piece.cx
            elif not piece.broken:
                attack, tired = attack + strength / (1 + piece.pinned), tired or piece.cx
                lead = max(lead, piece.lead * (not piece.pinned))
    if not (attack and defence):
        return 0
    number = kill_number(battle.terrain.odds, attack / (1 + masked), defence)
    return number - drm + lead * (attack > 1) + 2 * broken + blown - tired


@part
def _strike(battle: Battle, at: int, victim: int, needed: int) -> None:
    roll, count = die() + die(), max(1, _present(battle, at, victim))
    share = (roll < needed) + (roll == needed) * 0.5 / count
    expected = at_most(needed - 1) + (at_most(needed) - at_most(needed - 1)) * 0.5 / count
    for piece in battle.pieces:
        piece.chosen = piece.at == at and piece.side == victim
        if piece.chosen:
            battle.armies[victim].luck += 1.6 * (share - expected) * worth(piece)
            if roll < needed:
                remove(piece)
    if roll == needed:
        reduce_one(battle)
    for piece in battle.pieces:
        piece.chosen = False


@part
def _ambush_roll(battle: Battle, at: int, side: int) -> int:
    masked, tired, shaken, lead = False, False, False, 0
    for piece in battle.pieces:
        if piece.at == at and piece.side == side:
            masked, tired, shaken = masked or piece.concealed, tired or piece.cx, shaken or piece.broken or piece.pinned
            lead = max(lead, piece.lead)
    return die() - 2 * masked + tired + shaken - lead


@part
def _fight(battle: Battle, at: int, phasing: int) -> None:
    fresh, hiding = True, battle.terrain.places[at].shelter
    for piece in battle.pieces:
        if piece.at == at:
            fresh, hiding = fresh and not piece.melee, hiding or piece.concealed
            if piece.size == DUMMY:
                remove(piece)
    gap = _ambush_roll(battle, at, phasing) - _ambush_roll(battle, at, 1 - phasing) if fresh and hiding else 0
    ambusher = phasing if gap <= -3 else 1 - phasing if gap >= 3 else -1
    for piece in battle.pieces:
        piece.concealed &= piece.at != at or piece.side == ambusher
    if ambusher >= 0:
        _strike(battle, at, 1 - ambusher, _blow(battle, at, ambusher, -1))
        _strike(battle, at, ambusher, _blow(battle, at, 1 - ambusher, 1))
    else:
        first, second = _blow(battle, at, 0, 0), _blow(battle, at, 1, 0)
        _strike(battle, at, 1, first)
        _strike(battle, at, 0, second)


@part
def close_combat(battle: Battle, phasing: int) -> None:
    for piece in battle.pieces:
        piece.acted = False
    for piece in battle.pieces:
        at = piece.at
        if at != NOWHERE and not piece.acted and _present(battle, at, 1 - piece.side):
            for other in battle.pieces:
                other.acted |= other.at == at
            _fight(battle, at, phasing)
    for piece in battle.pieces:
        piece.melee = piece.at != NOWHERE and _present(battle, piece.at, 1 - piece.side) > 0
        piece.concealed &= not piece.melee


@part
def end_turn(battle: Battle, phasing: int) -> None:
    for piece in battle.pieces:
        piece.pinned = piece.acted = False
        piece.fired = piece.gun_fired = UNFIRED
        if piece.side == phasing and piece.at != NOWHERE and not (piece.concealed or piece.broken or piece.melee):
            place = battle.terrain.places[piece.at]
            lucky = place.concealing or die() + piece.size - place.tem <= 5
            piece.concealed = lucky and not watched(battle, phasing, piece.at)
