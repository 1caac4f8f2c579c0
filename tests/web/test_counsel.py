"""Suggestions, and phases played for a person."""

from functools import partial

import pytest

from sangar.core.explain import Refusal
from sangar.core.record import Record
from sangar.gazala import match as gazala
from sangar.gazala.game import GazalaGame
from sangar.gazala.scenario_file import shipped_scenario
from sangar.players.greedy import Greedy
from sangar.tactical.game import Options
from sangar.tactical.state import Phase
from sangar.web.table import store
from sangar.web.table.counsel import suggestion
from tests.matches import SKIRMISH, match, settled

CONCEALED = SKIRMISH.replace("rules: {no-concealment: yes}", "").replace(
    "- units: [{unit: 4-4-7, at: H5}]", "- {concealed: yes, units: [{unit: 4-4-7, at: H5}]}"
)


def begun(*arguments, **keywords):
    played = settled(match(*arguments, russian="idle", **keywords))
    while played.game.state.phase is Phase.SET_UP:
        played.delegate("german")
        settled(played)
    return played


@pytest.fixture
def predictable(monkeypatch):
    """These tests are not about what the standard player likes."""
    monkeypatch.setattr("sangar.players.match.Standard", Greedy)


def gazala_match():
    game = GazalaGame(shipped_scenario("dawn-at-retma"), "1")
    return gazala.GazalaMatch(Record.begin(game), gazala.Seating({side: gazala.Chair() for side in game.sides}))


def test_a_suggestion_changes_nothing_and_marks_who_acts_and_where():
    played = begun()
    game, kinds = played.game, set()
    while game.state.turn == 1 and game.deciding:
        before = game.snapshot(), game.dice.position
        advice = suggestion(played, "german")
        assert (game.snapshot(), game.dice.position) == before
        assert advice["ruling"]["legal"] and advice["reason"]
        command = game.commands.load(advice["command"])
        if (kind := advice["command"]["type"]) in ("fire", "move"):
            kinds.add(kind)
            assert advice["targets"] == [(command.target if kind == "fire" else command.to).hex]
            assert {unit.location.hex for unit in game.state.on_map("german")} >= set(advice["origins"]) != set()
        played.submit("german", [command])
        settled(played)
    assert kinds


def test_a_suggestion_depends_neither_on_the_coming_dice_nor_on_what_is_concealed():
    first, *others = [begun(CONCEALED) for _ in range(3)]
    others[0].game.dice.seed = "another"
    [unit] = others[1].game.state.on_map("russian")  # not in the scenario, whose order of battle both sides may read
    [stronger] = match(CONCEALED.replace("4-4-7, at: H5", "6-2-8, at: H5")).game.state.on_map("russian")
    unit.type = stronger.type
    assert all(unit.concealed for unit in first.game.state.on_map("russian"))
    assert all(suggestion(each, "german") == suggestion(first, "german") for each in others)


def test_a_suggestion_is_no_way_round_the_ban_on_checking_lines_of_sight():
    with pytest.raises(Refusal, match="lines of sight"):
        suggestion(begun(options=Options(free_los=False)), "german")


def test_an_online_game_has_no_advice_unless_its_options_allow_it():
    strict, agreed = begun(), begun(options=Options(free_los=False, advice=True))
    desert = gazala_match()
    strict.seating.online = agreed.seating.online = desert.seating.online = True
    for ask in (partial(suggestion, strict), strict.delegate, partial(suggestion, desert), desert.start_chore):
        with pytest.raises(Refusal, match="not agreed"):
            ask("german")
    assert suggestion(agreed, "german")["reason"]


def test_only_the_side_that_decides_is_advised():
    played = settled(match())
    waiting = played.game.state.enemy(played.game.deciding)
    for ask in (lambda: suggestion(played, waiting), lambda: played.delegate(waiting)):
        with pytest.raises(Refusal, match="nothing to decide"):
            ask()


def test_the_computer_plays_one_phase_and_no_more_even_across_a_reload(predictable):
    played = begun()
    while played.game.state.phase is not Phase.MOVEMENT:
        played.submit("german", [played.game.commands.load({"type": "done"})])
        settled(played)
    played.delegate("german")
    played = settled(store.open_save(store.save_of(played)))
    state = played.game.state
    assert (state.turn, state.attacker, played.game.deciding) == (1, "german", "german")
    assert state.phase in (Phase.ADVANCING_FIRE, Phase.ADVANCE)
    assert any(event.kind == "move" and event.side == "german" for event in played.game.journal)


def test_a_players_own_dice_are_still_his_to_roll(predictable):
    played = begun(options=Options(typed_dice=("german",)))
    while not played.game.question:
        played.delegate("german")
        settled(played)
    assert (played.game.question.side, played.busy, played.game.dice.position) == ("german", False, 0)


@pytest.mark.django_db
def test_a_player_can_take_his_phase_back(client, predictable):
    played = begun()
    played.submit("german", [played.game.commands.load({"type": "done"})])
    seat = f"/api/games/{store.create(settled(played))}/sides/german"

    def change(route, **body):
        body["revision"] = client.get(seat).json()["revision"]
        return client.post(f"{seat}/{route}", body, content_type="application/json").json()

    assert change("delegate")["delegated"]
    assert not change("preferences", standing_order="ask", every_phase=False, take_back=True)["delegated"]


def test_gazala_suggests_too():
    game = (played := gazala_match()).game
    while (advice := suggestion(settled(played), game.deciding))["command"]["type"] != "move":
        played.submit(game.deciding, [game.commands.load(advice["command"])])
    assert (len(advice["origins"]), len(advice["targets"]), advice["ruling"]["legal"]) == (1, 1, True)
