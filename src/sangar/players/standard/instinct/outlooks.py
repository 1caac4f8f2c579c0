"""The `Outlook` of a party in each of some Locations."""

from sangar.boards.sight.tables import Table
from sangar.boards.sight.thread import compiled
from sangar.players.standard.instinct.records import Numbers, Reals, Scene, Stack, Terrain
from sangar.players.standard.instinct.stakes import fading

NOBODY = -1
_GOOD_TARGET, _DISTRACTION = 0.35, 0.6
_FIRE_PER_SQUAD = 3.5


@compiled
def harm(harms: Reals, firepower: float, drm: int) -> float:
    expected: float = harms[min(int(firepower), len(harms) - 1), max(0, min(drm + 6, harms.shape[1] - 1))]
    return expected


@compiled
def kill_number(odds: Reals, attack: float, defence: float) -> int:
    number = 0
    while number < len(odds) and attack >= odds[number] * defence:
        number += 1
    return number


@compiled
def _toll(terrain: Terrain, attack: float, defence: float, drm: int) -> float:
    if attack <= 0:
        return 0.0
    toll: float = terrain.tolls[max(0, min(kill_number(terrain.odds, attack, defence) - drm, len(terrain.tolls) - 1))]
    return toll


@compiled
def describe_outlooks(
    terrain: Terrain, scene: Scene, spots: Numbers, slots: Numbers, hosts: Numbers, rows: Table
) -> None:
    """`slots` gives each Location's place in `spots`, or `NOBODY`. `hosts` is filled with the friend at each spot.

    The rows start as zeros.
    """
    for slot in range(len(spots)):
        place, row = terrain.places[spots[slot]], rows[slot]
        row.tem, row.concealing, row.shelter, row.open = place.tem / 3, place.concealing, place.shelter, place.open
        row.upstairs, row.unseen, hosts[slot] = place.upstairs, 1, NOBODY
        nearest = 99.0
        for aim in range(len(scene.aims)):
            far = scene.far[aim, spots[slot]]
            nearest = min(nearest, far)
            if scene.aims[aim].ours:
                row.near_ours = max(row.near_ours, fading(far, 6))
            else:
                row.near_theirs = max(row.near_theirs, fading(far, 6))
        row.in_objective, row.off_the_field = nearest == 0, min(nearest / 16, 2)
    for index in range(len(scene.friends)):
        _add_friend(terrain, scene.friends[index], spots, slots, rows)
        if slots[scene.friends[index].at] != NOBODY:
            hosts[slots[scene.friends[index].at]] = index
    for enemy in scene.enemies:
        _add_enemy(terrain, scene, enemy, spots, hosts, rows)
        _add_close_combat(terrain, scene, enemy, slots, hosts, rows)
    for index in range(len(scene.waypoints) if scene.clock[0].enemy_turns else 0):
        _add_waypoint(terrain, scene, index, spots, rows)
    for slot in range(len(spots)):
        row = rows[slot]
        row.shared_fire, row.final_fire = min(row.shared_fire, 2), min(row.final_fire, 2)
        row.crowded_fire = min(row.company, 1.5) * (row.worst_fire + row.final_fire)
        row.fire_soon, row.fire_later = _eased(row.fire_soon), _eased(row.fire_later)
        row.shots_soon, row.shots_later = _eased(row.shots_soon), _eased(row.shots_later)
        row.all_shots, row.best_ambush = _eased(row.all_shots), _eased(row.best_ambush)
        if row.beside_enemy > 0 and scene.clock[0].enemy_turns:
            steel = scene.party[0].steel + (0.0 if hosts[slot] == NOBODY else scene.friends[hosts[slot]].steel)
            row.counterattack = _toll(terrain, 10 * row.beside_enemy, max(1.0, steel), 0)
        row.beside_enemy = min(row.beside_enemy, 2)


@compiled
def _eased(figure: float) -> float:
    """It never reaches 2."""
    return 2 * figure / (2 + figure)


@compiled
def _add_friend(terrain: Terrain, friend: Stack, spots: Numbers, slots: Numbers, rows: Table) -> None:
    here = terrain.places[friend.at]
    for slot in range(len(spots)):
        there = terrain.places[spots[slot]]
        across, down = there.across - here.across, there.down - here.down
        hexes = (abs(across) + abs(down) + abs(across + down)) >> 1
        if hexes < 6 and spots[slot] != friend.at:
            row, near = rows[slot], (6 - hexes) * (6 - hexes) / 36
            row.friends_near += near * friend.squads / 3
            row.broken_near += near * friend.broken * (not friend.leader) / 2
            row.leader_near = max(row.leader_near, near * friend.leader)
    for there in terrain.around[friend.at]:
        if there != friend.at and slots[there] != NOBODY:
            rows[slots[there]].friends_beside += min(friend.squads, 2) / 3
    if slots[friend.at] != NOBODY:
        row = rows[slots[friend.at]]
        row.company, row.company_waiting = friend.squads / 2, friend.waiting / 8
        row.leader_here, row.lead_here = friend.leader, friend.lead / 2
        row.broken_here, row.unled_broken_here = friend.broken / 2, friend.broken / 2 * (not friend.leader)
        row.heavy_here, row.dummy_here = min(friend.heavy / 6, 2), friend.dummy


