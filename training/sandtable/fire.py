"""Who can fire together at what, on the sand table."""

from sangar.players.standard.instinct.outlooks import harm
from training.sandtable.battle import (
    FIRED,
    FIRST_FIRE,
    LEADER,
    NOWHERE,
    SQUAD,
    UNFIRED,
    Battle,
    Piece,
    beside,
    fighting,
    part,
    worth,
)
from training.sandtable.effects import attack, morale_check

PREP, FIRST, FINAL, ADVANCING = range(4)
_CONCEALMENT = 0.02


@part
def _band(firepower: float, reach: int, fired: int, hexes: int, phase: int) -> float:
    if fired == UNFIRED:
        firepower *= 1.0 if hexes <= reach else 0.5 * (hexes <= 2 * reach)
    else:
        farthest = min(reach, 4) if phase == FIRST and fired == FIRST_FIRE else 1
        firepower *= 0.5 * (hexes <= farthest and (phase == FIRST or fired == FIRST_FIRE))
    return firepower * (1 + (hexes <= 1)) * (0.5 if phase == ADVANCING else 1.0)


@part
def _firepower(piece: Piece, hexes: int, phase: int) -> float:
    own = _band(piece.firepower, piece.reach, piece.fired, hexes, phase)
    gun = _band(piece.gun, piece.gun_reach, piece.gun_fired, hexes, phase) if piece.gun else 0.0
    if piece.fired == FIRED and piece.gun and piece.gun_fired != FIRED:
        own = 0.0
    if phase == ADVANCING and piece.load and piece.acted:
        gun = 0.0
    return (own + gun if piece.size == SQUAD else max(own, gun)) * (0.5 if piece.pinned else 1.0)


@part
def _enlist(battle: Battle, origin: int, target: int, phase: int, firing: bool) -> None:
    hexes = battle.terrain.sights[origin, target].range
    for piece in battle.pieces:
        if piece.ready and piece.at == origin:
            piece.firing = firing and (piece.size == LEADER or _firepower(piece, hexes, phase) > 0)


@part
def sight_up(battle: Battle, target: int, phase: int, pace: int) -> tuple[float, int, bool, int]:
    """Of the pieces that are `firing`: their firepower and DRM, whether a leader directs them, and their "?".

    `pace` is 0 for a target that stands, 1 for Assault Movement, 2 for a move, and 3 for one outside cover.
    """
    firepower, drm, lead, origin, apart, masks, cx = 0.0, -9, -1, NOWHERE, False, 0, False
    for piece in battle.pieces:
        if piece.firing:
            sight = battle.terrain.sights[piece.at, target]
            firepower += _firepower(piece, sight.range, phase)
            if pace == 3:
                drm = max(drm, sight.hindrance - 1 - (sight.hindrance == 0))
            else:
                drm = max(drm, sight.cover_there - (pace > 0 and sight.open_there) - (pace == 2))
            apart, origin = apart or (origin != NOWHERE and origin != piece.at), piece.at
            masks, cx = masks + piece.concealed, cx or piece.cx
            if piece.size == LEADER and not piece.pinned:
                lead = max(lead, piece.lead)
    led = lead >= 0 and not apart
    return firepower, drm + cx - led * lead, led, masks


@part
def prize_at(battle: Battle, side: int, target: int, movers: bool) -> tuple[float, float]:
    """What the enemy there is worth to hit, and the share of firepower that his "?" leaves."""
    prize, masked, veil, urgency = 0.0, 0.0, 0.5, 1.0
    for piece in battle.pieces:
        if piece.at == target and (piece.side == side or piece.melee):
            return 0.0, 1.0
        if piece.side == side and piece.at != NOWHERE and beside(battle.terrain, target, piece.at):
            urgency = 1.3
        if piece.at == target and (piece.moving or not movers):
            if piece.concealed:
                masked = 1.2
            else:
                prize, veil = prize + worth(piece) * ((0.35 if piece.dm else 0.6) if piece.broken else 1.0), 1.0
    for aim in range(len(battle.far)):
        urgency += 0.4 * (battle.far[aim, target] == 0)
    return (prize + masked * (0.5 if veil == 1 else 1.0)) * urgency, veil


@part
def _value(battle: Battle, target: int, phase: int, pace: int, prize: float, veil: float) -> float:
    firepower, drm, led, masks = sight_up(battle, target, phase, pace)
    return prize * harm(battle.terrain.harms, firepower * veil, drm) * (1.0 if led else 0.93) - _CONCEALMENT * masks


