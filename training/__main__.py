"""Trains the networks of `standard`, and writes their weights to FOLDER. It goes on from what it finds there.

python -m training FOLDER [--rounds 1400] [--seed 1]
"""

import argparse
import csv
import pickle
import time
from pathlib import Path

from sangar.players.standard.instinct.networks import INPUTS, Weights, row_names
from training.school import School

_RATE, _SLOWING = 0.005, 500
_KEEP_EVERY = 10


def write(weights: Weights, folder: Path) -> None:
    for inputs, matrix in zip(INPUTS, weights, strict=True):
        with (folder / f"{inputs.__name__.lower()}.csv").open("w", newline="", encoding="utf-8") as file:
            rows = zip(row_names(inputs), matrix.tolist(), strict=True)
            csv.writer(file, lineterminator="\n").writerows(
                [name, *(round(each, 4) for each in row)] for name, row in rows
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=1400)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    kept = asked.folder / "school.pickle"
    school = pickle.loads(kept.read_bytes()) if kept.exists() else School(asked.seed)
    yard = school.open(asked.folder)
    while school.rounds < asked.rounds:
        report = school.round(yard, _RATE / (1 + school.rounds / _SLOWING))
        if school.rounds % _KEEP_EVERY == 0 or school.rounds == asked.rounds:
            kept.write_bytes(pickle.dumps(school))
            write(school.settled, asked.folder)
            print(f"round {school.rounds}, {time.process_time():.0f} s: {report}", flush=True)


if __name__ == "__main__":
    main()
