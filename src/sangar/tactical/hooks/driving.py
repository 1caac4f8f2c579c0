"""Hooks into the moves of vehicles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sangar.core.explain import Term
    from sangar.core.hexes import Location
    from sangar.core.procedure import Procedure
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.infantry.pace import Pace
    from sangar.tactical.step import Consequences
    from sangar.tactical.units import Unit, Weapon
    from sangar.tactical.vehicles.driving import Driving


class Passage(NamedTuple):
    """One hex, or one hexside in bypass, that a vehicle means to enter."""

    origin: Location | None
    """None from off the map. An exit is `to` its `origin` again."""
    to: Location
    side: int | None
    """The hexside of `to` that it crosses. None if it goes on in bypass of the same hex."""
    bypass: int | None = None
    """The hexside of `to` along which it goes."""
    reverse: bool = False
    off_road: bool = False
    """It does not take the road, if there is one."""
    slowly: bool = False
    """It spends all its MP on woods that it could crash into for half."""
    from_bypass: bool = False


class Hazard(NamedTuple):
    """A DR that stops a vehicle on a Final 12 or more."""

    cause: str
    rule: str
    terms: tuple[Term, ...] = ()
    name: str = "Bog Check"
    usual: bool = True
    """The DRM of the vehicle and the weather are added to its `terms` (D8.21)."""
    immobilizes: bool = False
    leaving: bool = False
    """It is taken in the hex that is being left."""


class Going(NamedTuple):
    """The price of a passage, or of turning one hexspine."""

    terms: tuple[Term, ...]
    """Bypass and reverse multiply these."""
    extras: tuple[Term, ...] = ()
    """Added after that."""
    hazards: tuple[Hazard, ...] = ()
    road: bool = False
    """It is paid at the road rate."""
    track: bool = False
    """It follows a desert track."""
    whole: bool = False
    """It takes all of a vehicle's MP (D2.7)."""
    soft: bool = False
    """It counts toward the one secret Bog Check for mud or deep snow (D8.23)."""
    risk: str = ""
    """What is known to attack there. Routes keep clear of it if they can."""


class DrivingHooks:
    def drive_entry(self, game: TacticalGame, vehicle: Unit, passage: Passage, going: Going) -> Going:
        """The price, given what was found. Raise `Refusal` to forbid it. Path-finding calls this often."""
        return going

    def drive_turn(self, game: TacticalGame, vehicle: Unit, at: Location, going: Going) -> Going:
        """The price of one hexspine, given what was found. Path-finding calls this often."""
        return going

    def bog_drm(self, game: TacticalGame, vehicle: Unit, at: Location) -> Iterable[Term]:
        return ()

    def strain_drm(self, game: TacticalGame, vehicle: Unit) -> Iterable[Term]:
        """For the Excessive Speed Breakdown DR (D2.5)."""
        return ()

    def repair_drm(self, game: TacticalGame, vehicle: Unit, weapon: Weapon) -> Iterable[Term]:
        """For the dr to repair a vehicle's weapon (D3.7)."""
        return ()

    def mp_changes(self, game: TacticalGame, vehicle: Unit, pace: Pace) -> Iterable[Term]:
        """What is added to the printed MP allotment for this phase, or taken from it."""
        return ()

    def unreliable(self, game: TacticalGame, vehicle: Unit) -> bool:
        """D2.52: whether it counts as having red MP, even if it is no AFV."""
        return False

    def vehicle_starting(self, game: TacticalGame, vehicle: Unit) -> Consequences:
        """It has spent the MP to start, and has yet to make any Mechanical Reliability DR."""
        return None

    def vehicle_leaving(self, game: TacticalGame, vehicle: Unit, passage: Passage) -> Consequences:
        """It is about to leave its hex, perhaps for off the map. It stays if this leaves it Immobile."""
        return None

    def vehicle_entered(self, game: TacticalGame, vehicle: Unit, passage: Passage, going: Going) -> Consequences:
        """It is in a new hex or along a new hexside, and has made any Bog Check. The DEFENDER has yet to fire."""
        return None

    def vehicle_turned(self, game: TacticalGame, vehicle: Unit, hull: bool) -> Consequences:
        """It has changed its VCA in a Movement Phase, or else only its TCA."""
        return None

    def drive_ending(self, game: TacticalGame, driving: Driving, vehicle: Unit) -> Procedure[bool] | None:
        """Its player has ended its move. Make one expenditure that it still owes, and say so, to be asked again."""
        return None

    def drive_ended(self, game: TacticalGame, vehicle: Unit, pace: Pace) -> Consequences:
        return None
