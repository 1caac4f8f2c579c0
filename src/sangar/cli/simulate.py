"""`sangar simulate`: games between computer players."""

import json
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from sangar.core.errors import InputError
from sangar.core.simulation import Summary

Report = tuple[str, list[str], Summary]
"""The scenario's title, who sat where, and how it went."""


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="ID_OR_FILE", help="A shipped scenario, or a scenario file.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 10,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "0",
    players: Annotated[
        str | None,
        typer.Option(
            help="Two of idle, random, easy, greedy and standard, the first side first. One for a mission.",
            show_default="the strongest",
        ),
    ] = None,
    balance: Annotated[str | None, typer.Option(metavar="SIDE", help="Play with this side's balance.")] = None,
    jobs: Annotated[int, typer.Option(min=1, max=61, help="How many processes to play in.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Play a scenario many times between computer players."""
    given = None if players is None else players.split(",")
    asked = scenario, given, games, seed, jobs, balance
    title, seats, summary = _gazala(*asked) or _tactical(*asked)
    if as_json:
        print(json.dumps(asdict(summary)))
        return
    print(f"{title}: {summary.finished} of {summary.games} games finished")
    for seat, wins in zip(seats, summary.wins_by_seat, strict=True):
        print(f"  {seat} won {wins}, or {wins / games:.0%}")
    print(f"  {summary.decisions:,} decisions in {summary.cpu_seconds:.1f} s of CPU time")


def _tactical(scenario: str, given: list[str] | None, games: int, seed: str, jobs: int, balance: str | None) -> Report:
    from sangar import registry
    from sangar.players import simulation

    loaded = registry.with_balance(registry.load_scenario(scenario), balance)
    names = registry.players_for(loaded, given or [registry.DEFAULT_OPPONENT] * (1 if loaded.opponent else 2))
    chosen = [registry.player(name) for name in names]
    summary = simulation.simulate(partial(registry.game_from_text, loaded.text), chosen, games, seed, jobs)
    return (
        loaded.title + (f", with the {loaded.name_of(loaded.balance)} balance" if loaded.balance else ""),
        [f"{side.name} ({name})" for side, name in zip(loaded.sides.values(), names, strict=True)],
        summary,
    )


def _gazala(
    scenario: str, given: list[str] | None, games: int, seed: str, jobs: int, balance: str | None
) -> Report | None:
    from sangar.gazala import forces, opening, simulation

    if (loaded := opening.find_scenario(scenario)) is None:
        return None
    if balance:
        raise InputError("a scenario of Gazala has no balance")
    names = [name.strip().lower() for name in given or [opening.DEFAULT_OPPONENT] * 2]
    if len(names) != 2:
        raise InputError("--players takes two names, as in: --players standard,random")
    summary = simulation.simulate(loaded, [opening.player(name) for name in names], games, seed, jobs)
    return (
        loaded.title,
        [f"{side} ({name})" for side, name in zip(forces.SIDE_NAMES.values(), names, strict=True)],
        summary,
    )
