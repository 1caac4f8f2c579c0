"""Views hide what the rules hide: nothing that a side can ask depends on what it does not know."""

import re
from collections import Counter
from itertools import chain, product
from random import Random

import pytest

from sangar import registry
from sangar.core.explain import Refusal
from sangar.tactical import catalog, view
from sangar.tactical.fortifications import mines, works
from sangar.tactical.infantry import movement
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.special_shots import SearchingFire
from sangar.tactical.invariants import broken_invariants
from sangar.tactical.modules.cavalry.charge import Charge
from sangar.tactical.modules.night.recon import Scout
from tests.properties.disguises import disguised, guess, rebuilt, rulings, sights
from tests.properties.games import CROWDED, Inventor, moments, retold, twin_of
from tests.solitaire.suspected import mission
from tests.tactical.defended import defended
from tests.tactical.night.test_recon import scouting
from tests.tactical.riding import hold_fire, order, paddock, ride

GAMES = [
    ("crowded", 1, "brawler", {}),
    ("crowded", 3, "brawler", {"free_los": False, "typed_dice": ("german", "russian")}),
    ("tangled", 1, "dabbler", {}),
    ("burning", 1, "dabbler", {}),
    ("frozen", 1, "dabbler", {"free_los": False}),
    ("tangled", 2, "greedy", {}),
    ("shelled", 1, "brawler", {}),
]
PASSING_STEPS = {"close-combats", "combat", "onslaught", "overrunning", "onrush", "last-stand", "homecoming"}
ARMORED_STEPS = {"driving", "exchange", "reaction"}
SUPPORT_STEPS = {"pre-register", "bombardment", "radio", "fire-mission", "air-strike", "dogfight"}
FLARE_STEPS = {"starshells", "illuminating"}
STAGED_STEPS = {"recon", "suspects-move"}
"""These sets are searched in games or positions of their own."""


@pytest.fixture
def monkeypatch(monkeypatch):
    """Games under a changed rule are kept apart from the others."""
    monkeypatch.setattr("tests.properties.games._SCRIPTS", {})
    return monkeypatch


def moment(game):
    return type(game.question).__name__ if game.question else game.state.steps[-1].tag


def differences(game, chance, number):
    """For each side, the first answer that changes with what is hidden from it."""
    for side in game.sides:
        twin = disguised(game, side, chance)
        pairs = zip(sights(game, side), sights(twin, side), strict=True)
        twin = rebuilt(game, side, chance) if side == game.deciding and chance.random() < 0.3 else twin
        commands = [each.command() for each in (Inventor(game, chance), Inventor(twin, chance)) for _ in range(12)]
        asked = zip(rulings(game, side, commands, number), rulings(twin, side, commands, number), strict=True)
        for real, other in chain(pairs, asked):
            if real != other:
                yield f"command {number}, {moment(game)}, {side}: {real[0]}", real[1], other[1]
                break


def leaks(id, seed, player, options, visited=None):
    """Rare kinds of step are always tried, and common ones now and then."""
    game, commands = retold(id, seed, player, **options)
    chance, visited = Random(seed), Counter() if visited is None else visited
    for number, _ in enumerate(commands):
        if chance.random() * visited[moment(game)] ** 2 < 0.4:
            visited[moment(game)] += 1
            yield from differences(game, chance, number)


def test_a_side_gets_the_same_answers_whatever_is_hidden_from_it_in_every_kind_of_step():
    steps = [*registry.RULEBOOK.steps, *(step for module in registry.RULEBOOK.modules for step in module.steps)]
    elsewhere = PASSING_STEPS | ARMORED_STEPS | SUPPORT_STEPS | FLARE_STEPS | STAGED_STEPS
    wanted = {step.tag for step in steps} - elsewhere | {"Roll", "Choice"}
    reached = Counter()
    for game in GAMES:
        visited = Counter()
        for where, real, other in leaks(*game, visited):
            assert real == other, (game, where)
        reached += visited
    for seed, id in product(range(10, 20), ("frozen", "crowded")):
        for where, real, other in () if wanted <= set(+reached) else leaks(id, seed, "dabbler", {}, reached):
            assert real == other, (id, seed, where)
    assert wanted <= set(+reached)


