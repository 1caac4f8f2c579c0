"""A game of Gazala: the door for players, and the few services that every rule uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, cast

from sangar.core import codec
from sangar.core.codec import Data, Family
from sangar.core.dice import Dice
from sangar.core.explain import Preview, Refusal
from sangar.core.game import Game, drawn
from sangar.core.grammar import sentence
from sangar.core.hexes import Location
from sangar.core.journal import Event
from sangar.core.procedure import Choice, Choose, Command, Procedure, Roll, RollDice
from sangar.gazala import sequence, snapshots, weather
from sangar.gazala.action import Action, listed
from sangar.gazala.arrivals import Withdraw
from sangar.gazala.assault import Assault, ImmediateCombat
from sangar.gazala.bombardment import Airstrike, Barrage
from sangar.gazala.citations import PHASING, answer
from sangar.gazala.combat import Fire, FireAll
from sangar.gazala.command import Order, OrderStack
from sangar.gazala.deployment import deploy
from sangar.gazala.fire_table import DIE
from sangar.gazala.forces import AXIS, ENEMY, SIDE_NAMES, SIDES, formations
from sangar.gazala.grid import HEXES
from sangar.gazala.ground import ground_of
from sangar.gazala.logistics import MoveLeader, PlotAir, Replace, Transfer
from sangar.gazala.marching import March
from sangar.gazala.mines import Breach
from sangar.gazala.movement import Move
from sangar.gazala.overrides import OVERRIDES, Override
from sangar.gazala.positions import Positions, by_hex, ids
from sangar.gazala.scenario import Scenario
from sangar.gazala.sequence import DONE, Concede, Done, Stand
from sangar.gazala.sight import Reconnoitre
from sangar.gazala.state import Segment, State, Unit

OFFERED: tuple[type[Action], ...] = (
    *(Done, PlotAir, Replace, Transfer, MoveLeader, Airstrike, Barrage, OrderStack, Order, March),
    *(Move, ImmediateCombat, Reconnoitre, Breach, Withdraw, Assault, FireAll, Fire),
)
_MENUS = {segment: [kind for kind in OFFERED if segment in kind.segments] for segment in Segment}
_NOWHERE: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Options:
    fog: bool = True
    """An enemy stack shows only where it is, and whether it has a zone of control, until it has been seen."""
    typed_dice: tuple[str, ...] = ()
    """The sides that roll real dice."""
    overrides: bool = True
    advice: bool = False
    """The computer may advise a person, or play for him, even in an online game."""


class GazalaGame(Game):
    kind = "gazala"
    options: Options
    sides = SIDES
    commands = Family[Command]("command", (*OFFERED, Stand, Concede, *OVERRIDES, Choose, RollDice))

    def __init__(
        self, scenario: Scenario, seed: str, options: Options | None = None, state: State | None = None
    ) -> None:
        self.options = options or Options()
        super().__init__(Dice(seed))
        self.scenario, self.battlefield, self.formations = scenario, scenario.battlefield, formations()
        self.landmarks = frozenset((*self.battlefield.places.values(), *self.battlefield.boxes, *scenario.victory.hold))
        """The hexes whose holder is recorded."""
        self._adopt(state or deploy(scenario))
        if state is None:
            self._start(sequence.dawn(self))
        self.typed_dice = self.options.typed_dice  # only now, since a game begins at rest

    def _adopt(self, state: State) -> None:
        self.state = state
        units = sorted(state.units.values(), key=lambda unit: unit.counter.number)
        state.units = {unit.id: unit for unit in units}
        self.positions = Positions(units)
        self.forces = {side: [unit for unit in units if unit.side == side] for side in SIDES}
        self.members: dict[str, list[Unit]] = {}
        """By formation, with its subordinates' units, whether or not they are on the map."""
        for unit in units:
            for formation in self.formations[unit.counter.formation].lineage:
                self.members.setdefault(formation.id, []).append(unit)
        self.follow_ground()

    def name(self, side: str) -> str:
        return SIDE_NAMES[side]

    def plan(self, side: str, command: Command) -> Any:
        """What the rules make of a command, as its `check` returns it. Raises `Refusal`."""
        return self._accept(side, command)

    def forced(self, side: str) -> Command | None:
        if side != self.deciding or self.question:
            return None
        choice = any(not kind.minor and kind.possible(self, side) for kind in _MENUS[self.state.segment])
        return None if choice else DONE

    # Services for the rules

    def follow_ground(self) -> None:
        """Call after a gap is opened or a box falls."""
        self.ground = ground_of(self.battlefield, self.state.gaps, tuple(sorted(self.state.fallen)))

    def hand_over(self) -> None:
        """The sides take turns, until one has passed."""
        if ENEMY[self.state.side] not in self.state.passed:
            self.state.side = ENEMY[self.state.side]

    def actors_now(self, side: str) -> list[Unit]:
        """The units that may have something to do in this segment."""
        units = self.forces[side]
        match self.state.segment:
            case Segment.LOGISTICS:
                return [unit for unit in units if unit.hex]
            case Segment.SPECIAL:
                guns = units if weather.can_bombard(self.state) else ()
                return [unit for unit in guns if unit.counter.type.range and unit.hex and not unit.barraged_today]
            case Segment.ORDERS:
                return [unit for unit in units if unit.hex and not unit.active]
            case Segment.MOVING:
                return [unit for unit in units if unit.ordered and unit.hex]
        contact = self.positions.near(ENEMY[side], 1)
        return [unit for unit in units if unit.active and not unit.fought and unit.hex in contact]

    def own(self, side: str, unit_ids: Sequence[str], anywhere: bool = False) -> list[Unit]:
        """A side's units by id, on the map unless `anywhere`. An enemy's id is refused as one that does not exist."""
        everyone = self.state.units
        units = [everyone[id] for id in dict.fromkeys(unit_ids) if id in everyone and everyone[id].side == side]
        if not units or len(units) != len(unit_ids):
            raise Refusal("Choose one or more of your own units.")
        if not anywhere and (absent := [unit for unit in units if not unit.hex]):
            raise Refusal(f"{absent[0].name} is not on the map.")
        return units

    def out_of_bounds(self, side: str) -> frozenset[int]:
        """Q&A 17: the hexes that the Axis may not enter on the first day."""
        return self.scenario.first_day_limit if side == AXIS and self.state.day == self.scenario.first_day else _NOWHERE

    def check_hex(self, hex: int, entered_by: str = "") -> None:
        if hex not in self.battlefield.terrain:
            raise Refusal("That is not a land hex of the map.")
        if hex in (beyond := self.out_of_bounds(entered_by)):
            raise Refusal(f"Today the Axis may not go east of column {min(beyond) // 100 - 1}.", answer(17))

    def leader_in(self, leader: Literal["Rommel", "Ritchie"], side: str, hex: int) -> bool:
        hq = self.state.units.get(self.state.leaders.get(leader, ""))
        return hq is not None and hq.hex == hex and hq.side == side

    def roll(self, side: str, prompt: str, count: int = 1) -> Procedure[tuple[int, ...]]:
        faces: tuple[int, ...] = yield Roll(side, prompt, count, len(DIE))
        return faces

    def choose(self, side: str, prompt: str, options: Sequence[str], hex: int) -> Procedure[int]:
        """The index of the option chosen. With one option there is no question."""
        if len(options) == 1:
            return 0
        chosen: int = yield Choice(side, prompt, tuple(options), (Location(HEXES[hex]),) * len(options))
        return chosen

    def log(
        self, kind: str, text: str, side: str | None = None, hex: int = 0, origins: Sequence[int] = (), **details: Any
    ) -> None:
        place, sources = Location(HEXES[hex]) if hex else None, tuple([Location(HEXES[each]) for each in origins])
        self.journal.append(Event(kind, text, side, place=place, origins=sources, **details))

    def tell(
        self,
        kind: str,
        units: Sequence[Unit],
        deed: str,
        hex: int = 0,
        secret: bool = False,
        veiled: str = "",
        **details: Any,
    ) -> None:
        """Log what units of one side do. `deed` starts with a verb in the singular.

        The enemy reads it if he has seen them all and it is not `secret`. Otherwise he reads `veiled`, if there is one.
        """
        side, hex = units[0].side, hex or units[0].hex
        public = not secret and all(unit.seen for unit in units)
        self.log(kind, sentence(listed(units), deed), side, hex, only=None if public else side, **details)
        if veiled and not public:
            text = f"An {SIDE_NAMES[side]} force {veiled}"
            self.log(kind, text, side, hex, details.get("origins", ()), only=ENEMY[side], veiled=True)

    def note_override(self, side: str, text: str) -> None:
        self.irreversible = True
        self.log("override", f"Override: the {SIDE_NAMES[side]} player {text}", side)

    # What `Game` needs

    def setting(self) -> Data:
        options = codec.dump(self.options)
        return {"game": self.kind, "scenario": self.scenario.text, "seed": self.dice.seed, "options": options}

    def snapshot(self) -> Data:
        return codec.dump(self.state)

    def _restore(self, snapshot: Data) -> None:
        self._adopt(snapshots.load(self.battlefield, snapshot))

    def _deciding(self) -> str | None:
        return None if self.state.result else self.state.side

    def _selections(self, side: str) -> list[tuple[str, ...]]:
        actors = self.actors_now(side)
        stacks = [ids(stack) for stack in by_hex(actors).values()]
        if self.state.segment is Segment.ORDERS:
            return stacks
        return [*(stack for stack in stacks if len(stack) > 1), *((unit.id,) for unit in actors)]

    def _candidates(self, side: str, actors: tuple[str, ...], shuffle: Random | None) -> Iterator[Command]:
        try:
            units = self.own(side, actors) if actors else []
        except Refusal:
            return
        for kind in drawn(_MENUS[self.state.segment], shuffle):
            yield from drawn(kind.candidates(self, side, units) if units else kind.general(self, side), shuffle)

    def _check(self, side: str, command: Command) -> Any:
        state = self.state
        if state.result:
            raise Refusal("The game is over.")
        if not isinstance(command, Action) or state.segment not in command.segments:
            rule = answer(9) if isinstance(command, Transfer) else PHASING
            raise Refusal(f"That cannot be done at this point of the {state.segment.heading}.", rule)
        if isinstance(command, Override) and not self.options.overrides:
            raise Refusal("This game does not allow overrides.")
        if side != state.side and not (command.any_time and side in SIDES):
            raise Refusal("It is your opponent's decision.")
        return command.check(self, side)

    def _preview(self, command: Command, plan: Any) -> Preview:
        return cast(Action, command).preview(self, plan)

    def _run(self, side: str, command: Command, plan: Any) -> Procedure[None]:
        yield from cast(Action, command).run(self, side, plan) or ()
        yield from sequence.settle(self)
