"""Views hide what the rules hide: nothing that a side can ask depends on what it does not know."""

import re
from collections import Counter
from random import Random

import pytest

from sangar import registry
from sangar.core.explain import Refusal
from sangar.tactical import catalog, view
from sangar.tactical.infantry import movement
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.move import Move
from sangar.tactical.invariants import broken_invariants
from tests.properties.disguises import answers, disguised
from tests.properties.games import Inventor, moments, new_game, twin_of

GAMES = [
    ("crowded", 1, "brawler", {}),
    ("crowded", 2, "brawler", {"free_los": False}),
    ("crowded", 3, "brawler", {"typed_dice": ("german", "russian")}),
    ("platoon-action", 1, "random", {}),
    *([("crowded", 4, "greedy", {}), ("platoon-action", 2, "greedy", {})] if "greedy" in registry.PLAYERS else []),
]
PASSING_STEPS = {"close-combats", "combat"}


def moment(game):
    return type(game.question).__name__ if game.question else game.state.steps[-1].tag


def leaks(id, seed, player, options, visited=None):
    """The answers that change with hidden facts. Rare kinds of step are always tried, and common ones now and then."""
    game, chance, visited = new_game(id, seed, **options), Random(seed), Counter() if visited is None else visited
    for number, _ in enumerate(moments(game, seed, player)):
        if chance.random() * visited[moment(game)] ** 2 > 3:
            continue
        visited[moment(game)] += 1
        for side in game.sides:
            twin = disguised(game, side, chance)
            commands = [each.command() for each in (Inventor(game, chance), Inventor(twin, chance)) for _ in range(12)]
            pairs = zip(answers(game, side, commands, number), answers(twin, side, commands, number), strict=True)
            for real, other in pairs:
                if real != other:
                    yield f"command {number}, {moment(game)}, {side}: {real[0]}", real[1], other[1]
                    break


def test_a_side_gets_the_same_answers_whatever_is_hidden_from_it_in_every_kind_of_step():
    wanted = {step.tag for step in registry.RULEBOOK.steps} - PASSING_STEPS | {"Roll", "Choice"}
    reached = Counter()
    for game in GAMES:
        visited = Counter()
        for where, real, other in leaks(*game, visited):
            assert real == other, (game, where)
        reached += visited
    for seed in range(10, 30):
        for where, real, other in () if wanted <= set(+reached) else leaks("crowded", seed, "brawler", {}, reached):
            assert real == other, (seed, where)
    assert wanted <= set(+reached)


def test_the_search_finds_a_marker_that_counts_the_units_under_it(monkeypatch):
    honest = view.marker_id
    monkeypatch.setattr(view, "marker_id", lambda state, unit: f"{honest(state, unit)}:{len(state.at(unit.location))}")
    assert "view.state.units" in next(leaks(*GAMES[0]))[0]


def test_the_search_finds_a_refusal_to_fire_at_a_dummy(monkeypatch):
    honest = Fire.check

    def check(self, game, side):
        if not any(unit.real for unit in game.state.at(self.target)):
            raise Refusal("There is no enemy there to fire at.", "A7.4")
        return honest(self, game, side)

    monkeypatch.setattr(Fire, "check", check)
    assert re.search("offers|actors|forced|preview", next(leaks(*GAMES[0]))[0])


def windows(id, seed, player, options):
    """For each step of a move that meets nobody and rolls no dice: who decides next, in the game and in a disguise."""
    game, chance = new_game(id, seed, **options), Random(seed)
    for command in moments(game, seed, player):
        side = game.deciding
        if isinstance(command, Move) and not game.state.enemies_at(command.to, side):
            pair = twin_of(game), disguised(game, side, chance, game.dice.seed)
            for each in pair:
                each.apply(side, command)
            if all(each.dice.position == game.dice.position and not each.question and each.deciding for each in pair):
                yield [[(step.tag, step.side) for step in each.state.steps] for each in pair]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_move_opens_the_same_fire_windows_whatever_is_hidden(game):
    pairs = list(windows(*game))
    assert any(real[-1][0] == "fire-window" for real, _ in pairs)
    assert [real for real, _ in pairs] == [other for _, other in pairs]


