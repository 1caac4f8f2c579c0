import re
import subprocess
import sys
from pathlib import Path

import pytest

import sangar
from sangar import api

MANUAL = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")


@pytest.fixture
def game():
    return sangar.new_game(sangar.load_scenario("platoon-action"), seed=1)


def test_the_manuals_example_plays_a_game_to_its_end(capsys):
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    output = capsys.readouterr().out
    assert re.search(r"4-4-7 A.* fires? at", output)
    assert re.search(r"Winner: (german|american)\n$", output)


def test_the_manual_names_exactly_what_is_public():
    assert set(re.findall(r"`sangar\.(\w+)", MANUAL)) == set(sangar.__all__) == set(api.__all__)
    assert all(getattr(sangar, name) is getattr(api, name) and name in dir(sangar) for name in sangar.__all__)
    with pytest.raises(AttributeError):
        _ = sangar.TacticalGame


def test_a_game_and_a_seat_have_the_members_in_the_manual_and_no_others(game):
    for value in (game, game.seat("british")):
        table = re.search(rf"\| `sangar\.{type(value).__name__}` \|.*?\n\n", MANUAL, re.DOTALL)[0]
        assert set(re.findall(r"\n\| `(\w+)", table)) == {name for name in dir(value) if not name.startswith("_")}


def test_importing_sangar_and_asking_for_help_load_neither_the_engine_nor_django():
    script = (
        "import atexit, sys, sangar.cli.main\n"
        "heavy = {'numba', 'numpy', 'django', 'sangar.api', 'sangar.tactical'}\n"
        "atexit.register(lambda: print('loaded:', sorted(heavy & set(sys.modules))))\n"
        "sangar.cli.main.main()"
    )
    output = subprocess.check_output([sys.executable, "-c", script, "--help"])
    assert b"simulate" in output
    assert b"loaded: []" in output


def test_every_listed_scenario_loads():
    assert [sangar.load_scenario(id).id for id in sangar.scenarios()] == sangar.scenarios() != []


def test_the_same_seed_gives_the_same_game_and_another_seed_another():
    def log(seed):
        game = sangar.new_game(sangar.load_scenario("first-steps"), seed)
        assert sangar.play(game, dict.fromkeys(game.sides, "random")) == game.winner in game.sides
        assert game.deciding is None
        return game.seat("german").log()

    assert log(1) == log("1") != log(2)


def test_play_stops_for_a_side_without_a_player_which_sees_only_question_marks(game):
    assert sangar.play(game, {"italian": "random"}) is None
    seat = game.seat(game.deciding)
    assert (seat.side, game.winner) == ("british", None)
    assert seat.prompt.startswith("Set up")
    assert {(unit.strength, unit.weapons) for unit in seat.units() if unit.side == "italian"} == {("?", ())}

    actor = seat.actors()[0]
    command = seat.offers(actor)[0]
    summary = seat.preview(command).summary
    game.apply("british", command)
    assert next(unit.location for unit in seat.units() if unit.id == actor) in summary


def test_a_command_out_of_turn_is_refused_by_both_preview_and_apply(game):
    italian = game.seat("italian")
    command = italian.offers(italian.actors()[0])[0]
    with pytest.raises(sangar.Refusal, match="opponent"):
        game.seat("british").preview(command)
    with pytest.raises(sangar.Refusal, match="opponent"):
        game.apply("british", command)


def test_a_bot_that_returns_no_command_is_refused(game):
    with pytest.raises(sangar.Refusal):
        sangar.play(game, {"italian": lambda seat: None})


def test_unknown_names_are_input_errors(game):
    with pytest.raises(sangar.InputError, match="did you mean 'british'"):
        sangar.play(game, {"britsh": "random"})
    with pytest.raises(sangar.InputError, match="unknown player"):
        sangar.play(game, {"british": "brilliant"})
    with pytest.raises(sangar.InputError, match="unknown side"):
        game.seat("german")
    with pytest.raises(sangar.InputError, match="did you mean 'first-steps'"):
        sangar.load_scenario("first-step")
    with pytest.raises(sangar.InputError, match="of Gazala, not of ASL"):
        sangar.load_scenario("gazala")
