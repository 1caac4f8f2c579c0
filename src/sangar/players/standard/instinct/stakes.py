"""The `Context` of a decision, and the `Stake` in each objective."""

from sangar.boards.sight.tables import Table
from sangar.boards.sight.thread import compiled
from sangar.players.standard.instinct.features import Context
from sangar.players.standard.instinct.records import ADVANCING, PREP_FIRE, SETTING_UP, Scene

_MF_PER_TURN = 7
"""Of men in a hurry, with their advance."""
_GUARD_MF = 4
"""An objective seems this much farther off for each enemy squad close to it."""


@compiled
def fading(far: float, scale: float) -> float:
    """1 at no distance, and a quarter at `scale`."""
    return scale * scale / ((scale + far) * (scale + far))


@compiled
def describe_context(scene: Scene, row: Context) -> None:
    clock, party = scene.clock[0], scene.party[0]
    own, broken, waiting, enemy, enemy_broken = party.worth + 0.0, 0.0, 0.0, 0.0, 0.0
    for friend in scene.friends:
        own, broken, waiting = own + friend.worth, broken + friend.broken, waiting + friend.waiting
    for other in scene.enemies:
        enemy, enemy_broken = enemy + other.worth, enemy_broken + other.broken
    row.always = 1
    row.setting_up, row.prep_fire = clock.phase == SETTING_UP, clock.phase == PREP_FIRE
    row.advancing = clock.phase == ADVANCING
    row.last_turn, row.one_turn_left = clock.turns == 0, clock.turns == 1
    row.haste, row.time = 2 / (2 + clock.turns), min(clock.turns, 9) / 6
    row.enemy_done, row.enemy_last_turn = clock.enemy_turns == 0, clock.enemy_turns == 1
    row.burden, row.immediate, row.losing = clock.burden, clock.immediate, clock.losing
    row.odds = 2 * (own - enemy) / (1 + own + enemy)
    row.own_broken, row.enemy_broken = 2 * broken / (1 + own + broken), 2 * enemy_broken / (1 + enemy + enemy_broken)
    row.size, row.yet_to_move = min(own / 15, 1.5), min(waiting / 24, 1.5)
    row.coming = 2 * clock.coming / (1 + own + clock.coming)
    row.enemy_coming = 2 * clock.enemy_coming / (1 + enemy + clock.enemy_coming)
    row.stubborn, row.enemy_stubborn = clock.stubborn, clock.enemy_stubborn
    row.squads, row.led, row.lead = party.squads / 2, party.leader, party.lead / 2
    row.lone_leader, row.dummy = party.leader and party.squads == 0, party.dummy
    row.concealed, row.cx = party.concealed, party.cx
    row.heavy, row.reach = min(party.heavy / 6, 2), min(party.reach / 8, 2)
    row.morale, row.steel = (party.morale - 7) / 2, party.steel / 8


@compiled
def describe_stakes(scene: Scene, rows: Table) -> None:
    """The rows start as zeros."""
    for aim in range(len(scene.aims)):
        _describe_stake(scene, aim, rows)
    for aim in range(len(scene.aims)):
        own, easier, held = scene.aims[aim], 0, 0
        for other in range(len(scene.aims)):
            if scene.aims[other].condition == own.condition:
                held += scene.aims[other].ours
                if other != aim and scene.aims[other].ours == own.ours:
                    gap = _difficulty(rows, other) - _difficulty(rows, aim)
                    easier += gap < 0 or (gap == 0 and other < aim)
        rows[aim].wanted = not own.ours and easier < own.short
        rows[aim].vital = own.ours and easier < held + own.short


@compiled
def _difficulty(rows: Table, aim: int) -> float:
    row = rows[aim]
    difficulty: float = _GUARD_MF * (row.enemies_close - row.friends_close) - 8 * row.friends_about - row.party_close
    return difficulty


@compiled
def _describe_stake(scene: Scene, aim: int, rows: Table) -> None:
    clock, party, far, row, short = scene.clock[0], scene.party[0], scene.far[aim], rows[aim], scene.aims[aim].short
    row.ours, row.short = scene.aims[aim].ours, max(-2, min(short, 3)) / 2
    row.lacking, row.nothing_to_spare = short > 0, short == 0
    way, in_time = far[party.at], _MF_PER_TURN * (clock.turns + (clock.phase != ADVANCING)) + 2
    for friend in scene.friends:
        if far[friend.at] == 0:
            row.guards += friend.squads / 2
            row.guards_waiting += friend.waiting / 8
        row.friends_close += friend.worth * fading(far[friend.at], 5) / 3
        row.friends_about += friend.worth * fading(far[friend.at], 16) / 5
        row.friends_in_time += friend.squads * (far[friend.at] <= in_time) / 8
        row.friends_closer += friend.squads * (far[friend.at] < way) / 6
    for enemy in scene.enemies:
        if far[enemy.at] == 0:
            row.garrison += enemy.worth / 3
            row.enemy_inside = 1
        row.enemies_close += enemy.worth * fading(far[enemy.at], 5) / 3
        row.enemies_about += enemy.worth * fading(far[enemy.at], 16) / 5
        if clock.enemy_turns > 0 and enemy.squads > 0:
            row.enemies_in_time += enemy.squads * (far[enemy.at] <= _MF_PER_TURN * clock.enemy_turns + 2) / 8
            row.threat = max(row.threat, fading(max(0.0, far[enemy.at] - 4), 8))
    row.unguarded, row.closest = row.guards == 0, row.friends_closer == 0
    row.friends_closer, row.friends_in_time = min(row.friends_closer, 1.5), min(row.friends_in_time, 1.5)
    row.enemies_in_time = min(row.enemies_in_time, 1.5)
    row.party_close, row.party_far, row.party_in_time = fading(way, 6), min(way / 24, 1.5), way <= in_time
