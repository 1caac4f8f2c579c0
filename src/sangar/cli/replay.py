"""`sangar replay`: one game of a simulation, to step through at the table."""

from pathlib import Path
from typing import Annotated

import typer

from sangar.cli.serve import HOST, PORT
from sangar.cli.writing import check_target, write


def replay(
    run: Annotated[str, typer.Argument(help="The run, as `sangar simulate` names it.")],
    game: Annotated[int, typer.Argument(min=0, help="The game's number, from 0.")],
    balance: Annotated[str, typer.Option(metavar="SIDE", help="Take it from the games with this side's balance.")] = "",
    out: Annotated[Path | None, typer.Option(help="Write it as a saved game instead.")] = None,
) -> None:
    """Add a game of a simulation to your list of games."""
    from sangar.core.saves import read_save
    from sangar.core.yamlfiles import word
    from sangar.simulation import playing
    from sangar.simulation.order import Fixture
    from sangar.simulation.runs import Run

    if out:
        check_target(out)
    kept = Run.named(run)
    content = playing.replay(kept.order, kept.game(Fixture(game, word(balance))))
    if out:
        write(out, content)
        print(f"Wrote {out}. Import it on Sangar's home page.")
        return
    from sangar.web.database import open_database

    open_database()
    from sangar.web.table import store

    id = store.create(store.open_save(read_save(content, "the replay")))
    print(f"It is in your list of games. With `sangar` running, it is at http://{HOST}:{PORT}/games/{id}/")
