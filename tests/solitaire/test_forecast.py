"""The player can see beforehand which S? a move will make check."""

import pytest

from sangar.solitaire.suspects.forecast import Forecast
from sangar.tactical.action import DONE
from sangar.tactical.units import ids
from tests.solitaire.suspected import mission, suspects_in

SUSPECTS = ["G5", "K5", "O5", "S5"]
NEVER_REAL = {"ac": 0, "tables": {"activation": {"drm": {}, "long_range": {"roll": 0, "range": 0}}}}


@pytest.mark.parametrize(
    ("unit", "mode", "to", "woken"),
    [
        ("4-5-7", "normal", "D5", ["G5", "K5", "O5"]),
        ("4-5-7", "assault", "C5", ["G5", "K5"]),
        ("4-5-7", "assault", "B6", []),
        ("Matilda II", "normal", "D5", ["G5"]),
    ],
)
def test_the_forecast_names_those_that_then_check(unit, mode, to, woken):
    play = mission({"B5": [unit]}, suspects=SUSPECTS, top={"terrain": {"B6": "stone-building"}}, **NEVER_REAL)
    game, units = play.game, play.state.on_map("british")
    route = next(each for each in game.routes("british", ids(units), mode) if each.to == play.at(to))
    assert sorted(game.map.name(each.location) for each in Forecast(game, units).woken_by(route)) == woken

    game.typed_dice = ()
    for command in route.commands:
        game.apply("british", command)
        while game.deciding != "british":
            game.apply(game.deciding, DONE)
    assert sorted(set(SUSPECTS) - set(suspects_in(play))) == woken
