"""The numbers that a difficulty level or a tuning run may vary."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """Values are in squads, or in shares of a unit's own worth, unless a field says otherwise."""

    without: frozenset[str] = frozenset()
    """The files of `standard` whose wishes are left out, so that greedy's take their place."""
    oversight: float = 0
    """The chance that it overlooks a shot at a moving enemy, or the rest of its shots in a fire phase."""
    schooling: bool = True
    """Whether the networks play the fights that they have learned. If not, the written tactics do."""

    # Infantry on the attack
    fear: float = 1.0
    """It multiplies every risk."""
    firepower: float = 1.1
    """What an enemy squad is worth beside one of its own. A defender has fewer."""
    later_fire: float = 0.6
    """What is left of a shot that is planned for a later turn."""
    prep_fire: float = 1.2
    """It multiplies a shot in hand, whose target cannot slip away."""
    patience: float = 0.82
    """What is left of anything that is put off by a turn."""
    lateness: float = 0.55
    """What an arrival on the last turn loses, since it leaves no second try."""
    slack: float = 0.012
    """What each MF nearer to the goal adds, beyond the turns that it saves."""
    hurry: float = 1.0
    """How much more ground counts against fire with one turn in hand. It is half as much with two."""
    foreboding: float = 1.2
    """It multiplies the risks of later turns, or a crossing would always seem better put off."""
    company: float = 0.06
    """The harm that each other unit is expected to draw from an enemy."""
    rush: float = 2.0
    """How many times as much of it each draws on the move."""
    crowding: float = 0.9
    """How much more fire a Location draws for each friendly squad in it."""
    stacking: float = 0.3
    """And how much more again for halting among them, before they can spread out."""
    cold_steel: float = 0.22
    """What a Close Combat must be expected to gain."""

    # Fire in the enemy's turn
    silencing: float = 1
    """What the fire that a shot would silence counts for."""
    secrecy: float = 0.7
    """What a "?" counts for, beside a shot."""
    restraint: float = 1
    """What a later shot counts for, beside First Fire now."""

    # Infantry by night
    night_company: float = 14
    """The most squads that it moves by one plan."""
    night_stakes: float = 9
    """What the chance to win counts for."""
    night_fear: float = 1
    """It multiplies the harm of the enemy's fire."""
    night_dread: float = 0.9
    """What is left of his fire in his next turn."""
    night_watch: float = 0.7
    """And of the side's own."""
    second_volley: float = 0.5
    """What is left of the exchange of fire after that."""
    night_patience: float = 0.7
    """It multiplies the chance of taking later an objective that is not taken now."""
    night_haste: float = 1.4
    """It multiplies the cost of being late."""
    stealth: float = 0.08
    """What a "?" is worth beyond the next turn."""
    sure_shot: float = 0.5
    """The chance to break a "?" that is not next to it, for which a garrison gives up its own."""
    reserve: float = 0.5
    """What men near an objective add to its defence, beside those in it."""
    decoys: float = 1
    """How many Cloaking counters it leaves empty."""

    # Vehicles and Guns
    focus: float = 1.6
    """It multiplies the worth of an enemy in an objective that the side must take, two turns before the end."""
    mass: float = 0.15
    """How much of a gun's fire each other attacking AFV nearby is expected to draw."""
    tank_terror: float = 0.45
    """The share that it has of greedy's fear of Close Combat, which leaves out the PAATC."""
    husbandry: float = 1.4
    """It multiplies the fear of vehicles, but not of an attacker's in his last two turns."""
    heads_down: float = 1.6
    """It multiplies the fear of defending Infantry in a game with AFV."""
    garrison: float = 8
    """What it is worth to be sure of keeping an objective through the enemy's last turn."""
    getaway: float = 0.9
    """What is left of an exit that is put off by a turn."""


EASY = Style(oversight=0.75)
