"""The computer player goes for what each kind of condition asks, and obeys the special rules."""

import pytest

from sangar import registry
from sangar.core.simulation import players_chance
from sangar.players.simulation import play_out
from tests.tactical.cards.stand_ins import text_of

NEAR = "4-6-7 C3, 4-6-7 C5, 8-1 C3"
RULES = """
victory: {side: german, control: {hexes: G5}}
rules:
  no-move: {side: german, release: turn}
  unit-rules: [{side: german, may_not: enter, in: [E4, E5]}, {turns: 1-2, status: lax}]
"""
RESTRICTED = [
    {"units": "2 x 4-6-7", "set_up": {"rows": "B-C"}, "apart": 2, "entrenched": "yes"},
    {"units": "4-6-7", "enter": {"edge": "west"}, "roll": 3},
]
BUNKER = [{"units": [{"unit": "8-0", "at": "P9"}, {"unit": "1+3+5 pillbox", "at": "F4", "facing": "west"}]}]


@pytest.mark.parametrize(
    ("written", "german", "russian"),
    [
        ("victory: {side: german, when: turn 2, units: {at_least: 2, kind: mmc, in: {rows: H-J}}}", NEAR, "8-0 P9"),
        (
            "victory: {side: russian, losses_at_most: 9, unless: {side: german, exit: {squads: 2, by: {edge: west}}}}",
            NEAR,
            "8-0 P9",
        ),
        (
            "victory: [{side: russian, lead: 0}, {side: german, when: immediately, control: {hexes: G5}}]",
            NEAR,
            "8-0 P9",
        ),
        (
            "victory: {side: german, points: 8}\n"
            "scoring: {points_for: [casualties, {exit: {by: {edge: west}}, times: 2}]}",
            NEAR,
            "8-0 P9",
        ),
        (
            "victory: {side: german, lead: 4}\nscoring: {points_for: {control: {hexes: [G3, G6]}, each: 2}}",
            NEAR,
            "8-0 P9",
        ),
        ("victory: {side: german, control: {pillboxes: yes}}", NEAR, BUNKER),
        ("victory: {side: german, enemy_units: {at_most: 0, status: unbroken, in: {rows: A-H}}}", NEAR, "6+1 F4"),
        (RULES, RESTRICTED, "8-0 P9"),
    ],
    ids=["presence", "proviso", "second way", "exit points", "ground points", "pillbox", "sweep", "special rules"],
)
def test_greedy_beats_an_idle_enemy(written, german, russian):
    text = text_of(written, german, russian, turns=4, map="blank[A-P]")
    game = registry.game_from_text(text, "1:0")
    play_out(game, {"german": registry.player("greedy"), "russian": registry.player("idle")}, players_chance("1:0"))
    assert game.state.result.winner == "german"
