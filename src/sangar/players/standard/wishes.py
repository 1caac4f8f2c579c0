"""The wishes of `standard`. Those with the same place among greedy's are tried in the order of this page."""

from sangar.players.standard.wish import Wish

_ATTACK: tuple[Wish, ...] = ()

_DEFENCE: tuple[Wish, ...] = ()

_ARMOR: tuple[Wish, ...] = ()

WISHES = (*_ATTACK, *_DEFENCE, *_ARMOR)
