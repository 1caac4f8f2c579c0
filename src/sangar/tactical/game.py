"""A game of ASL: the door for players, and the few services that every rule uses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import Any, TypeVar, cast

from sangar.boards.map import Map, load_map
from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.dice import DR, Dice
from sangar.core.explain import Preview, Refusal
from sangar.core.game import Game, Lazy, drawn
from sangar.core.grammar import sentence
from sangar.core.hexes import Location
from sangar.core.journal import Event
from sangar.core.procedure import Choice, Command, Procedure, Roll
from sangar.tactical import sequence, snapshots
from sangar.tactical.action import DONE, Action, Manner
from sangar.tactical.corrections import fitted
from sangar.tactical.ground import Entry
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.blazes import in_blazes
from sangar.tactical.infantry.snipers import note_roll
from sangar.tactical.marked_ground import marked_ground
from sangar.tactical.menus import Menu, Repertoire, repertoire_of
from sangar.tactical.module import Hooked, Module, replacements
from sangar.tactical.rulebook import Rulebook
from sangar.tactical.scenario import Scenario
from sangar.tactical.screens import screens_of
from sangar.tactical.sites import NO_SITES, Sites
from sangar.tactical.state import Phase, State
from sangar.tactical.step import Route, Step
from sangar.tactical.units import ANY_ROLE, ON_FOOT, Role, Unit, ids
from sangar.tactical.vehicles.shelter import hulls, settled_markers
from sangar.tactical.view import Guesses, View, fill_in, view_of

T = TypeVar("T")
RuleT = TypeVar("RuleT", bound=Callable[..., Any])
ModuleT = TypeVar("ModuleT", bound=Module)
_BEING = {Role.FOOT: "on foot", Role.ABOARD: "aboard a vehicle", Role.VEHICLE: "a vehicle"}


@dataclass(frozen=True, slots=True)
class Options:
    free_los: bool = True
    """Lines of sight may be checked at any time. Without this, fire is declared before the line is traced."""
    typed_dice: tuple[str, ...] = ()
    """The sides that roll real dice."""
    overrides: bool = True
    advice: bool = False
    """The computer may advise a person, or play for him, even in an online game."""


class TacticalGame(Game):
    kind = "tactical"
    options: Options

    def __init__(
        self,
        scenario: Scenario,
        rulebook: Rulebook,
        seed: str,
        options: Options,
        state: State | None = None,
        like: "TacticalGame | None" = None,
    ) -> None:
        """A game at its set-up, or in the given state. It has the modules and the map of the game that it is `like`."""
        super().__init__(Dice(seed), options.typed_dice)
        self.scenario = scenario
        self.rulebook = rulebook
        self.options = options
        self.sides = tuple(scenario.sides)
        self.modules: tuple[Module, ...] = like.modules if like else rulebook.in_force(scenario)
        self.hooked: Hooked = like.hooked if like else Hooked(self.modules)
        self.map: Map = like.map if like else load_map(state.map if state else scenario.map)
        self._repertoire: Repertoire = like._repertoire if like else repertoire_of(rulebook.with_those_of(self.modules))
        self.commands, self.step_kinds, self._menus = self._repertoire
        self._last_able: dict[tuple[str, type[Step]], str] = {}
        self._replacements = replacements(self.modules)
        self.state = state or sequence.empty_state(scenario, self.map, self.modules)
        self.follow_map()
        if state is None:
            self._start(sequence.begin(self))

    # The door

    def view(self, side: str | None) -> View:
        """What a side knows, or with None what a spectator does. Once the game is over, that is everything."""
        return view_of(self, side)

    def routes(self, side: str, actors: Sequence[str], mode: str = "normal") -> list[Route]:
        """Where these units can go together, each place by its cheapest way."""
        return self._gathered(side, actors, lambda action, units: action.routes(self, side, units, mode))

    def manners(self, side: str, actors: Sequence[str]) -> list[Manner]:
        """The further ways of moving that these units have, each a `mode` for `routes`."""
        return self._gathered(side, actors, lambda action, units: action.manners(self, side, units))

    def _gathered(
        self, side: str, actors: Sequence[str], ask: Callable[[type[Action], list[Unit]], list[T]]
    ) -> list[T]:
        """What every kind of command on offer answers for these units, or nothing if they cannot act now."""
        if side != self.deciding or self.question:
            return []
        try:
            units = self.own(side, actors, roles=ANY_ROLE)
            actions = [each for each in self._menu().offered if all(unit.role in each.roles for unit in units)]
            return [found for action in actions for found in ask(action, units)]
        except Refusal:
            return []

    def plan(self, side: str, command: Command) -> Any:
        """What the rules make of a command, as its `check` returns it: an `Attack`, say. Raises `Refusal`."""
        return self._accept(side, command)

    def forced(self, side: str, bluff: bool = True, eager: bool = False) -> Command | None:
        """With `bluff`, a side is asked whenever the enemy could think that it has hidden units to use.

        If it is `eager`, it is also asked for the minor commands that a module offers only when there is cause.
        """
        if side != self.deciding or self.question or self.invited(side, eager):
            return None
        if self.state.steps[-1].incidental():
            return DONE
        if self.state.markers and self.state.phase is Phase.ROUT and in_blazes(self, side):
            return None  # breaking by choice is no minor matter then
        for module in self.hooked[Module.lurking] if bluff else ():
            if module.lurking(self, side):
                return None
        for action in self._menu().general:
            if not action.minor and any(self.allows(side, command) for command in action.general(self, side)):
                return None
        return DONE if not self._has_a_choice(side) and self.allows(side, DONE) else None

    def invited(self, side: str, eager: bool = False) -> bool:
        """Whether a `minor` command is reason enough to stop."""
        modules = self.hooked[Module.invites]
        return bool(modules) and any(module.invites(self, side, eager) for module in modules)

    def _has_a_choice(self, side: str) -> bool:
        """The unit that had one last time is tried first, which changes only the speed of the answer."""
        menu, occasion = self._menu(), (side, type(self.state.steps[-1]))
        if not (actors := self._actors()):
            return False
        for units in chain(_groups(actors, self._last_able.get(occasion)), self._parties(actors)):
            if units[0].hidden_at and self._in_hiding(units[0]):
                continue
            for action in menu.major_for(units):
                for command in action.candidates(self, side, units):
                    if self.allows(side, command):
                        self._last_able[occasion] = units[0].id
                        return True
        return False

    def _menu(self) -> Menu:
        return self._menus[type(self.state.steps[-1])]

    def _in_hiding(self, unit: Unit) -> bool:
        return unit.hidden_at is not None and self.state.phase is not Phase.SET_UP

    def imagine(self, view: View, guesses: Guesses, seed: str) -> "TacticalGame":
        """A game to look ahead in: the view, with each "?" holding what is guessed, on fresh dice.

        A guess must fit the size of the "?". Without one, a small "?" is a dummy and a large one a vehicle or Gun.
        """
        return TacticalGame(self.scenario, self.rulebook, seed, Options(), fill_in(self.scenario, view, guesses), self)

    def settle(self) -> None:
        """Bring a state that was made by hand to rest."""
        self._start(sequence.settle(self))

    # Services for the rules

    def follow_map(self) -> None:
        """Call after changing the state's map or markers, to renew all that is derived from them."""
        self.scenario = self.scenario_in(self.state)
        if self.state.map != self.map.spec:
            self.map = load_map(self.state.map)
        self.ground = marked_ground(self.map, self.state.markers, self.state.air, self.sites(self.state))
        self.fitted_scenario = fitted(self.scenario, self.ground)
        self.follow_vehicles()
        self.objective_locations = [
            [Location(hex, level) for hex in each.hexes for level in self.ground.levels(hex)]
            for each in self.scenario.objectives
        ]
        self.objective_areas = [frozenset(places) for places in self.objective_locations]

    def scenario_in(self, state: State) -> Scenario:
        """With the boards that have been added by then."""
        scenario = self.scenario
        for module in self.hooked[Module.staged]:
            scenario = module.staged(scenario, state)
        return scenario

    def follow_vehicles(self) -> None:
        """Renew the `screens`, of which the AFV that stand still are a part."""
        standing = hulls(self.state) if self.scenario.mechanized else ()
        self.screens = screens_of(self.map, settled_markers(self.state), self.state.air, standing)

    def sites(self, state: State) -> Sites:
        found = NO_SITES
        for module in self.hooked[Module.sites]:
            found = module.sites(state, found)
        return found

    def name(self, side: str) -> str:
        return self.scenario.sides[side].name

    def own(
        self, side: str, unit_ids: Sequence[str], hidden: bool = False, roles: frozenset[Role] = ON_FOOT
    ) -> list[Unit]:
        """A side's units by id. An enemy's id is refused just as one that does not exist.

        Once play has begun, so is a unit that is still hidden, unless `hidden` allows it. So is one that is not among
        the `roles`.
        """
        everyone = self.state.units
        units = []
        for id in unit_ids:
            if (unit := everyone.get(id)) and unit.side == side:
                units.append(unit)
        if not units or len(units) != len(unit_ids) or (len(units) > 1 and len(set(unit_ids)) < len(units)):
            raise Refusal("Choose one or more of your own units.")
        for unit in units:
            if unit.hidden_at and not hidden and self.state.phase is not Phase.SET_UP:
                raise Refusal(f"{unit.label} is hidden: bring it onto the map first.", "A12.32")
            if (roles is not ON_FOOT or unit.aboard or unit.type.chassis) and unit.role not in roles:
                raise Refusal(f"{unit.label} cannot do that: it is {_BEING[unit.role]}.")
        return units

    def rule(self, procedure: RuleT) -> RuleT:
        """A base procedure, or the one that a module has put in its place."""
        return cast(RuleT, self._replacements.get(procedure.__name__, procedure))

    def roll(self, side: str, prompt: str, drm: float = 0, draws_sniper: bool = False) -> Procedure[DR]:
        coloured, white = yield Roll(side, prompt, 2)
        roll = DR(coloured, white, int(drm))
        if draws_sniper:
            note_roll(self, side, roll)
        for module in self.hooked[Module.rolled]:
            yield from module.rolled(self, side, roll) or ()
        return roll

    def roll_die(self, side: str, prompt: str) -> Procedure[int]:
        faces: tuple[int, ...] = yield Roll(side, prompt, 1)
        return faces[0]

    def choose(
        self, side: str, prompt: str, options: Sequence[str], places: Sequence[Location | None] = ()
    ) -> Procedure[int]:
        """The index of the option chosen. With one option there is no question."""
        if len(options) == 1:
            return 0
        chosen: int = yield Choice(side, prompt, tuple(options), tuple(places))
        return chosen

    def leaving(self, units: Sequence[Unit], to: Location | None) -> Procedure[None]:
        for module in self.hooked[Module.leaving]:
            if survivors := [unit for unit in units if self.state.alive(unit)]:
                yield from module.leaving(self, survivors, to) or ()

    def entered(self, units: Sequence[Unit]) -> Procedure[None]:
        for module in self.hooked[Module.entered]:
            if survivors := [unit for unit in units if self.state.alive(unit)]:
                yield from module.entered(self, survivors) or ()

    def priced(self, crossing: Crossing, entry: Entry) -> Entry:
        """A step's price once the modules have had their say. Raises `Refusal`."""
        for module in self.hooked[Module.entry]:
            entry = module.entry(self, crossing, entry)
        return entry

    def module(self, kind: type[ModuleT]) -> ModuleT | None:
        return next((module for module in self.modules if isinstance(module, kind)), None)

    def log(self, kind: str, text: str, **details: Any) -> None:
        self.journal.append(Event(kind, text, **details))

    def tell(self, kind: str, units: Sequence[Unit], deed: str, secret: bool = False, **details: Any) -> None:
        """Log what units of one side do. `deed` starts with a verb in the singular.

        The enemy reads "?" for the units that it does not know, without the figures and facts; or nothing at all
        if the deed is `secret`.
        """
        side = units[0].side
        details.setdefault("place", units[0].location)
        names, known = [], []
        for unit in units:
            names.append(unit.full_label)
            if not unit.veiled:
                known.append(names[-1])
        only = side if len(known) < len(names) else None
        self.journal.append(Event(kind, sentence(names, deed), side, only, **details))
        if only and not secret:
            details |= {"figures": (), "facts": {}, "veiled": True}
            self.journal.append(Event(kind, sentence([*known, "?"], deed), side, self.state.enemy(side), **details))

    def note_override(self, side: str, text: str) -> None:
        self.irreversible = True
        self.log("override", f"Override: the {self.name(side)} player {text}", side=side)

    # What `Game` needs

    def setting(self) -> Data:
        options = codec.dump(self.options)
        return {"game": self.kind, "scenario": self.scenario.text, "seed": self.dice.seed, "options": options}

    def snapshot(self) -> Data:
        return snapshots.dump(self)

    def _restore(self, snapshot: Data) -> None:
        self.state = snapshots.load(self, snapshot)
        self.follow_map()

    def _deciding(self) -> str | None:
        return self.state.steps[-1].side if self.state.steps else None

    def _actors(self) -> list[Unit]:
        step = self.state.steps[-1]
        if self.state.phase is Phase.SET_UP:
            return step.actors(self)
        hidden = [unit for unit in self.state.units.values() if unit.hidden_at and unit.side == step.side]
        return step.actors(self) + hidden

    def _selections(self, side: str) -> list[tuple[str, ...]]:
        actors = self._actors()
        stacks = _stacks(actors)
        parties = [party for party in self._parties(actors) if party not in stacks]
        return [*[(unit.id,) for unit in actors], *map(ids, stacks), *map(ids, parties)]

    def _parties(self, actors: list[Unit]) -> list[list[Unit]]:
        if not self.hooked[Module.party]:
            return []
        parties: dict[str, list[Unit]] = {}
        for module in self.hooked[Module.party]:
            for unit in actors:
                if name := module.party(self.state, unit):
                    parties.setdefault(name, []).append(unit)
        return [party for party in parties.values() if len(party) > 1]

    def _candidates(self, side: str, actors: tuple[str, ...], shuffle: Random | None) -> Iterator[Command]:
        menu = self._menu()
        if not actors:
            for action in drawn([None, *menu.general], shuffle):
                yield from drawn(action.general(self, side), shuffle) if action else (DONE,)
            return
        try:
            units = self.own(side, actors, hidden=True, roles=ANY_ROLE)
        except Refusal:
            return
        hidden = (units[0].hidden_at or len(units) > 1) and any(map(self._in_hiding, units))
        for action in drawn(menu.for_hidden(units) if hidden else menu.for_units(units), shuffle):
            found = action.candidates(self, side, units)
            if shuffle is None:
                yield from found
            elif isinstance(found, Lazy) or (found := list(found)):  # most kinds have nothing to draw
                yield from drawn(found, shuffle)

    def _check(self, side: str, command: Command) -> Any:
        if not self.state.steps:
            raise Refusal("The game is over.")
        step = self.state.steps[-1]
        if not isinstance(command, Action) or type(command) not in self._menus[type(step)].allowed:
            raise Refusal(f"That cannot be done at this point of the {self.state.phase.heading}.", "A3")
        if command.override:
            if not self.options.overrides or side not in self.sides:
                raise Refusal("This game does not allow overrides.")
        elif side != step.side and not (command.any_time and side in self.sides):
            raise Refusal("It is your opponent's decision.")
        for module in self.hooked[Module.veto]:
            module.veto(self, side, command)
        return command.check(self, side)

    def _preview(self, command: Command, plan: Any) -> Preview:
        action = cast(Action, command)
        preview = action.preview(self, plan)
        notes = [note for module in self.hooked[Module.cautions] for note in module.cautions(self, action)]
        return replace(preview, notes=(*preview.notes, *notes)) if notes else preview

    def _run(self, side: str, command: Command, plan: Any) -> Procedure[None]:
        action = cast(Action, command)
        hitched = self.hooked[Module.balks] or self.hooked[Module.diverts]
        if not (hitched and (yield from self._thwarted(action))):
            yield from action.run(self, side, plan) or ()
        yield from sequence.settle(self)

    def _thwarted(self, action: Action) -> Procedure[bool]:
        hitches = [module.balks for module in self.hooked[Module.balks]]
        for hitch in hitches + [module.diverts for module in self.hooked[Module.diverts]]:
            if (yield from hitch(self, action)):
                return True
        return False


def _stacks(actors: list[Unit]) -> list[list[Unit]]:
    """The Infantry who share a Location or wait off the map in one force, and those aboard one vehicle."""
    if len(actors) < 2:
        return []
    stacks: dict[object, list[Unit]] = {}
    for unit in actors:
        if not unit.type.chassis:
            stacks.setdefault(unit.aboard or unit.location or unit.hidden_at or unit.force, []).append(unit)
    return [stack for stack in stacks.values() if len(stack) > 1]


def _groups(actors: list[Unit], first: str | None) -> Iterator[list[Unit]]:
    """Each unit alone, from the one with the id `first` round to the one before it, and then each stack."""
    names = [unit.id for unit in actors]
    start = names.index(first) if first in names else 0
    for unit in actors[start:] + actors[:start]:
        yield [unit]
    yield from _stacks(actors)