@compiled
def _add_enemy(terrain: Terrain, scene: Scene, enemy: Stack, spots: Numbers, hosts: Numbers, rows: Table) -> None:
    sights, party, harms = terrain.sights[terrain.places[enemy.at].row], scene.party[0], terrain.harms
    targets, menace, garrison = 0.0, 0.0, 0.0
    for friend in scene.friends:
        sight = sights[friend.at]
        if sight.seen:
            fire = harm(harms, enemy.fresh[sight.range], sight.cover_there - enemy.lead)
            targets += min(1.0, fire / _GOOD_TARGET) * min(1.0, friend.worth + friend.dummy)
            menace = max(menace, fire)
    for aim in range(len(scene.aims)):
        garrison = max(garrison, fading(scene.far[aim, enemy.at], 4))
    share, fires_again = 1 / (1 + _DISTRACTION * targets), scene.clock[0].enemy_turns > 0
    masked, veil = 0.6 if party.concealed else 1.0, 0.6 if enemy.concealed else 1.0
    for slot in range(len(spots)):
        sight, row = sights[spots[slot]], rows[slot]
        if sight.range < 9:
            row.enemies_near += enemy.worth * max(0, 4 - sight.range) / 12
            row.enemies_about += enemy.worth * (9 - sight.range) / 54
            row.broken_enemies_near += enemy.broken * max(0, 5 - sight.range) / 10
            row.closeness = max(row.closeness, (enemy.worth > 0) / max(1, sight.range))
        if not sight.seen or spots[slot] == enemy.at:
            continue
        if enemy.worth > 0:
            fire = harm(harms, enemy.fresh[sight.range] * masked, sight.cover_there - enemy.lead) * fires_again
            row.unseen, row.worst_fire = 0, max(row.worst_fire, fire)
            row.shared_fire += fire * share
            row.final_fire += harm(harms, enemy.left[sight.range] * masked, sight.cover_there - enemy.lead) * share
        firepower, lead, without = party.fresh[sight.range] + 0.0, party.lead + 0, 0.0
        if hosts[slot] != NOBODY:
            host = scene.friends[hosts[slot]]
            without = harm(harms, host.fresh[sight.range] * veil, sight.cover_here - host.lead)
            firepower, lead = firepower + host.fresh[sight.range], max(lead, host.lead)
        shot = harm(harms, firepower * veil, sight.cover_here - lead) - without
        value = shot * min(enemy.worth, 4)
        row.best_shot, row.garrison_shot = max(row.best_shot, value), max(row.garrison_shot, value * garrison)
        row.all_shots += value
        row.silencing = max(row.silencing, 2 * shot * menace)
        row.harrying = max(row.harrying, min(1.0, 5 * shot) * min(enemy.broken, 2) / 2)


@compiled
def _add_close_combat(
    terrain: Terrain, scene: Scene, enemy: Stack, slots: Numbers, hosts: Numbers, rows: Table
) -> None:
    party, helpers = scene.party[0], 0.0
    for there in terrain.around[enemy.at]:
        if there != enemy.at:
            for friend in scene.friends:
                helpers += friend.waiting * (friend.at == there)
            if slots[there] != NOBODY:
                rows[slots[there]].beside_enemy += enemy.steel / 10
                rows[slots[there]].beside_broken += min(enemy.broken, 2) / 2
    slot = slots[enemy.at]
    if slot != NOBODY:
        row, steel = rows[slot], party.steel + (0.0 if hosts[slot] == NOBODY else scene.friends[hosts[slot]].steel)
        defence, veil = enemy.steel + 3 * enemy.broken, 0.5 if enemy.concealed else 1.0
        drm = party.cx - max(0, party.lead) - 2 * (enemy.worth == 0)
        row.storming, row.prize = 1, min(enemy.worth + enemy.broken, 4) / 2
        row.toll_dealt = _toll(terrain, steel * veil, defence, drm)
        row.toll_with_help = _toll(terrain, min(steel + helpers, max(steel, 16.0)) * veil, defence, drm)
        row.toll_taken = _toll(terrain, enemy.steel, max(1.0, steel), -party.cx - enemy.lead)


@compiled
def _add_waypoint(terrain: Terrain, scene: Scene, index: int, spots: Numbers, rows: Table) -> None:
    point, party, harms = scene.waypoints[index], scene.party[0], terrain.harms
    sights, covered = terrain.sights[terrain.places[point.at].row], 0.0
    running = -1 - terrain.places[point.at].open
    for friend in scene.friends:
        sight = sights[friend.at]
        if sight.seen:
            covered += harm(harms, friend.fresh[sight.range], sight.cover_here + running - friend.lead)
    fresh, crowd = 1 / (1 + 2 * covered), min(point.soon + point.later, 3.0)
    soon = point.soon / (point.soon + point.later)
    for slot in range(len(spots)):
        sight = sights[spots[slot]]
        if not sight.seen:
            continue
        row = rows[slot]
        if spots[slot] == point.at:
            row.in_his_way = crowd / 3
            continue
        band = 2.0 if sight.range <= 1 else 1.0 if sight.range <= 5 else 0.5 * (sight.range <= 10)
        fire = harm(harms, _FIRE_PER_SQUAD * crowd * band, sight.cover_there + 0) / 2
        row.fire_soon += fire * soon
        row.fire_later += fire * (1 - soon)
        drm = sight.cover_here + (running if sight.cover_here == 0 else -1) - party.lead
        shot = harm(harms, max(party.fresh[sight.range], 2.0 * party.dummy), drm) * crowd * fresh / 2
        row.shots_soon += shot * soon
        row.shots_later += shot * (1 - soon)
        row.best_ambush = max(row.best_ambush, 2 * shot)
