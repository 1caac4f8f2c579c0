"""Fire groups and their leaders."""

from tests.positions import position

MISS = (6, 5)
FAR_OFF = {"C9": ["4-4-7"], "E9": ["4-4-7"]}


def test_a_fire_group_is_a_chain_of_adjacent_firers():
    play = position(german={"C3": ["4-6-7"], "C4": ["2-4-7", "8-1"], "C5": ["4-6-8"]}, russian=FAR_OFF)
    assert play.refusal(play.shot("4-6-7 2-4-7 4-6-8", "C9")) is None
    assert play.refusal(play.shot("4-6-7 4-6-8", "C9")) == "A7.5"
    assert play.refusal(play.shot("4-6-7 8-1 4-6-8", "C9")) == "A7.5"


def test_a_leader_directs_only_his_own_location():
    play = position(german={"C3": ["4-6-7"], "C4": ["8-1"]}, russian=FAR_OFF)
    assert play.refusal(play.shot("8-1", "C9")) == "A7.53"
    assert play.refusal(play.shot("4-6-7 8-1", "C9")) == "A7.53"


def test_a_pinned_leader_does_not_direct():
    play = position(german={"C3": ["4-6-7", "8-1 pinned"]}, russian=FAR_OFF)
    assert play.refusal(play.shot("4-6-7 8-1", "C9")) == "A7.831"


def test_a_group_of_two_locations_uses_the_worse_of_two_leaders():
    play = position(german={"C3": ["4-6-7", "9-2"], "C4": ["4-6-8", "8-1"]}, russian=FAR_OFF)
    attack = play.plan(play.shot("4-6-7 9-2 4-6-8 8-1", "C9"))
    assert (attack.aims[0].modifier, attack.cowering) == (-1, 0)


def test_a_leader_who_can_add_nothing_is_not_spent():
    play = position(german={"C3": ["4-6-7", "9-2 cx"], "C4": ["4-6-8"]}, russian=FAR_OFF)
    shot = play.shot("4-6-7 9-2 4-6-8", "C9")
    assert (play.plan(shot).aims[0].modifier, play.plan(shot).cowering) == (0, 1)
    assert "9-2 B takes no part: it takes a leader in every Location (A7.531)." in play.preview(shot).notes
    play.do(shot, dice=[MISS])
    assert not play.unit("9-2").has_fired


def test_two_leaders_do_not_add_up():
    play = position(german={"C3": ["4-6-7", "8-1", "9-2"]}, russian=FAR_OFF)
    assert play.plan(play.shot("4-6-7 8-1 9-2", "C9")).aims[0].modifier == -2


def test_a_leader_directs_again_only_those_whom_he_directed_first():
    play = position(german={"C3": ["4-6-7/MMG", "4-6-8", "8-0"]}, russian=FAR_OFF)
    play.do(play.shot("4-6-7/MMG 8-0", "C9"), dice=[(2, 6)])
    assert play.refusal(play.shot("4-6-7/MMG 8-0", "E9")) is None
    assert play.refusal(play.shot("4-6-7/MMG 4-6-8 8-0", "E9")) == "A7.53"


def test_a_leader_either_directs_or_mans_a_weapon():
    forces = {"german": {"C3": ["4-6-7", "8-0/LMG"]}, "russian": FAR_OFF}
    play = position(**forces)
    play.do(play.shot("4-6-7 8-0", "C9"), dice=[MISS])
    assert play.refusal(play.shot("8-0/LMG", "E9")) == "A7.53"
    play = position(**forces)
    play.do(play.shot("8-0/LMG", "C9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-7 8-0", "E9")) == "A7.53"


def test_a_location_fires_at_one_target_all_together():
    play = position(german={"C3": ["4-6-7", "4-6-8"], "C4": ["2-4-7"]}, russian=FAR_OFF)
    play.do(play.shot("4-6-7", "C9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-8", "C9")) == "A7.55"
    assert play.refusal(play.shot("4-6-8", "E9")) is None
    assert play.refusal(play.shot("2-4-7", "C9")) is None


def test_a_repeat_shot_may_follow_another_units_volley():
    play = position(german={"C3": ["4-6-7/MMG", "4-6-8"]}, russian=FAR_OFF)
    play.do(play.shot("4-6-7/MMG", "C9"), dice=[(2, 6)])
    play.do(play.shot("4-6-8", "E9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-7/MMG", "E9")) is None


def test_a_repeat_shot_does_not_use_up_a_target():
    play = position(german={"C3": ["4-6-7/MMG", "4-6-8"]}, russian=FAR_OFF)
    play.do(play.shot("4-6-7/MMG", "C9"), dice=[(2, 6)])
    play.do(play.shot("4-6-7/MMG", "E9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-8", "E9")) is None


def test_a_group_suffers_one_members_wall_and_anothers_hindrance():
    play = position(
        german={"C5": ["4-6-7"], "D5": ["4-6-8"], "E6": ["2-4-7"], "E7": ["2-4-8"]},
        russian={"C8": ["4-4-7"]},
        terrain={"C7-C8": "wall", "D7": "grain"},
    )
    drm = [play.plan(play.shot(firers, "C8")).aims[0].modifier for firers in ("4-6-7", "2-4-8")]
    assert drm == [2, 1]
    assert play.plan(play.shot("4-6-7 4-6-8 2-4-7 2-4-8", "C8")).aims[0].modifier == 3