def test_neither_side_learns_anything_hidden_while_riders_charge_home():
    german = {"K5": ["4-6-7"], "L5": ["4-6-8 concealed"]}
    play = paddock(russian={"K2": ["4-4-7 mounted"], "J4": ["dummy"]}, german=german, terrain={"L5": "woods"})
    play.do(order(play, Charge, "4-4-7", play.at("K5")))
    ride(play, "4-4-7", "K3 K4")
    hold_fire(play)
    play.game.apply("russian", play.step("4-4-7", "K5"))
    chance = Random(1)
    for number, _ in zip(range(6), moments(play.game, 1), strict=False):
        assert list(differences(play.game, chance, number)) == []
    assert number == 5


def test_neither_side_learns_anything_hidden_while_patrols_scout():
    play, chance = scouting(3), Random(1)
    for number, hex in enumerate(("K4", "K7", "K3")):
        assert moment(play.game) == "recon"
        assert list(differences(play.game, chance, number)) == []
        play.do(Scout(play.at(hex)))


def test_neither_side_learns_anything_hidden_while_suspects_wait_to_move():
    suspects = [{"at": at, "attitude": "advance"} for at in ("K5", "M2", "M8")]
    top = {"moves_first": "german"}
    play = mission(
        {"A5": ["4-5-7"], "A7": ["4-5-7"]}, "prep-fire", suspects=suspects, goal="hold", vpos=["A5"], top=top
    )
    play.state.at(play.at("A7"))[0].concealed = True
    play.done([1, (4, 4), (3, 4)])
    assert any(step.tag == "suspects-move" and step.waiting for step in play.state.steps)
    for number in range(3):
        assert list(differences(play.game, Random(number), number)) == []


def test_the_search_finds_a_marker_that_counts_the_units_under_it(monkeypatch):
    honest = view.marker_id

    def counting(state, unit):
        return f"{honest(state, unit)}:{sum(each.location == unit.location for each in state.units.values())}"

    monkeypatch.setattr(view, "marker_id", counting)
    assert "view.state.units" in next(leaks(*GAMES[0]))[0]


def test_the_search_finds_a_refusal_to_fire_at_a_dummy(monkeypatch):
    honest = Fire.check

    def check(self, game, side):
        if not any(unit.real for unit in game.state.at(self.target)):
            raise Refusal("There is no enemy there to fire at.", "A7.4")
        return honest(self, game, side)

    monkeypatch.setattr(Fire, "check", check)
    assert re.search("offers|actors|forced|preview", next(leaks(*GAMES[0]))[0])


def first_leak_near(fortifications):
    game, chance = defended("movement", fortifications, german={"C3": ["4-6-7"]}).game, Random(1)
    return next(where for number in range(20) for where, _, _ in differences(game, chance, number))


def test_the_search_finds_a_view_that_shows_the_strength_of_a_minefield(monkeypatch):
    monkeypatch.setattr(works, "as_known", lambda work, side: work)
    assert "fortifications" in first_leak_near({"C4": "6 mines"})


def test_the_search_finds_a_route_that_warns_of_hidden_mines(monkeypatch):
    monkeypatch.setattr(mines, "find", lambda state, place, kind, known_to=None: works.find(state, place, kind))
    assert re.search("routes|preview", first_leak_near({"C4": "hidden 6 mines"}))


def test_the_search_finds_fire_that_is_offered_only_where_somebody_hides(monkeypatch):
    honest = SearchingFire.check

    def check(self, game, side):
        if not any(unit.hidden_at == self.target for unit in game.state.units.values()):
            raise Refusal("Nobody is hidden there.", "A12.3")
        return honest(self, game, side)

    monkeypatch.setattr(SearchingFire, "check", check)
    assert re.search("offers|actors|preview", next(leaks(*GAMES[3]))[0])


