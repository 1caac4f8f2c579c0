from dataclasses import dataclass, replace
from types import MappingProxyType

import pytest

from sangar import registry
from sangar.core import codec
from sangar.core.errors import InputError
from sangar.core.explain import Preview, Refusal, Term
from sangar.core.yamlfiles import parse_document
from sangar.tactical.action import Action
from sangar.tactical.game import Options, TacticalGame
from sangar.tactical.module import Module
from sangar.tactical.modules.special_rules import LowVisibility, NoConcealment, NoDoubleTime
from sangar.tactical.scenario_file import read_scenario
from sangar.tactical.state import Phase
from sangar.tactical.step import Step
from tests.positions import position
from tests.properties.games import moments, scenario


@dataclass
class Diary:
    notes: tuple[str, ...] = ()
    password: str = "swordfish"

    def copy(self):
        return replace(self)

    def veil(self, side):
        if side != "german":
            self.password = ""


def note(game, text):
    game.state.slices["storm"].notes += (text,)


@dataclass(slots=True)
class Forecast(Step):
    tag = "forecast"

    def prompt(self, game):
        return "Watch the sky."

    def actors(self, game):
        return game.state.on_map(self.side)


@dataclass(frozen=True, slots=True)
class Pray(Action):
    tag = "pray"
    steps = (Forecast,)
    unit: str

    @classmethod
    def candidates(cls, game, side, units):
        return [cls(units[0].id)]

    def check(self, game, side):
        return game.own(side, [self.unit])

    def preview(self, game, plan):
        return Preview("Pray")

    def run(self, game, side, plan):
        note(game, f"prayed {(yield from game.roll_die(side, 'Prayer'))}")


class Storm(Module):
    name = "storm"
    actions = (Pray,)
    steps = (Forecast,)
    replaces = MappingProxyType({"gain_concealment": lambda game, units: note(game, "nobody hides")})
    slice_type = Diary

    def veto(self, game, side, action):
        if getattr(action, "mode", None) == "assault":
            raise Refusal("Too windy.", "SSR")

    def fire_drm(self, game, origin, target):
        return [Term(2, "rain", "SSR")]

    def move_cost(self, game, origin, to):
        return [Term(1, "mud", "SSR")]

    def phase_begun(self, game):
        if game.state.phase is Phase.ADVANCE:
            game.state.steps.append(Forecast(game.state.defender))

    def entered(self, game, units):
        note(game, f"entered {game.map.name(units[0].location)}")

    def fired(self, game, attack):
        note(game, f"fired at {game.map.name(attack.target)}")

    def rolled(self, game, side, roll):
        if roll.original == 11:
            note(game, f"thunder {(yield from game.roll_die(side, 'Thunder'))}")


def facing(phase, *modules):
    return position(phase, german={"C3": ["4-6-7"]}, russian={"C7": ["4-4-7"]}, modules=modules)


def notes(play):
    return play.state.slices["storm"].notes


def terms(preview):
    return {term.label: term.value for figure in preview.figures for term in figure.terms}


def test_a_module_adds_to_a_shot_and_reacts_to_it_with_dice_of_its_own():
    play = facing("prep-fire", Storm())
    assert terms(play.preview(play.shot("4-6-7", "C7")))["rain"] == 2
    play.do(play.shot("4-6-7", "C7"), [(5, 6), 4])
    assert notes(play) == ("thunder 4", "fired at C7")


def test_a_module_adds_to_the_cost_of_a_move_hears_of_it_and_may_forbid_it():
    play = facing("movement", Storm())
    assert play.refusal(play.step("4-6-7", "C4", mode="assault")) == "SSR"
    assert play.preview(play.step("4-6-7", "C4")).summary.endswith("2 MF")
    play.do(play.step("4-6-7", "C4"))
    assert notes(play) == ("entered C4",)


