"""Optional rules. A scenario lists its modules, and the base rules call their hooks without knowing them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.dice import DR
from sangar.core.errors import InputError
from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.tactical.action import Action
from sangar.tactical.state import Slice
from sangar.tactical.step import Consequences, Step
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.infantry.attack import Attack


class Module:
    """Every hook does nothing until it is overridden. Modules are called in the rulebook's order."""

    name: ClassVar[str]
    """Its key under a scenario's `rules`."""
    actions: ClassVar[tuple[type[Action], ...]] = ()
    steps: ClassVar[tuple[type[Step], ...]] = ()
    replaces: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """Stand-ins for base procedures that are looked up with `TacticalGame.rule`, by the procedure's name."""
    slice_type: ClassVar[type[Slice] | None] = None
    """A dataclass with defaults, kept in `State.slices` under the module's name."""
    slice_version: ClassVar[int] = 1

    @classmethod
    def configure(cls, settings: Any) -> Self | None:
        """The module as a scenario sets it, or None if that switches it off."""
        if settings is None:
            return cls()
        try:
            return cls() if codec.load(bool, settings) else None
        except InputError:
            raise InputError(f"{cls.name} takes yes or no") from None

    def describe(self) -> str:
        """A sentence for the briefing."""
        raise NotImplementedError

    def veto(self, game: TacticalGame, side: str, action: Action) -> None:
        """Raise `Refusal` to forbid a command."""

    def fire_drm(self, game: TacticalGame, origin: Location, target: Location) -> Iterable[Term]:
        return ()

    def move_cost(self, game: TacticalGame, origin: Location | None, to: Location) -> Iterable[Term]:
        return ()

    def phase_begun(self, game: TacticalGame) -> Consequences:
        """May push steps of its own on top of the phase's."""
        return None

    def entered(self, game: TacticalGame, units: Sequence[Unit]) -> Consequences:
        """Units have moved, routed, advanced or withdrawn into their Location."""
        return None

    def fired(self, game: TacticalGame, attack: Attack) -> Consequences:
        return None

    def rolled(self, game: TacticalGame, side: str, roll: DR) -> Consequences:
        return None

    def dump_slice(self, part: Slice) -> Data:
        return {"version": self.slice_version, "data": codec.dump(part)}

    def load_slice(self, saved: Data) -> Slice:
        """Override this to migrate when `slice_version` goes up."""
        if self.slice_type is None or saved.get("version") != self.slice_version:
            raise InputError(f"the saved state of {self.name} is in a format that this Sangar does not read")
        return codec.load(self.slice_type, saved.get("data"))


def replacements(modules: Sequence[Module]) -> dict[str, Callable[..., Any]]:
    found: dict[str, Module] = {}
    for module in modules:
        for name in module.replaces:
            if found.setdefault(name, module) is not module:
                raise InputError(f"{found[name].name} and {module.name} cannot be combined: both replace {name}")
    return {name: module.replaces[name] for name, module in found.items()}
