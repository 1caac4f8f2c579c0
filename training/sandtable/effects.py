"""The effects of fire on the sand table."""

import numpy as np

from training.sandtable.battle import (
    HALF_SQUAD,
    LEADER,
    SQUAD,
    Battle,
    Piece,
    at_most,
    die,
    part,
    remove,
    reveal,
    worth,
)


@part
def reduce(piece: Piece) -> None:
    if piece.size == SQUAD:
        piece.size, piece.firepower, piece.steps = HALF_SQUAD, max(1, piece.firepower // 2), 0
    elif piece.size == LEADER and die() <= 4:
        piece.morale, piece.lead, piece.load = piece.morale - 1, max(0, piece.lead - 1), 3
    else:
        remove(piece)


@part
def _break(piece: Piece) -> None:
    piece.broken = piece.dm = True
    piece.pinned = piece.cx = False


@part
def morale_check(battle: Battle, piece: Piece, drm: int) -> None:
    roll, army = die() + die(), battle.armies[piece.side]
    needed = min(piece.morale - drm, 11)
    army.luck += ((roll > needed) - 1 + at_most(needed)) * worth(piece) * (0.5 if piece.broken else 1)
    if roll > needed and piece.broken:
        reduce(piece)
    elif roll > needed and piece.steps:
        piece.steps, piece.firepower = piece.steps - 1, piece.firepower - 1
        if not piece.steps:
            reduce(piece)
    elif roll > needed:
        _break(piece)
        if roll - needed > army.elr and piece.size > LEADER:
            piece.morale, piece.reach = max(6, piece.morale - (die() <= 3)), max(2, piece.reach - 1)
        if roll == 12:
            reduce(piece)
    elif roll == needed and not piece.broken:
        piece.pinned = True


@part
def _one_chosen(battle: Battle) -> int:
    """By Random Selection."""
    best, highest = -1, -1.0
    for index in range(len(battle.pieces)):
        drawn = np.random.random()
        if battle.pieces[index].chosen and drawn > highest:
            best, highest = index, drawn
    return best


@part
def reduce_one(battle: Battle) -> None:
    index = _one_chosen(battle)
    if index >= 0:
        reduce(battle.pieces[index])


@part
def attack(battle: Battle, firepower: float, drm: int, cowers: bool) -> int:
    """On the pieces that are `chosen`. Returns the coloured die, or 6 if the firers cowered."""
    coloured, white, column = die(), die(), min(int(firepower), len(battle.outcomes) - 1)
    last = battle.outcomes.shape[1] - 1
    luck = battle.outcomes[column, max(0, min(coloured + white + drm, last))].luck + 0.0
    for roll in range(2, 13):
        luck -= (6 - abs(roll - 7)) / 36 * battle.outcomes[column, max(0, min(roll + drm, last))].luck
    cowers &= coloured == white
    outcome = battle.outcomes[battle.weaker[column] if cowers else column, max(0, min(coloured + white + drm, last))]
    for piece in battle.pieces:
        if piece.chosen:
            battle.armies[piece.side].luck += luck * worth(piece) * (0.5 if piece.broken else 1)
            piece.dm |= piece.broken
            if outcome.kills or outcome.check >= -1:
                reveal(piece)
    for _ in range(outcome.kills):
        index = _one_chosen(battle)
        if index >= 0:
            remove(battle.pieces[index])
    if outcome.reduces:
        reduce_one(battle)
    lead = shock = 0
    for leaders in (True, False):
        for piece in battle.pieces:
            if piece.chosen and (piece.size == LEADER) == leaders:
                fit = not piece.broken
                _suffer(battle, piece, outcome.kills, outcome.check, lead)
                if leaders and piece.chosen and not (piece.broken or piece.pinned):
                    lead = max(lead, piece.lead)
                elif leaders and fit and (piece.broken or piece.gone):
                    shock = max(shock, piece.morale)
                elif piece.morale < shock and not piece.broken and die() + die() > piece.morale:
                    piece.pinned = True
    return 6 if cowers else coloured


@part
def _suffer(battle: Battle, piece: Piece, kills: int, check: int, lead: int) -> None:
    if kills and (piece.broken or piece.steps):
        reduce(piece)
    elif kills:
        _break(piece)
    elif check >= 0:
        morale_check(battle, piece, check - lead)
    elif check == -1 and not piece.broken and die() + die() - lead > piece.morale:
        piece.pinned = True