def test_a_modules_step_comes_before_the_phases_and_offers_its_own_command():
    play = facing("rout", Storm())
    play.skip_to("advance")
    assert play.game.view("russian").prompt == "Watch the sky."
    assert list(play.game.offers("russian", ["russian-A"])) == [Pray("russian-A")]
    play.do(play.game.commands.load({"type": "pray", "unit": "russian-A"}), [3])
    play.done()
    assert (notes(play), play.game.deciding) == (("prayed 3",), "german")
    assert play.refusal(Pray("german-A"))


def test_a_module_stands_in_for_a_base_procedure():
    play = facing("advance", Storm())
    play.skip_to("rally")
    assert notes(play) == ("nobody hides",)


def test_a_modules_state_is_saved_with_its_step_and_veiled_in_views():
    play = facing("rout", Storm())
    play.skip_to("advance")
    note(play.game, "saved")
    other = facing("rally", Storm()).game
    other.restore(play.game.snapshot())
    assert other.state == play.state
    assert [other.view(side).state.slices["storm"].password for side in ("russian", "german")] == ["", "swordfish"]


def test_a_modules_state_in_another_version_is_refused_unless_the_module_migrates_it():
    class Newer(Storm):
        slice_version = 2

    class Migrating(Newer):
        def load_slice(self, saved):
            return replace(codec.load(Diary, saved["data"]), notes=(f"from version {saved['version']}",))

    old = facing("rally", Storm()).game.snapshot()
    with pytest.raises(InputError, match="saved state of storm"):
        facing("rally", Newer()).game.restore(old)
    play = facing("rally", Migrating())
    play.game.restore(old)
    assert notes(play) == ("from version 1",)


RULEBOOK = replace(registry.RULEBOOK, modules=(*registry.RULEBOOK.modules, Storm))


def with_rules(rules):
    return read_scenario(parse_document(f"rules: {rules}\n{scenario('crowded').text}", "storm.yaml"), RULEBOOK)


def test_two_replacements_of_one_procedure_fail_as_the_scenario_loads():
    with pytest.raises(InputError, match=r"line 1: no-concealment and storm cannot .* replace gain_concealment"):
        with_rules("[storm, no-concealment]")


def test_modules_run_in_the_rulebooks_order_and_can_be_switched_off():
    modules = with_rules("{storm: yes, no-concealment: no, low-visibility: +2}").modules
    assert [module.name for module in modules] == ["low-visibility", "storm"]


def test_a_random_game_with_a_module_reaches_all_its_hooks():
    game = TacticalGame(with_rules("storm"), RULEBOOK, "1", Options())
    list(moments(game, 1))
    words = {text.split()[0] for text in game.state.slices["storm"].notes}
    assert words == {"entered", "fired", "thunder", "prayed", "nobody"}


def test_low_visibility_hinders_fire_into_another_hex_only():
    play = facing("prep-fire", LowVisibility(2))
    assert terms(play.preview(play.shot("4-6-7", "C7")))["low visibility"] == 2
    assert not list(LowVisibility(2).fire_drm(play.game, play.at("C3"), play.at("C3")._replace(level=1)))


def test_no_double_time_forbids_that_and_no_other_move():
    play = facing("movement", NoDoubleTime())
    assert play.refusal(play.step("4-6-7", "C4", mode="double-time")) == "SSR"
    assert {move.mode for move in play.game.offers("german", ["german-A"]) if move.tag == "move"} == {
        "normal",
        "assault",
    }


@pytest.mark.parametrize(("modules", "concealed"), [((), True), ((NoConcealment(),), False)])
def test_no_concealment_keeps_a_unit_in_view_even_out_of_sight_in_woods(modules, concealed):
    terrain = {"C3": "woods", "C5": "woods"}
    play = position("advance", german={"C3": ["4-6-7"]}, russian={"C7": ["4-4-7"]}, terrain=terrain, modules=modules)
    play.skip_to("rally")
    assert play.unit("4-6-7").concealed == concealed


def test_with_no_concealment_no_real_unit_is_ever_concealed_on_the_map():
    game = TacticalGame(with_rules("no-concealment"), RULEBOOK, "1", Options())
    for _ in moments(game, 1):
        if game.state.phase is not Phase.SET_UP:
            assert not any(unit.real and unit.concealed for unit in game.state.units.values())
