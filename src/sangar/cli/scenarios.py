"""`sangar scenarios`: the scenarios that come with Sangar."""

import json
from typing import Annotated

import typer


def scenarios(as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False) -> None:
    """List the scenarios that come with Sangar, the smallest first."""
    from sangar.tactical.shipped import shipped_scenarios

    cards = shipped_scenarios().values()
    if as_json:
        print(json.dumps([{"id": card.id, "title": card.form.title, "tags": card.form.tags} for card in cards]))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("id", "title", "sides", "turns", "tags", box=None)
    for id, form, _ in cards:
        table.add_row(id, form.title, ", ".join(form.sides), f"{form.turns:g}", ", ".join(form.tags))
    Console().print(table)
