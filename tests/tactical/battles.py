"""Small scenarios for tests of set-up, entry, Control and victory."""

import yaml

from sangar import registry
from sangar.tactical.game import Options
from tests.positions import Play


def at(hex, *units):
    """A force with fixed places."""
    return {"units": [{"unit": unit, "at": hex} for unit in units]}


def battle(german, russian=None, victory=None, **more):
    """A game at its set-up. The Russians set up first, and the Germans move first and must win."""
    form = {
        "title": "Test",
        "map": "blank",
        "turns": 3,
        "sides": {
            "german": {"san": 0, "forces": german},
            "russian": {"san": 0, "forces": russian or [at("GG9", "4-4-7")]},
        },
        "victory": {"side": "german", **(victory or {"casualty_points": 9})},
        **more,
    }
    scenario = registry.scenario_from_text(yaml.safe_dump(form), "test.yaml")
    return Play(registry.new_game(scenario, "test", Options(typed_dice=("german", "russian"))), ())


def play_out(play):
    """Pass to the end of the game, and give its result."""
    while play.state.result is None:
        play.done()
    return play.state.result
