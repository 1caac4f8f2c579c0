"""What the networks are told. Every figure is scaled to lie near 0 to 1, and its name heads a row of their weights."""


class Context:
    """Of the fight and the party, whatever the Location."""

    always: float
    setting_up: float
    prep_fire: float
    advancing: float
    last_turn: float
    one_turn_left: float
    haste: float
    time: float
    enemy_done: float
    enemy_last_turn: float
    burden: float
    immediate: float
    losing: float
    odds: float
    own_broken: float
    enemy_broken: float
    size: float
    yet_to_move: float
    coming: float
    enemy_coming: float
    stubborn: float
    enemy_stubborn: float
    squads: float
    led: float
    lead: float
    lone_leader: float
    dummy: float
    concealed: float
    heavy: float
    reach: float
    morale: float
    steel: float
    cx: float


class Outlook:
    """Of the party in one Location."""

    tem: float
    concealing: float
    shelter: float
    open: float
    upstairs: float
    unseen: float
    worst_fire: float
    """In the enemy's next turn, as is `shared_fire`, which allows for his other targets."""
    shared_fire: float
    final_fire: float
    crowded_fire: float
    fire_soon: float
    """From his waypoints."""
    fire_later: float
    best_shot: float
    """What the party adds to the fire of the friends there, as with the next three."""
    garrison_shot: float
    all_shots: float
    silencing: float
    harrying: float
    """It could keep broken men under DM."""
    shots_soon: float
    """At his waypoints, as far as no friend covers them."""
    shots_later: float
    best_ambush: float
    in_his_way: float
    beside_enemy: float
    beside_broken: float
    enemies_near: float
    enemies_about: float
    closeness: float
    broken_enemies_near: float
    storming: float
    """The enemy is there, and the next four are of the Close Combat."""
    toll_dealt: float
    toll_with_help: float
    toll_taken: float
    prize: float
    counterattack: float
    """The toll if the enemies beside it came in."""
    company: float
    company_waiting: float
    leader_here: float
    lead_here: float
    broken_here: float
    unled_broken_here: float
    heavy_here: float
    dummy_here: float
    friends_beside: float
    friends_near: float
    broken_near: float
    leader_near: float
    in_objective: float
    near_ours: float
    near_theirs: float
    off_the_field: float


class Stake:
    """Of one objective."""

    ours: float
    short: float
    lacking: float
    nothing_to_spare: float
    wanted: float
    """It is among the easiest of those that the side lacks."""
    vital: float
    """It is among the safest of those that the side needs to keep."""
    unguarded: float
    guards: float
    guards_waiting: float
    garrison: float
    enemy_inside: float
    friends_close: float
    friends_about: float
    friends_in_time: float
    enemies_close: float
    enemies_about: float
    enemies_in_time: float
    threat: float
    party_close: float
    party_far: float
    party_in_time: float
    friends_closer: float
    closest: float


class Shot:
    """Of one attack, whose firers are the party."""

    gain: float
    """The squads that it is expected to break. Those named for it are multiplied by it."""
    harm: float
    prize: float
    gain_on_broken: float
    renews_dm: float
    unmasks: float
    hits_leader: float
    hits_pinned: float
    gain_on_garrison: float
    gain_near_ours: float
    gain_in_time: float
    """The target could be in one of our objectives in this Player Turn."""
    gain_on_menace: float
    gain_beside: float
    gain_on_the_move: float
    prep_fire: float
    first_fire: float
    advancing_fire: float
    again: float
    protective: float
    guarding: float
    firepower: float
    stacks: float
    point_blank: float
    masks: float
    masks_under_fire: float
    masks_beset: float
    waiting_close: float
    """The enemies who have yet to move, as are the next two."""
    waiting_near: float
    waiting_to_follow: float
    other_target: float
    other_firers: float