def test_the_search_finds_a_window_that_opens_only_for_real_units(monkeypatch):
    def draw_fire(game, moving):
        enemy = game.state.enemy(moving.side)
        if any(unit.real and unit.concealed for unit in game.state.on_map(enemy)[:3]):
            game.state.steps.append(movement.FireWindow(enemy))
        yield from ()

    monkeypatch.setattr("sangar.tactical.infantry.move.draw_fire", draw_fire)
    assert any(real != other for game in GAMES for real, other in windows(*game))


def lessons(id, seed, player, options):
    """The commands that can be undone, and yet leave a side with a view that depends on what was hidden from it."""
    game, chance = new_game(id, seed, **options), Random(seed)
    for number, command in enumerate(moments(game, seed, player)):
        if game.question:
            continue
        side, real = game.deciding, twin_of(game)
        real.apply(side, command)
        if not real.irreversible:
            other = disguised(game, side, chance)
            other.apply(side, command)
            if not other.irreversible and (seen := repr(real.view(side))) != (otherwise := repr(other.view(side))):
                yield f"command {number}, {moment(game)}, {side}: {command}", seen, otherwise


@pytest.mark.parametrize("game", GAMES[:2], ids=str)
def test_a_command_that_can_be_undone_teaches_nothing(game):
    assert [where for where, _, _ in lessons(*game)] == []


class WatchedJournal(list):
    """Notes each line that names a counter to a side from which it is hidden at that very moment."""

    def __init__(self, game):
        super().__init__()
        self.game, self.slips = game, []

    def append(self, event):
        super().append(event)
        self.watch(event, self.game.sides if event.only is None else [event.only])

    def watch(self, message, readers):
        names = set(re.findall(r"\b[a-z]+-(?:[A-Z]+|\d+)\b", repr(message)))
        for unit in self.game.state.units.values():
            hidden = unit.veiled and self.game.state.enemy(unit.side) in readers
            if hidden and names & {unit.id, *(weapon.id for weapon in unit.weapons)}:
                self.slips.append((unit.id, message))


def slips(id, seed, player, options):
    game = new_game(id, seed, **options)
    game.journal = journal = WatchedJournal(game)
    for _ in moments(game, seed, player):
        for unit in game.state.units.values():
            unit.name = unit.id  # both sides may have an "8-1 A"
        if game.question:
            journal.watch(game.question, [game.question.side])
    return journal.slips


@pytest.mark.parametrize("game", [*GAMES, *(("crowded", seed, "brawler", {}) for seed in range(10, 14))], ids=str)
def test_neither_the_log_nor_a_question_names_a_unit_to_the_enemy_while_it_is_veiled(game):
    assert slips(*game) == []


def test_the_search_finds_a_line_of_the_log_that_names_a_concealed_unit(monkeypatch):
    def tell(game, kind, units, deed, secret=False, **details):
        game.log(kind, f"{units[0].label} {deed}", **details)

    monkeypatch.setattr(registry.TacticalGame, "tell", tell)
    assert slips(*GAMES[0])


def guess(game, seen, chance):
    guesses = {}
    for marker in seen.state.units.values():
        if marker.type is catalog.UNKNOWN and chance.random() < 0.7:
            army = game.scenario.sides[marker.side].nationality.id
            types = chance.choices([type for type in catalog.unit_types(army) if type.size], k=chance.randint(1, 2))
            guesses[marker.id] = [(type, chance.sample(catalog.weapon_types(army), 1)) for type in types]
    return guesses


@pytest.mark.parametrize("seed", [1])
def test_an_imagined_game_can_be_played_on_and_leaves_the_real_one_untouched(seed):
    game, chance, visited = new_game("crowded", seed), Random(seed), Counter()
    for number, _ in enumerate(moments(game, seed, "brawler")):
        if game.question or chance.random() * visited[moment(game)] > 1:
            continue
        visited[moment(game)] += 1
        before = game.snapshot(), game.dice.position, len(game.journal)
        seen = game.view(chance.choice(game.sides))
        as_seen = repr(seen)
        imagined = game.imagine(seen, guess(game, seen, chance), "fresh")
        assert imagined.deciding == game.deciding
        assert not any(unit.type is catalog.UNKNOWN for unit in imagined.state.units.values())
        for _ in zip(range(40), moments(imagined, number), strict=False):
            assert imagined.question or not list(broken_invariants(imagined))
        assert (game.snapshot(), game.dice.position, len(game.journal)) == before
        assert repr(seen) == as_seen
    assert len(visited) >= 10
