"""The `greedy` player: it weighs what each choice gains now, and never looks at the enemy's reply."""

from sangar.players.greedy.player import Greedy

__all__ = ["Greedy"]
