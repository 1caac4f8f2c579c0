"""The numbers that a difficulty level or a tuning run may vary."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """Values are in squads, or in shares of a unit's own worth, unless a field says otherwise."""

    without: frozenset[str] = frozenset()
    """The files of `standard` whose wishes are left out, so that greedy's take their place."""
    oversight: float = 0
    """The chance that it overlooks a shot at a moving enemy, or the rest of its shots in a fire phase."""

    # Infantry on the attack

    # Set-up, and Infantry on the defence

    # Vehicles and Guns


EASY = Style(oversight=0.4)