@part
def _first_of_stack(battle: Battle, index: int) -> bool:
    first = battle.pieces[index].ready and battle.pieces[index].size > LEADER
    for other in range(index if first else 0):
        piece = battle.pieces[other]
        first &= not (piece.ready and piece.size > LEADER and piece.at == battle.pieces[index].at)
    return first


@part
def _alone(battle: Battle, origin: int, target: int, phase: int, pace: int, prize: float, veil: float) -> float:
    """What a stack's shot is worth, were nobody else `firing`."""
    firepower, lead, masks, sight = 0.0, 0, 0, battle.terrain.sights[origin, target]
    for piece in battle.pieces:
        if piece.ready and piece.at == origin:
            firepower, masks = firepower + _firepower(piece, sight.range, phase), masks + piece.concealed
            lead = max(lead, piece.lead)
    drm = sight.hindrance - 2 if pace == 3 else sight.cover_there - (pace > 0 and sight.open_there) - (pace == 2)
    return 0.95 * prize * harm(battle.terrain.harms, firepower * veil, drm - lead) - _CONCEALMENT * masks


@part
def best_at(battle: Battle, side: int, target: int, phase: int, pace: int, grows: bool) -> float:
    """Leaves the best stack, or the fire group that `grows` from it, `firing`, and returns its value."""
    prize, veil = prize_at(battle, side, target, phase == FIRST)
    sights, first, value = battle.terrain.sights[target], NOWHERE, 0.0
    for index in range(len(battle.pieces)):
        piece = battle.pieces[index]
        piece.firing = False
        if prize and piece.ready and sights[piece.at].seen and _first_of_stack(battle, index):
            alone = _alone(battle, piece.at, target, phase, pace, prize, veil)
            if alone > value:
                first, value = piece.at, alone
    if first == NOWHERE:
        return 0.0
    _enlist(battle, first, target, phase, True)
    for index in range(len(battle.pieces)):
        piece = battle.pieces[index]
        if grows and piece.ready and not piece.firing and sights[piece.at].seen and _first_of_stack(battle, index):
            linked = False
            for other in battle.pieces:
                linked |= other.firing and other.at != piece.at and beside(battle.terrain, other.at, piece.at)
            if linked and piece.at != first:
                alone = max(0.0, _alone(battle, piece.at, target, phase, pace, prize, veil))
                _enlist(battle, piece.at, target, phase, True)
                larger = _value(battle, target, phase, pace, prize, veil)
                if larger >= value + 0.85 * alone:
                    value = larger
                else:
                    _enlist(battle, piece.at, target, phase, False)
    return value


@part
def shoot(battle: Battle, side: int, target: int, phase: int, pace: int) -> None:
    """By the pieces that are `firing`, and in First Fire at those that are `moving`."""
    firepower, drm, led, _ = sight_up(battle, target, phase, pace)
    firepower *= prize_at(battle, side, target, phase == FIRST)[1]
    for piece in battle.pieces:
        piece.chosen = piece.at == target and (piece.moving or phase != FIRST)
    coloured = attack(battle, firepower, drm, not led)
    if phase == FIRST:
        battle.residual[target] = max(battle.residual[target], min(12.0, firepower / 2))
    for piece in battle.pieces:
        piece.chosen = False
        if piece.firing:
            kept = (
                piece.gun > 0 and piece.gun_fired == UNFIRED and coloured <= piece.rate_of_fire and phase != ADVANCING
            )
            if phase == FIRST and spent(piece) and piece.size > LEADER:
                morale_check(battle, piece, 0)
            piece.fired = FIRST_FIRE if phase == FIRST and piece.fired == UNFIRED else FIRED
            piece.gun_fired = UNFIRED if kept else FIRST_FIRE if phase == FIRST and not piece.gun_fired else FIRED
            piece.concealed = piece.firing = False
            piece.acted |= phase == PREP
            piece.ready = phase != FIRST and (kept or piece.size == LEADER)


@part
def spent(piece: Piece) -> bool:
    return piece.fired == FIRED and (piece.gun_fired == FIRED or not piece.gun)


@part
def make_ready(battle: Battle, side: int, protective: bool) -> None:
    for piece in battle.pieces:
        piece.ready = piece.side == side and fighting(piece) and spent(piece) == protective
