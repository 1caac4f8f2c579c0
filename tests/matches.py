"""Matches on fixed dice, for tests of the table."""

from sangar import registry
from sangar.core.record import Record
from sangar.core.saves import write_save
from sangar.players.match import Chair, Match, Seating
from sangar.tactical.game import Options
from sangar.web.table.store import save_of

SKIRMISH = """
title: Skirmish
map: blank[A-M]
terrain: {C3: woods, H5: stone-building, K2: woods, E3: woods}
turns: 2
moves_first: german
sides:
  german:
    san: 0
    forces:
      - units:
          - {unit: 4-6-7, with: LMG, at: C3}
          - {unit: 8-1, at: C3}
          - {unit: 4-4-7, at: C8}
  russian:
    san: 0
    forces:
      - units: [{unit: 4-4-7, at: H5}]
victory: {side: german, control: {buildings: H5}}
rules: {no-concealment: yes}
"""


def match(scenario=SKIRMISH, seed="1", options=None, **players):
    """`scenario` is a shipped id or a file's text. A side that is not given a player is a person's."""
    loaded = registry.scenario_from_text(scenario, "test") if "\n" in scenario else registry.load_scenario(scenario)
    game = registry.new_game(loaded, seed, options or Options())
    seating = Seating({side: Chair(players.get(side, "human")) for side in game.sides})
    return Match(Record.begin(game), seating, registry.player)


def settled(played):
    """The match, once it waits for a person."""
    while played.busy:
        played.advance(played.humans[0])
    return played


def saved(*arguments, **keywords):
    return write_save(save_of(match(*arguments, **keywords)))
