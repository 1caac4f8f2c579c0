"""Where dice come from."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

FACES = range(1, 7)


class DR(NamedTuple):
    """A roll of two dice, and its modifier."""

    coloured: int
    white: int
    drm: int = 0

    @property
    def original(self) -> int:
        return self.coloured + self.white

    @property
    def final(self) -> int:
        return self.coloured + self.white + self.drm

    @property
    def doubles(self) -> bool:
        return self.coloured == self.white


EVERY_DR = tuple(DR(coloured, white) for coloured in FACES for white in FACES)


def chance(happens: Callable[[DR], bool]) -> float:
    return sum(map(happens, EVERY_DR)) / len(EVERY_DR)


@lru_cache(maxsize=256)
def at_most(number: float) -> float:
    """The chance that two dice come to no more than this."""
    return chance(lambda roll: roll.original <= number)


def new_seed() -> str:
    return secrets.token_hex(16)


def seed_hash(seed: str) -> str:
    """Shown while the seed is secret, so that it cannot be changed unnoticed."""
    return hashlib.sha256(seed.encode(errors="replace")).hexdigest()


class Throw(NamedTuple):
    """A roll that was made from the seed, as it is kept for the players to check."""

    position: int
    """Of its first die, counting from 1."""
    side: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    void: bool = False
    """The game was taken back to before it."""


@dataclass(slots=True)
class Dice:
    """Each die is a keyed hash of a secret seed and its position, so reloading a game cannot roll it again."""

    seed: str
    position: int = 0
    script: list[int] = field(default_factory=list)
    """Faces to use up first."""

    def load(self, faces: Iterable[int]) -> None:
        self.script.extend(faces)

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.script.pop(0) if self.script else self._next(sides) for _ in range(count))

    def _next(self, sides: int) -> int:
        self.position += 1
        digest = hashlib.blake2b(f"{self.position}:{self.seed}".encode(errors="replace"), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1
