"""What a second job gains: python benchmarks/jobs.py [SCENARIO [PLAYERS [SECONDS]]]

It times the whole command by the clock, start-up included, so it needs two idle cores. The number of games is chosen so
that one job plays for about SECONDS.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

TARGET = 1.7
TRIAL_GAMES = 20


def simulate(scenario: str, players: str, games: int, jobs: int) -> tuple[float, dict]:
    command = f"-m sangar simulate --games {games} --seed jobs --players {players} --jobs {jobs} --json"
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        output = subprocess.check_output(
            [sys.executable, *command.split(), scenario], env=os.environ | {"SANGAR_HOME": home}
        )
        return time.perf_counter() - began, json.loads(output)


def main(scenario: str = "company-action", players: str = "random,random", seconds: str = "40") -> None:
    _, trial = simulate(scenario, players, TRIAL_GAMES, 1)
    games = max(4, round(float(seconds) * TRIAL_GAMES / trial["cpu_seconds"]))
    (alone, one), (together, two) = (simulate(scenario, players, games, jobs) for jobs in (1, 2))
    assert all(one[key] == two[key] for key in ("wins", "decisions", "lengths", "mean_losses")), "the results differ"
    print(f"{games} games of {scenario}, {players}, with the same results")
    for jobs, clock, summary in ((1, alone, one), (2, together, two)):
        print(f"--jobs {jobs}: {clock:6.1f} s by the clock, {summary['cpu_seconds']:6.1f} s of CPU time in games")
    print(f"two jobs give {alone / together:.2f} times one (target {TARGET})")


if __name__ == "__main__":
    main(*sys.argv[1:])
