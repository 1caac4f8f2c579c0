"""The `sangar` command."""

import io
import sys

import typer

from sangar.cli import (
    account,
    ask,
    boards,
    campaign,
    counters,
    importing,
    los,
    mission,
    odds,
    replay,
    scenarios,
    serve,
    simulate,
)
from sangar.core.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serve.serve_by_default)
app.command()(serve.serve)
app.command()(los.los)
app.add_typer(boards.app, name="boards")
app.command()(ask.ask)
app.command()(odds.odds)
app.command()(scenarios.scenarios)
app.add_typer(counters.app, name="counters")
app.command()(simulate.simulate)
app.command()(replay.replay)
app.add_typer(mission.app, name="mission")
app.add_typer(campaign.app, name="campaign")
app.command("import")(importing.import_file)
app.command()(account.account)


def main() -> None:
    """Run a command. Bad input exits 2 with a message, never a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe may lack some of our characters
    try:
        app(prog_name="sangar")
    except InputError as error:
        print(f"sangar: {error}", file=sys.stderr)
        sys.exit(2)
