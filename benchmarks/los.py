"""Speed of line of sight: python benchmarks/los.py [MAP]"""

import sys
import time
from collections.abc import Callable
from itertools import combinations

from yardstick import yardstick

from sangar.boards.layout import MapSpec
from sangar.boards.map import load_map
from sangar.core.hexes import Location


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(layout: str) -> None:
    move = yardstick()
    loading = cpu_seconds(lambda: load_map(layout))
    map = load_map(layout)
    ground = [Location(hex) for hex in map.hexes]
    pairs = list(combinations(ground[:: 1 + len(ground) // 400], 2))
    map.lines(pairs[:1])  # loads or compiles the kernel
    uncached = cpu_seconds(lambda: map.lines(pairs)) / len(pairs)
    sight = cpu_seconds(lambda: [map.seen_from(location) for location in ground]) / len(ground)
    cached = cpu_seconds(lambda: [map.line(a, b) for a, b in pairs]) / len(pairs)
    load_map("blank")
    specs = [MapSpec("blank", terrain=((f"C{row}", ("woods",)), ("K4-K5", ("wall",)))) for row in range(1, 11)]
    painted = cpu_seconds(lambda: [load_map(spec).seen_from(load_map(spec).location("K4")) for spec in specs]) / 10
    print(f"yardstick move         {move * 1e6:8.1f} µs")
    print(f"uncached line          {uncached * 1e6:8.2f} µs   {move / uncached:6.1f} per yardstick move")
    print(f"cached line            {cached * 1e6:8.2f} µs   {move / cached:6.1f} per yardstick move")
    print(f"sight from one hex     {sight * 1e3:8.2f} ms")
    print(f"loading the map        {loading * 1e3:8.2f} ms")
    print(f"a blank map, painted   {painted * 1e3:8.2f} ms, with sight from one hex")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "farmland")
