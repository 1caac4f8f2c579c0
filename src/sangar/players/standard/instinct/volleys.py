"""What a `Shot` would gain and cost."""

from sangar.boards.sight.thread import compiled
from sangar.players.standard.instinct.features import Shot
from sangar.players.standard.instinct.outlooks import harm
from sangar.players.standard.instinct.records import Scene, Terrain, Volley
from sangar.players.standard.instinct.stakes import fading

_ADVANCE_MF = 3


@compiled
def describe_shot(terrain: Terrain, scene: Scene, volley: Volley, row: Shot) -> None:
    """The row starts as zeros. An enemy stack is at the target."""
    hurt, party = harm(terrain.harms, volley.firepower, volley.drm), scene.party[0]
    sights, gain, likely = terrain.sights[terrain.places[volley.target].row], hurt * volley.prize, min(1.0, 4 * hurt)
    row.gain, row.harm, row.prize = min(gain, 2.5), hurt, min(volley.prize, 4) / 3
    row.gain_on_broken, row.renews_dm = hurt * volley.broken, min(volley.calm, 2) * (hurt > 0.01) / 2
    row.unmasks, row.hits_leader, row.hits_pinned = (
        likely * volley.concealed,
        hurt * volley.leader,
        gain * volley.pinned,
    )
    row.prep_fire, row.first_fire, row.advancing_fire = volley.prep_fire, volley.first_fire, volley.advancing_fire
    row.again, row.protective, row.gain_on_the_move = volley.again, volley.protective, gain * (volley.onward > 0)
    row.firepower, row.stacks, row.masks = min(party.steel / 8, 2), min(volley.stacks - 1, 2), min(volley.masks, 3) / 2
    row.point_blank = sights[party.at].range <= 1
    for aim in range(len(scene.aims)):
        far = scene.far[aim, volley.target]
        if scene.aims[aim].ours:
            row.gain_near_ours = max(row.gain_near_ours, gain * fading(far, 8))
            row.gain_in_time = max(row.gain_in_time, gain * (far <= volley.onward + _ADVANCE_MF))
            row.guarding = max(row.guarding, scene.far[aim, party.at] == 0)
        else:
            row.gain_on_garrison = max(row.gain_on_garrison, gain * fading(far, 4))
    row.gain_beside = gain * row.point_blank
    for friend in scene.friends:
        sight = sights[friend.at]
        if sight.seen:
            row.other_firers += harm(terrain.harms, friend.left[sight.range], sight.cover_here - friend.lead)
            row.gain_beside = max(row.gain_beside, gain * (sight.range <= 1))
    row.other_firers = min(row.other_firers, 1.5)
    _add_enemies(terrain, scene, volley, row)


@compiled
def _add_enemies(terrain: Terrain, scene: Scene, volley: Volley, row: Shot) -> None:
    party, harms, fire, beset = scene.party[0], terrain.harms, 0.0, 0.0
    for enemy in scene.enemies:
        sights = terrain.sights[terrain.places[enemy.at].row]
        sight, waiting = sights[party.at], (enemy.steel if enemy.concealed else enemy.waiting) * volley.first_fire / 10
        threat = harm(harms, enemy.fresh[sight.range], sight.cover_there - enemy.lead) if sight.seen else 0.0
        fire, beset = fire + threat, max(beset, enemy.squads * (sight.range <= 2) / 2)
        if enemy.at == volley.target:
            for friend in scene.friends:
                there = sights[friend.at]
                if there.seen:
                    threat = max(threat, harm(harms, enemy.fresh[there.range], there.cover_there - enemy.lead))
            row.gain_on_menace = 2 * row.harm * threat
            continue
        row.waiting_close += waiting * (sight.range <= 3)
        row.waiting_near += waiting * (3 < sight.range <= 7) / 2
        row.waiting_to_follow += waiting * (sights[volley.target].range <= 3) * min(volley.firepower, 12) / 12
        if sight.seen:
            shot = harm(harms, party.fresh[sight.range] / (1 + enemy.concealed), sight.cover_here - party.lead)
            row.other_target = max(row.other_target, shot * min(enemy.worth, 3))
    row.masks_under_fire, row.masks_beset = row.masks * min(fire, 1.5), row.masks * min(beset, 1.5)
    row.waiting_close, row.waiting_near = min(row.waiting_close, 2), min(row.waiting_near, 2)
    row.waiting_to_follow = min(row.waiting_to_follow, 2)