def windows(id, seed, player, options):
    """For each step of a move that meets nobody and rolls no dice: who decides next, in the game and in a disguise."""
    (game, commands), chance = retold(id, seed, player, **options), Random(seed)
    for command in commands:
        side = game.deciding
        if isinstance(command, Move) and not game.state.enemies_at(command.to, side):
            pair = twin_of(game), disguised(game, side, chance, game.dice.seed)
            for each in pair:
                each.apply(side, command)
            quiet = all(each.dice.position == game.dice.position and not each.question for each in pair)
            news = [[event.text for event in each.journal if event.kind == "reveal"] for each in pair]
            if quiet and all(each.deciding for each in pair) and news[0] == news[1]:
                yield [[(step.tag, step.side) for step in each.state.steps] for each in pair]


@pytest.mark.parametrize("game", GAMES[:5], ids=str)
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


def learnt(game, side):
    return repr((game.view(side), [event for event in game.journal if event.only in (None, side)]))


def lessons(id, seed, player, options):
    """The commands that can be undone, and yet leave a side with a view or log that depends on hidden facts."""
    (game, commands), chance = retold(id, seed, player, **options), Random(seed)
    for number, command in enumerate(commands):
        if game.question or chance.random() < 0.75:
            continue
        side, real = game.deciding, twin_of(game)
        real.apply(side, command)
        if not real.irreversible:
            other = disguised(game, side, chance)
            other.apply(side, command)
            if not other.irreversible and (seen := learnt(real, side)) != (otherwise := learnt(other, side)):
                yield f"command {number}, {moment(game)}, {side}: {command}", seen, otherwise


@pytest.mark.parametrize("game", GAMES[:5], ids=str)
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
    game, commands = retold(id, seed, player, **options)
    game.journal = journal = WatchedJournal(game)
    for _ in commands:
        for unit in game.state.units.values():
            unit.name = unit.id  # both sides may have an "8-1 A"
        if game.question:
            journal.watch(game.question, [game.question.side])
    return journal.slips


@pytest.mark.parametrize("game", [*GAMES[:5], ("burning", 10, "brawler", {}), ("frozen", 10, "brawler", {})], ids=str)
def test_neither_the_log_nor_a_question_names_a_unit_to_the_enemy_while_it_is_veiled(game):
    assert slips(*game) == []


def test_the_search_finds_a_line_of_the_log_that_names_a_concealed_unit(monkeypatch):
    def tell(game, kind, units, deed, secret=False, **details):
        game.log(kind, f"{units[0].label} {deed}", **details)

    monkeypatch.setattr(registry.TacticalGame, "tell", tell)
    assert slips(*GAMES[0])


@pytest.mark.parametrize("id", CROWDED)
def test_an_imagined_game_can_be_played_on_and_leaves_the_real_one_untouched(id):
    (game, commands), chance, visited = retold(id, 1, "brawler"), Random(1), Counter()
    for number, _ in enumerate(commands):
        if game.question or chance.random() * visited[moment(game)] ** 2 > 0.3:
            continue
        visited[moment(game)] += 1
        before = game.snapshot(), game.dice.position, len(game.journal)
        seen = game.view(chance.choice(game.sides))
        as_seen = repr(seen)
        imagined = game.imagine(seen, guess(game, seen, chance), "fresh")
        assert imagined.deciding == game.deciding
        assert not any(unit.type is catalog.UNKNOWN for unit in imagined.state.units.values())
        for _ in zip(range(20), moments(imagined, number), strict=False):
            assert imagined.question or not list(broken_invariants(imagined))
        assert (game.snapshot(), game.dice.position, len(game.journal)) == before
        assert repr(seen) == as_seen
    assert len(visited) >= 8
