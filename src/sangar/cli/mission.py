"""`sangar mission`: solitaire missions, their sheets and their tables."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sangar.cli.writing import write
from sangar.core.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
app = typer.Typer(help="List, generate and print solitaire missions.", no_args_is_help=True)


@app.command("list")
def list_missions(as_json: AsJson = False) -> None:
    """List the missions. In `hold` ones the ENEMY defends, and in `advance` ones it attacks."""
    from sangar.solitaire.cards import CARDS

    cards = CARDS.installed().missions
    if as_json:
        print(json.dumps([{"id": id, "title": card.title, "tags": card.tags} for id, card in cards.items()]))
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("id", "title", "boards", "goal", "tags", box=None)
    for id, card in cards.items():
        table.add_row(id, Text(card.title), str(len(card.boards)), card.goal, ", ".join(card.tags))
    Console().print(table)


@app.command()
def new(
    mission: Annotated[str, typer.Argument(metavar="ID", help="A mission's id or title, or random.")] = "random",
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same mission.")] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write. Without it, the mission is printed.")] = None,
    sheet: Annotated[Path | None, typer.Option(help="Also write the mission sheet, as a web page.")] = None,
    nationality: Annotated[str, typer.Option(help="british, german, italian, american or russian.")] = "british",
    enemy: Annotated[str | None, typer.Option(help="The ENEMY's nationality. Drawn, unless given.")] = None,
    date: Annotated[str | None, typer.Option(help="Such as 1941-04.")] = None,
    size: Annotated[str, typer.Option(help="short or full.")] = "short",
    force: Annotated[str, typer.Option(help="company, tank or recon.")] = "company",
    terrain: Annotated[str, typer.Option(help="desert, temperate..., or a region such as north-africa.")] = "desert",
    time: Annotated[str | None, typer.Option(help="day, night, or an hour such as early-morning.")] = None,
    weather: Annotated[str | None, typer.Option(help="Such as clear or mist.")] = None,
    ec: Annotated[str | None, typer.Option(help="The Environmental Conditions, such as dry.")] = None,
    dust: Annotated[str | None, typer.Option(help="none, light, moderate, heavy...")] = None,
    vasl: Annotated[bool, typer.Option("--vasl", help="Use your VASL boards and overlays.")] = False,
    owned: Annotated[str | None, typer.Option(help="Roll again for any board but these, as in 26,27,28.")] = None,
    boards: Annotated[str | None, typer.Option(help="The very boards, yours first, as in 27,28r.")] = None,
) -> None:
    """Generate a mission: by default a short one in the desert."""
    from sangar.solitaire.generation.generator import easy_seed, generate
    from sangar.solitaire.generation.request import request_of
    from sangar.solitaire.tables import own_files

    request = request_of(
        mission=mission,
        seed=easy_seed() if seed is None else seed,
        nationality=nationality,
        enemy=enemy,
        date=date,
        size=size,
        force=force,
        terrain=terrain,
        time=time,
        weather=weather,
        ec=ec,
        dust=dust,
        vasl=vasl,
        owned=owned,
        boards=boards,
    )
    made = generate(request)
    if sheet or enemy or boards or weather or own_files():
        # Only the engine can tell whether these are playable, and it takes longer to load than a mission to make.
        from sangar import registry

        scenario = registry.scenario_from_text(made.text, "the generated mission")
    if out:
        _write(out, made.text)
        print(f"Wrote {out}: mission {made.mission}, {made.title}, seed {request.seed}")
    else:
        print(made.text, end="")
    if sheet:
        from sangar.web.solo.sheet import sheet_page

        _write(sheet, sheet_page(scenario))


@app.command("sheet")
def write_sheet(
    file: Annotated[Path, typer.Argument(help="A mission file.")],
    out: Annotated[Path, typer.Option(help="The web page to write.")],
) -> None:
    """Write a mission's sheet, to print and play on cardboard or VASL."""
    from sangar import registry
    from sangar.web.solo.sheet import sheet_page

    if out.resolve() == file.resolve():
        raise InputError("the sheet would overwrite the mission; give --out another name", str(out))
    _write(out, sheet_page(registry.load_scenario(file)))
    print(f"Wrote {out}")


@app.command()
def tables(
    copy: Annotated[Path | None, typer.Option(help="A folder in which to put copies of the house tables.")] = None,
) -> None:
    """Check your own tables, and show which house tables they replace."""
    from sangar.solitaire.all_tables import TABLE_FILES, own_tables
    from sangar.solitaire.tables import own_folder

    if copy:
        if taken := next((path for file in TABLE_FILES if (path := copy / file.path.name).exists()), None):
            raise InputError("already exists, so nothing was copied", str(taken))
        for file in TABLE_FILES:
            _write(copy / file.path.name, file.path.read_text("utf-8"))
        print(f"Copied the house tables to {copy}")
    own = own_tables()
    for file in TABLE_FILES:
        whose = f"yours: {', '.join(own[file.name])}" if file.name in own else "house tables"
        print(f"{file.path.name}: {file.about} ({whose})")
    print(f"Files of these names in {own_folder()} replace the tables that they hold.")


def _write(path: Path, text: str) -> None:
    write(path, text.encode())
