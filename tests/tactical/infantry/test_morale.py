from tests.positions import position


def test_leader_saves_squad_from_pinning():
    play = position(russian={"C6": ["4-4-7"]}, german={"C3": ["4-6-7", "8-1"]})
    play.do(play.shot("4-4-7", "C3"), dice=[(3, 4), (2, 3), (4, 4)])
    assert "4-6-7 A takes PTC against morale 7 Pass" in play.log()
    assert not play.unit("4-6-7").pinned
