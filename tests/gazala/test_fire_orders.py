import pytest

from sangar.core.fire_orders import FireOrder
from sangar.gazala.forces import EMPIRE
from sangar.gazala.grid import HEXES
from sangar.gazala.movement import Move
from sangar.gazala.positions import ids
from sangar.gazala.sequence import Stand
from tests.gazala.matches import match
from tests.gazala.positions import battle, do, unit


@pytest.mark.parametrize(
    ("general", "order", "fired"),
    [
        ("hold", lambda _: FireOrder(hexes=(HEXES[1010],)), [True, True]),
        ("hold", lambda _: FireOrder(hexes=(HEXES[1110],)), [False, False]),
        ("hold", lambda first: FireOrder(units=first), [True, False]),
        ("fire", lambda first: FireOrder("hold", first), [False, True]),
        ("ask", lambda _: FireOrder(odds=10), [True, True]),
        ("fire", lambda _: FireOrder(odds=100), [False, False]),
    ],
)
def test_orders_say_who_meets_a_stack_with_fire(general, order, fired):
    tanks, defenders = unit("mk-iii"), [unit("grant", 3), unit("grant", 3)]
    game = battle({1008: tanks, 1011: defenders}, dice=[1] * 9)
    game.apply(EMPIRE, Stand(general, (order(ids(defenders[:1])),)))
    do(game, Move(ids([tanks]), 1010))
    assert game.question is None and [each.pinned for each in defenders] == fired


def test_an_order_to_ask_holds_only_in_its_hexes():
    tanks = unit("mk-iii")
    game = battle({1008: tanks, 1011: unit("grant")})
    game.apply(EMPIRE, Stand("hold", (FireOrder("ask", hexes=(HEXES[1010],)),)))
    do(game, Move(ids([tanks]), 1010))
    assert game.question.side == EMPIRE


def test_orders_do_not_go_back_with_the_game():
    played = match()
    played.give_fire_orders(EMPIRE, orders := (FireOrder("hold"),))
    played.rewind("axis", 0)
    assert played.fire_orders(EMPIRE) == orders
