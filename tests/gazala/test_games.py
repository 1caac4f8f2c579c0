"""Whole games, saves, overrides and hidden information."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from sangar.cli.main import app
from sangar.core.codec import dump_tagged
from sangar.core.errors import InputError
from sangar.core.explain import Preview, Refusal
from sangar.core.journal import readable
from sangar.core.record import Record
from sangar.core.saves import Save, read_save, write_save
from sangar.gazala import overlays, stacking
from sangar.gazala.forces import AXIS, EMPIRE, ENEMY, SIDES
from sangar.gazala.game import GazalaGame, Options
from sangar.gazala.movement import Move
from sangar.gazala.opening import PLAYERS, game_from_setting
from sangar.gazala.overrides import MoveCounter, Refresh, SetCommandPoints, SetGap, SetStrength, SetWeather
from sangar.gazala.positions import ids
from sangar.gazala.scenario_file import shipped_scenario
from sangar.gazala.seat import GazalaSeat
from sangar.gazala.sequence import Stand
from sangar.gazala.simulation import play_out
from sangar.gazala.state import Weather
from sangar.gazala.view import view_of
from tests.gazala.positions import battle, do, refusal, unit, wall

INTRODUCTION = "dawn-at-retma"


def shortened(id, days):
    scenario = shipped_scenario(id)
    return replace(scenario, last_day=scenario.first_day + days - 1)


def decisions(game, name, seed=1):
    """Each command, before it is applied."""
    chance = Random(seed)
    while side := game.deciding:
        yield side, game.forced(side) or PLAYERS[name].decide(GazalaSeat(game, side), chance)


def check_sound(game):
    for side in SIDES:
        assert all(stacking.fits(game.ground, hex, stack) for hex, stack in game.positions.stacks[side].items())
    assert all(0 <= each.sp <= each.counter.full for each in game.state.units.values())
    snapshot = game.snapshot()
    game.restore(snapshot)
    assert game.snapshot() == snapshot


@pytest.mark.parametrize(("id", "days"), [(INTRODUCTION, 1), ("the-cauldron", 2), ("gazala", 2)])
def test_random_games_finish_clean_and_every_command_has_a_preview(id, days):
    game = GazalaGame(shortened(id, days), "random")
    game.apply(EMPIRE, Stand("ask"))
    for number, (side, command) in enumerate(decisions(game, "random")):
        assert isinstance(game.preview(side, command), Preview)
        assert game.commands.load(json.loads(json.dumps(dump_tagged(command)))) == command
        game.apply(side, command)
        if number % 50 == 0 and not game.question:
            check_sound(game)
    assert game.state.result.reason in view_of(game, AXIS).prompt


@pytest.mark.parametrize(("players", "side"), [("standard,random", AXIS), ("random,standard", EMPIRE)])
def test_standard_beats_random_in_the_introduction_with_either_side(players, side):
    line = f"simulate {INTRODUCTION} --games 10 --seed 0 --players {players} --jobs 1 --json"
    assert json.loads(CliRunner().invoke(app, line.split()).stdout)["wins"][side] >= 9


def test_standard_gaps_the_mines_keeps_its_corps_in_supply_and_reduces_the_box():
    game = GazalaGame(shortened("the-cauldron", 5), "1")
    play_out(game, {AXIS: PLAYERS["standard"], EMPIRE: PLAYERS["idle"]}, Random(1))
    box = game.battlefield.places["Sidi Muftah"]
    assert box in game.state.fallen and any(box in gap for gap in game.state.gaps)
    assert sum(each.isolated for each in game.members["dak"]) < len(game.members["dak"]) / 4
    check_sound(game)


def reopened(record):
    save = read_save(write_save(Save(record.head, record.entries)), "game.sangar")
    return Record.resume(game_from_setting, save.head, save.entries)


def test_a_game_that_is_saved_and_opened_along_the_way_is_the_same_game():
    straight = GazalaGame(shipped_scenario(INTRODUCTION), "2")
    record = Record.begin(GazalaGame(shipped_scenario(INTRODUCTION), "2"))
    for number, (side, command) in enumerate(decisions(straight, "standard")):
        if number % 25 == 10:
            record = reopened(record)
        assert next(decisions(record.game, "standard")) == (side, command)
        straight.apply(side, command)
        record.apply(side, command)
    assert (record.game.snapshot(), reopened(record).game.journal) == (straight.snapshot(), straight.journal)


def test_a_save_waits_for_a_typed_die():
    record = Record.begin(GazalaGame(shipped_scenario("the-cauldron"), "1", Options(typed_dice=SIDES)))
    while not record.game.question:
        record.apply(*next(decisions(record.game, "idle")))
    assert reopened(record).game.question == record.game.question


def test_a_save_of_format_1_opens_and_plays_on():
    file = Path(__file__).parents[1] / "format-1" / "gazala-real-dice.sangar"
    save = read_save(file.read_bytes(), file.name)
    game = Record.resume(game_from_setting, save.head, save.entries).game
    play_out(game, dict.fromkeys(SIDES, PLAYERS["greedy"]), Random(1))
    assert game.state.result


@pytest.mark.parametrize(
    "damage",
    [
        {"day": 0},
        {"side": "allies"},
        {"assaults": {"1010": "axis"}},
        {"units": {"a": {"counter": "a", "sp": 1}}},
        {"fallen": {"7": 1}},
    ],
)
def test_a_damaged_state_is_refused_and_the_game_is_kept(damage):
    game = GazalaGame(shipped_scenario(INTRODUCTION), "1")
    before = game.snapshot()
    with pytest.raises(InputError):
        game.restore(before | damage)
    assert game.snapshot() == before


def test_a_move_can_be_undone_until_it_shows_something():
    tanks = unit("mk-iii")
    game = battle({1005: tanks, 1011: unit("empire-hq")})
    do(game, Move(ids([tanks]), 1007))
    assert not game.irreversible
    do(game, Refresh(tanks.id), Move(ids([tanks]), 1010))
    assert game.irreversible


def test_overrides_alter_anything_that_a_player_knows_and_are_logged():
    tanks, hidden = unit("mk-iii"), unit("grant")
    game = battle({1005: tanks, 2020: hidden}, mines=wall(10))
    assert "no such counter" in refusal(game, SetStrength(hidden.id, 1))
    do(game, MoveCounter(tanks.id, 2020), SetStrength(hidden.id, 3), SetGap(1010, 1110), SetWeather(Weather.HAZE))
    game.apply(EMPIRE, SetCommandPoints(AXIS, 2))
    state = game.state
    assert (state.assaults, hidden.sp, state.gaps, state.weather) == ({2020: AXIS}, 3, ((1010, 1110),), Weather.HAZE)
    assert state.accounts[AXIS].command_points == 2
    assert [event.kind for event in readable(game.journal, None)] == ["override"] * 5
    game.options = Options(overrides=False)
    assert "does not allow" in refusal(game, Refresh(tanks.id))


def answers(game, side):
    """All that a side can learn by asking."""
    view = view_of(game, side)
    stacks = [
        (*stack[:2], [(each.id, each.sp, each.unsupplied) for each in stack.units], *stack[3:]) for stack in view.stacks
    ]
    offers = [
        command for selection in [(), *game.selections(side)[:2]] for command in islice(game.offers(side, selection), 4)
    ]
    drawn = [draw(game, side) for draw in (overlays.enemy_zoc, overlays.combat_odds, overlays.supply_lines)]
    advice = PLAYERS["standard"].decide(GazalaSeat(game, side), Random(1))
    return (
        replace(view, stacks=[], off_map=[]),
        stacks,
        offers,
        [game.preview(side, each) for each in offers],
        drawn,
        advice,
    )


def test_what_a_side_has_not_seen_changes_nothing_that_it_is_told_or_that_standard_does():
    game = GazalaGame(shortened("the-cauldron", 1), "1")
    for number, (side, command) in enumerate(decisions(game, "standard")):
        if number % 9 == 0:
            truth, told = game.snapshot(), answers(game, side)
            for each in game.forces[ENEMY[side]]:
                if each.hex and not each.seen:
                    each.sp, each.isolated, each.unsupplied = 1, not each.isolated, 9
            account = game.state.accounts[ENEMY[side]]
            account.command_points, account.morning_air, account.reserve = 0, 5, {}
            game.state.strikes = tuple(strike for strike in game.state.strikes if strike.side == side)
            assert answers(game, side) == told
            game.restore(truth)
        game.apply(side, command)


def test_the_enemy_reads_of_an_unseen_move_only_where_it_went():
    tanks = unit("mk-iii")
    game = battle({1005: tanks})
    do(game, Move(ids([tanks]), 1007))
    assert [[event.text for event in readable(game.journal, side)] for side in SIDES] == [
        ["Mk III moves from 1005 to 1007."],
        ["An Axis force moves from 1005 to 1007."],
    ]
    assert isinstance(game.preview(EMPIRE, Move(ids([tanks]), 1008)), Refusal)


def test_the_command_line_plays_a_shipped_scenario_or_a_file(tmp_path):
    (own := tmp_path / "own.yaml").write_text(shipped_scenario(INTRODUCTION).text)
    for name in ("Dawn-at-Retma", str(own)):
        result = CliRunner().invoke(app, ["simulate", name, "--games", "2", "--players", "idle,Greedy", "--json"])
        summary = json.loads(result.output)
        assert (summary["finished"], summary["wins"], summary["wins_by_seat"]) == (2, {AXIS: 0, EMPIRE: 2}, [0, 2])
