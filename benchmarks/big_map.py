"""The peak memory of a process that loads a ten-board map and traces sight over it. It needs Linux or macOS.

python benchmarks/big_map.py [MAP] [--transform TEXT] [--picture]
"""

import argparse
import resource
import sys
import time

from sangar.boards.layout import MapSpec
from sangar.boards.map import load_map

TEN_BOARDS = " / ".join(["village farmland"] * 5)
ORIGINS = 20


def report(stage: str) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{stage:<28} peak {peak / 1e6:4.0f} MB resident, {time.process_time():5.1f} s of CPU so far")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layout", nargs="?", default=TEN_BOARDS, metavar="MAP")
    parser.add_argument("--transform", action="append", default=[], metavar="TEXT")
    parser.add_argument("--picture", action="store_true", help="also draw the whole map")
    arguments = parser.parse_args()

    map = load_map(MapSpec(arguments.layout, transformations=tuple(arguments.transform)))
    report(f"{len(map.hexes):,} hexes loaded")
    for origin in map.locations[:: max(1, len(map.locations) // ORIGINS)][:ORIGINS]:
        map.seen_from(origin)
    report(f"sight from {ORIGINS} Locations")
    if arguments.picture:
        report("picture of {} by {} pixels".format(*map.picture().size))


if __name__ == "__main__":
    main()
