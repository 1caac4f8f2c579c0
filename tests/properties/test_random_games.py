"""Seeded random games: nothing crashes, strands a game or breaks an invariant, and a save changes nothing."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import nullcontext
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sangar import registry
from sangar.core.codec import dump_tagged
from sangar.core.explain import Refusal
from sangar.core.record import Record
from sangar.core.saves import Save, read_save, write_save
from sangar.tactical.action import Action
from sangar.tactical.invariants import broken_invariants, damage
from tests.properties.games import (
    CROWDED,
    MOST_COMMANDS,
    SCENARIOS,
    Dabbler,
    Inventor,
    decide,
    moments,
    new_game,
    retold,
    scenario,
    twin_of,
)

OFTEN_POSSIBLE = (
    *("fortify", "hide", "appear", "deploy", "take-cover", "dig", "dismount", "gallop", "charge", "launch-wave"),
    *("steer", "flame", "molotov", "throw-charge", "throw-smoke", "sewer-move", "change-skis", "search", "spray"),
)
"""Commands that the crowded scenarios must bring into play."""


def reloaded(record):
    save = read_save(write_save(Save(record.head, record.entries)), "game.sangar")
    return Record.resume(registry.game_from_setting, save.head, save.entries)


@pytest.mark.parametrize(("seed", "id"), [*enumerate(SCENARIOS)])
def test_a_random_game_keeps_every_invariant_to_its_end(seed, id):
    game = new_game(id, seed, free_los=seed % 3 > 0)
    for number, _ in enumerate(moments(game, seed)):
        assert game.question or not list(broken_invariants(game)), number
    assert not list(broken_invariants(game))
    assert game.state.result.winner in game.sides


def test_brawls_in_a_crowded_village_bring_about_the_rare_events_and_keep_every_invariant():
    kinds = {"strike", "bump", "sniper", "ambush", "exit", "control"}
    words = {"routs", "surrenders", "Melee", "dummy", "@1"}
    for seed in range(40):
        game = new_game("crowded", seed)
        for number, _ in enumerate(moments(game, seed, "brawler")):
            assert game.question or not list(broken_invariants(game)), (seed, number)
        kinds -= {event.kind for event in game.journal}
        words -= {word for word in words for event in game.journal if word in event.text}
        if seed >= 3 and not kinds | words:
            break
    assert not kinds | words


@pytest.mark.parametrize(("id", "typed"), [*((id, id != "crowded") for id in CROWDED), ("first-steps", False)])
def test_a_game_saved_and_reloaded_at_random_points_ends_as_an_unbroken_one_does(id, typed):
    options = {"typed_dice": tuple(scenario(id).sides) if typed else ()}
    unbroken = new_game(id, 5, **options)
    commands = list(moments(unbroken, 5, "brawler"))
    record, chance, reloads = Record.begin(new_game(id, 5, **options)), Random(5), Counter()
    for command in commands:
        kind = type(record.game.question).__name__
        if chance.random() < (4 / len(commands) if reloads[kind] > 1 or kind == "NoneType" else 0.5):
            reloads[kind] += 1
            question, record = record.game.question, reloaded(record)
            assert (record.game.question, record.notices) == (question, [])
        record.apply(record.game.deciding, command)
    game = reloaded(record).game
    assert (game.snapshot(), game.journal) == (unbroken.snapshot(), unbroken.journal)
    assert reloads["Roll"] >= 2 if typed else reloads.total()


def test_players_who_try_everything_keep_the_invariants_and_their_commands_and_states_survive_being_written_down():
    played, last = Counter(), ""
    for seed, id in product(range(1, 9), CROWDED[1:]):
        game = new_game(id, seed)
        other = twin_of(game)
        for number, command in enumerate(moments(game, seed, "dabbler")):
            novel, played[last] = played[last] < 3, played[last] + 1
            last = command.tag
            assert game.commands.load(dump_tagged(command)) == command
            if not game.question:
                assert not list(broken_invariants(game)), (id, seed, number)
            if not game.question and (number % 10 == 0 or novel):
                other.restore(game.snapshot())
                assert other.state == game.state
                assert list(other.state.units) == list(game.state.units)
        if id == CROWDED[-1] and played.keys() >= {*OFTEN_POSSIBLE}:
            break
    assert {*OFTEN_POSSIBLE} - played.keys() == set()


def transcripts():
    for id in CROWDED[1:]:
        game, commands = retold(id, 1, "brawler")
        yield from f"{list(commands)} {game.journal} {game.snapshot()}".split(", ")


def test_a_seed_gives_the_same_game_in_every_process():
    script = "from tests.properties.test_random_games import transcripts; print(*transcripts(), sep='\\n')"
    other_hashes = {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1", "PYTHONUTF8": "1"}
    root = Path(__file__).parents[2]
    there = subprocess.check_output([sys.executable, "-c", script], env=os.environ | other_hashes, cwd=root)
    assert b"victory" in there
    assert there.decode().splitlines() == list(transcripts())


def everything(game):
    return game.state.copy(), game.question, game.dice.position, len(game.journal)


@pytest.mark.parametrize("id", CROWDED)
def test_refusals_previews_and_offers_change_nothing(id):
    game, chance, refused = new_game(id, 1, typed_dice=("russian",)), Random(1), 0
    for _ in moments(game, 1, "brawler"):
        if chance.random() < 0.9:
            continue
        before, inventor = everything(game), Inventor(game, chance)
        for _ in range(10):
            side, command = chance.choice([game.deciding, *game.sides]), inventor.command()
            if isinstance(game.preview(side, command), Refusal):
                with pytest.raises(Refusal):
                    game.apply(side, command)
                refused += 1
        for selection in game.selections(game.deciding)[-1:]:
            game.routes(game.deciding, selection, "assault")
            for offer in list(game.offers(game.deciding, selection))[::5]:
                game.preview(game.deciding, offer)
        assert everything(game) == before
    assert refused > 100


def meddle(id, seed, overrides, untried=frozenset()):
    """A random game, with commands that nobody offered thrown in. Returns the kinds that were accepted.

    The `untried` kinds get more tries.
    """
    game, chance, accepted, player = new_game(id, seed), Random(seed), set(), Dabbler()
    actions = [kind for kind in game.commands.kinds.values() if issubclass(kind, Action)]
    kinds = [kind for kind in actions if kind.override == overrides and kind.tag not in ("concede", "done")]
    for _ in range(MOST_COMMANDS):
        if game.deciding is None:
            return accepted
        side, command = game.deciding, decide(game, chance, player)
        if not game.question and chance.random() < 0.25:
            inventor, who = Inventor(game, chance), chance.choice(game.sides) if overrides else side
            fitting = [kind for kind in kinds if isinstance(game.state.steps[-1], kind.steps)]
            wanted = [kind for kind in fitting if kind.tag in untried - accepted]
            kind = chance.choice(wanted if wanted and chance.random() < 0.5 else fitting)
            invented = (inventor.command([kind]) for _ in range(4 if overrides and kind not in wanted else 30))
            if legal := next((each for each in invented if game.allows(who, each)), None):
                side, command = who, legal
                accepted.add(command.tag)
        game.preview(side, command)
        game.apply(side, command)
        if not game.question:
            assert not list(damage(game, game.state) if overrides else broken_invariants(game)), command
        if overrides:
            game.view(game.deciding)
    raise AssertionError("the game does not end")


def test_overrides_thrown_in_at_random_never_crash_or_strand_a_game():
    untried = {kind.tag for kind in registry.RULEBOOK.actions if kind.override}
    for seed, id in product(range(5), CROWDED):
        if untried or not seed:
            untried -= meddle(id, seed, overrides=True, untried=untried)
    assert not untried


def test_legal_commands_that_were_never_offered_keep_every_invariant():
    assert len(set().union(*(meddle(id, 1, overrides=False) for id in CROWDED))) >= 15


@cache
def one_game_at_each_step():
    found = {}
    for id in CROWDED:
        game, commands = retold(id, 1, "brawler")
        for _ in commands:
            if not game.question and (id, game.state.steps[-1].tag) not in found:
                found[id, game.state.steps[-1].tag] = twin_of(game)
    return [*found.values(), game]


@settings(max_examples=6)
@given(st.integers(), st.lists(st.text(max_size=8), max_size=20), st.lists(st.integers(), max_size=9))
def test_any_well_typed_command_is_either_carried_out_or_refused(seed, words, numbers):
    chance = Random(seed)
    for original in one_game_at_each_step():
        game = twin_of(original)
        inventor = Inventor(game, chance, words, numbers)
        for _ in range(6):
            side, command = (
                chance.choice([game.deciding or "", game.deciding or "", *game.sides, ""]),
                inventor.command(),
            )
            legal = not isinstance(game.preview(side, command), Refusal)
            with nullcontext() if legal else pytest.raises(Refusal):
                game.apply(side, command)
        assert game.question or not list(damage(game, game.state))
