import pytest

from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.procedure import Choice, Choose, RollDice
from sangar.core.record import SNAPSHOT_EVERY, Record
from sangar.core.saves import Save, read_save, write_save
from tests.core.tally import Do, Tally


def played(words="", typed=()):
    record = Record.begin(Tally({"seed": "seed", "typed": list(typed)}))
    play(record, words)
    return record


def play(record, words):
    """A digit is a typed die, and a star marks a command as automatic."""
    for word in words.split():
        command = Choose(0) if word == "keep" else RollDice((int(word),)) if word.isdigit() else Do(word.rstrip("*"))
        record.apply(record.game.deciding, command, automatic=word.endswith("*"))


def reloaded(record, **changed_rules):
    save = read_save(write_save(Save(record.head, record.entries)), "game")
    return Record.resume(type("Corrected", (Tally,), changed_rules), save.head, save.entries)


def dice(record):
    return [face for event in record.game.journal for face in event.dice]


def test_undo_takes_back_one_command_and_its_line_of_the_log():
    record = played("add add")
    record.undo("red")
    assert (record.game.score, len(record.game.journal), reloaded(record).game.score) == (1, 1, 1)


@pytest.mark.parametrize("words", ["", "add gamble keep", "add gamble", "add peek", "add pass add", "add pass pass*"])
def test_undo_stops_at_the_start_a_roll_a_reveal_or_the_opponent(words):
    record = played(words)
    score = record.game.score
    assert not record.can_undo("red")
    with pytest.raises(Refusal, match="Undo stops"):
        record.undo("red")
    assert record.game.score == score


def test_a_pass_can_be_undone_until_the_opponent_acts_and_only_by_its_maker():
    record = played("pass")
    assert not record.can_undo("blue")
    record.undo("red")
    assert record.game.deciding == "red"


def test_undo_takes_back_automatic_commands_with_the_one_that_led_to_them():
    record = played("add add add* add*")
    record.undo("red")
    assert record.game.score == 1
    assert not played("peek add*").can_undo("red")
    assert not played("add peek*").can_undo("red")


def test_undo_after_a_roll_does_not_bring_the_same_dice_round_again():
    record = played("gamble keep add")
    record.undo("red")
    play(record, "gamble keep")
    assert dice(record) == dice(played("gamble keep gamble keep"))


def test_a_refused_command_leaves_no_trace():
    record = played("add")
    before = write_save(Save(record.head, record.entries))
    with pytest.raises(Refusal):
        record.apply("blue", Do("add"))
    assert write_save(Save(record.head, record.entries)) == before


@pytest.mark.parametrize("words", ["add gamble keep", "add gamble"])
def test_rewinding_passes_a_roll_as_an_override_but_the_dice_go_on(words):
    record = played(words)
    record.rewind("red", 1)
    assert [event.kind for event in record.game.journal] == ["add", "override"]
    assert (record.game.score, record.game.question, record.can_undo("red")) == (1, None, False)
    record = reloaded(record)
    play(record, "gamble")
    assert dice(record) == dice(played("gamble keep gamble"))[2:]


@pytest.mark.parametrize("number", [-1, 2])
def test_a_moment_that_never_was_can_be_neither_seen_nor_returned_to(number):
    with pytest.raises(Refusal):
        played("add").rewind("red", number)
    with pytest.raises(InputError, match="no such moment"):
        played("add").state_at(number)


def test_every_past_state_can_be_read_across_snapshots_even_after_undoing_through_one():
    record = played("add " * (SNAPSHOT_EVERY + 1))
    for _ in range(3):
        record.undo("red")
    play(record, "add " * (SNAPSHOT_EVERY + 20))
    record = reloaded(record)
    numbers = range(len(record.entries))
    assert [record.state_at(number)["score"] for number in numbers] == list(numbers)
    assert [number for number in numbers if record.entries[number].snapshot] == [0, 100, 200]


def test_a_damaged_past_is_reported_and_costs_nothing_of_the_present():
    record = played("add add add")
    record.entries[1].patch = {"nothing": []}
    with pytest.raises(InputError, match="history is damaged"):
        record.rewind("red", 2)
    assert (record.game.score, len(record.entries)) == (3, 4)


def test_a_store_learns_which_entries_it_must_write_again():
    record = played("add add add")
    record.stored = len(record.entries)
    record.undo("red")
    play(record, "secret")
    assert (record.stored, len(record.entries)) == (3, 4)


def test_a_revision_counts_only_what_its_side_can_notice():
    record = played("secret secret")
    record.undo("red")
    assert record.head.revisions == {"red": 3, "blue": 0}
    play(record, "add pass")
    assert record.head.revisions == {"red": 5, "blue": 2}


def test_a_side_that_loses_the_turn_to_an_undo_gets_a_new_revision():
    record = played("pass")
    before = record.head.revisions["blue"]
    record.undo("red")
    assert record.head.revisions["blue"] > before


def test_a_game_reloaded_in_mid_command_asks_the_same_question():
    record = reloaded(played("gamble 6", typed=["red"]))
    assert (record.game.question.prompt, dice(record), record.notices) == ("Second die", [6], [])
    play(record, "5 keep")
    assert (record.game.score, len(record.entries), len(record.entries[1].events)) == (11, 2, 2)


@pytest.mark.parametrize("faces", [(7,), (0,), (1, 2)])
def test_impossible_dice_are_refused(faces):
    with pytest.raises(Refusal, match="takes 1 die, from 1 to 6"):
        played("gamble", typed=["red"]).apply("red", RollDice(faces))


def test_opening_a_save_runs_no_old_command_again():
    record = played("add gamble keep")
    again = reloaded(record, forbidden=("add", "gamble"))
    assert (again.game.score, again.game.journal, again.notices) == (record.game.score, record.game.journal, [])


def test_a_command_whose_questions_have_changed_starts_again_on_the_dice_that_were_typed():
    corrected = {"prompts": ("Coloured die", "White die")}
    record = reloaded(played("gamble 6 5", typed=["red"]), **corrected)
    assert "started again" in record.notices[0]
    record = reloaded(record, **corrected)
    assert (dice(record), type(record.game.question), record.notices) == ([6, 5], Choice, [])


def test_a_command_that_starts_again_asks_for_any_further_dice_that_it_needs():
    record = reloaded(played("gamble 6 5", typed=["red"]), prompts=("A", "B", "C"))
    assert (dice(record), record.game.question.prompt) == ([6, 5], "C")


def test_a_command_in_flight_that_is_no_longer_legal_is_dropped_with_a_notice():
    before = played("add gamble")
    record = reloaded(before, forbidden=("gamble",))
    assert "no longer allowed" in record.notices[-1]
    assert (record.game.score, record.game.question, record.head.flight) == (1, None, [])
    assert record.head.revisions["red"] > before.head.revisions["red"]
