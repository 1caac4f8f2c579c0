"""The `standard` player: it plans from the victory conditions, and gives a reason for every command."""

from sangar.players.standard.player import Standard
from sangar.players.standard.style import EASY, Style
from sangar.players.standard.wish import Advice

__all__ = ["EASY", "Advice", "Standard", "Style"]
