"""Which way the weights of `standard` should move: python benchmarks/tuning.py fear patience [--games 100]

Every game is played with all the named weights raised or lowered at random, so each game tells something about each of
them. Tune only on the scenarios below, and keep the others for reporting.
"""

import argparse
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance

from strength import Duel, Result, results, sides_of

from sangar import registry
from sangar.players.standard import Style

FOR_TUNING = ("cavalry-raid", "night-patrol", "tank-hunters")
_PER_CASUALTY_POINT = 0.03


def score(result: Result) -> float:
    """A win, with the losses to tell a near thing from a rout."""
    return result.won + _PER_CASUALTY_POINT * result.losses


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("weights", nargs="+", help="fields of Style, each with its factor if not 1.5: patience:1.1")
    parser.add_argument("--scenarios", nargs="+", choices=FOR_TUNING, default=FOR_TUNING[:1])
    parser.add_argument("--side", choices=("attacker", "defender", "both"), default="both")
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--games", type=int, default=100, help="for each side of each scenario")
    parser.add_argument("--log", type=Path)
    parser.add_argument("--label", default="")
    return parser.parse_args()


def main() -> None:
    asked = arguments()
    factors = {name: float(factor or 1.5) for name, _, factor in (each.partition(":") for each in asked.weights)}
    scores: dict[tuple[str, int], list[float]] = {(name, way): [] for name in factors for way in (-1, 1)}
    for scenario in map(registry.load_scenario, asked.scenarios):
        for side in sides_of(scenario, asked.side):
            lots = Random(f"{scenario.id}:{side}")
            trials = [{name: lots.choice((-1, 1)) for name in factors} for _ in range(asked.games)]
            duels = [
                Duel(scenario.id, side, _style(factors, trial), asked.against, f"tuning:{number}", asked.label)
                for number, trial in enumerate(trials)
            ]
            played = [score(each) for each in results(scenario, duels, asked.log)]
            for trial, each in zip(trials, played, strict=True):
                for key in trial.items():
                    scores[key].append(each - fmean(played))
    for name in factors:
        low, high = scores[name, -1], scores[name, 1]
        error = sqrt(variance(low) / len(low) + variance(high) / len(high))
        print(f"{name}: raising it rather than lowering it gains {fmean(high) - fmean(low):+.2f} ± {error:.2f}")


def _style(factors: dict[str, float], ways: dict[str, int]) -> str:
    changes = (f"{name}={getattr(Style(), name) * factor ** ways[name]:.3g}" for name, factor in factors.items())
    return f"standard:{','.join(changes)}"


if __name__ == "__main__":
    main()
