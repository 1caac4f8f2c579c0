"""Search games for a pause, or the lack of one, that would show an online opponent what a side is hiding.

python benchmarks/pauses.py [SEED]
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.properties.pauses import telling_pauses

GAMES = [
    ("crowded", "brawler", False),
    ("tangled", "dabbler", True),
    ("burning", "dabbler", True),
    ("frozen", "brawler", True),
    ("nocturnal", "dabbler", True),
    ("flares", "brawler", False),
    ("shelled", "brawler", True),
    ("gunfight", "brawler", False),
    ("armored", "brawler", True),
    ("fortified-hill", "random", True),
    ("night-patrol", "random", False),
]
KEENNESS = 6


def main(seed: int) -> None:
    tried, found = Counter(), {}
    for id, player, free_los in GAMES:
        for number, *what in telling_pauses(id, seed, player, {"free_los": free_los}, KEENNESS, tried):
            found.setdefault(tuple(what), {})[f"{id}:{number}"] = None
    for (kind, away, order), places in sorted(found.items()):
        print(f"{kind}, {'away' if away else 'present'}, {order}: {len(places)}, such as", *list(places)[:4])
    print(f"{tried.total():,} positions in {len(tried)} kinds of step; {len(found)} ways of telling")
    sys.exit(bool(found))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
