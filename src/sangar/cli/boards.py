"""`sangar boards`: list, add, draw and generate boards."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from sangar.core.errors import InputError

app = typer.Typer()


@app.callback(invoke_without_command=True)
def boards(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False
) -> None:
    """List the boards that can be played on, or add, draw or generate one."""
    if context.invoked_subcommand:
        return
    from sangar.boards.builtin.generator import RECIPES
    from sangar.boards.builtin.overlays import builtin_overlay_names
    from sangar.boards.library import list_boards

    rows = [{"name": entry.name, "title": entry.title, "source": entry.source} for entry in list_boards()]
    if as_json:
        print(json.dumps(rows))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("name", "title", "source", box=None)
    for row in rows:
        table.add_row(*row.values())
    console = Console(markup=False, highlight=False)
    console.print(table)
    console.print(f"\nGenerated from any number, as in desert-17: {', '.join(RECIPES)}")
    console.print(f"Built-in overlays: {', '.join(builtin_overlay_names())}")


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Boards, overlays or folders of them.")],
) -> None:
    """Copy VASL boards and overlays, or your own descriptions, to the data folder."""
    from sangar.boards.library import add_board, board_files
    from sangar.boards.vasl.entries import ARCHIVE_LIMIT
    from sangar.core.textfiles import read_bytes

    problems = []
    for path in paths:
        files = board_files(path) if path.is_dir() else [path]
        if not files:
            problems.append(InputError("holds no file named like bd02, ovrD or mill.yaml", str(path)))
        for file in files:
            try:
                entry = add_board(file.name, read_bytes(file, ARCHIVE_LIMIT))
            except InputError as error:
                problems.append(error)
            else:
                print(f"Added {entry.name}: {entry.title}")
    for problem in problems:
        print(f"sangar: {problem}", file=sys.stderr)
    if problems:
        raise typer.Exit(2)


@app.command()
def draw(
    layout: Annotated[str, typer.Argument(metavar="MAP", help='Boards, such as "2 / 4r", or a description file.')],
    out: Annotated[Path, typer.Option(metavar="FILE.png", help="The picture to write.")],
    overlay: Annotated[list[str] | None, typer.Option(help='Such as "deir-1 on K5-K4". May be repeated.')] = None,
    grid: Annotated[bool, typer.Option(help="Draw the hexes and their names.")] = True,
) -> None:
    """Draw a map."""
    from sangar.boards.builtin import read_board
    from sangar.boards.hexgrid import gridded_board, gridded_map
    from sangar.boards.layout import MapSpec
    from sangar.boards.map import load_map

    if out.suffix.lower() != ".png":
        raise InputError("the picture is a PNG file, so its name must end in .png", str(out))
    if not out.parent.is_dir():
        raise InputError("cannot be saved: there is no such folder", str(out))
    if layout.lower().endswith((".yaml", ".yml")):
        if overlay:
            raise InputError("add the description with `sangar boards add` before laying overlays on it")
        board = read_board(Path(layout))
        picture = gridded_board(board) if grid else board.picture
    else:
        map = load_map(MapSpec(layout, overlays=tuple(overlay or ())))
        for warning in map.warnings:
            print(f"sangar: {warning}", file=sys.stderr)
        picture = gridded_map(map) if grid else map.picture()
    try:
        picture.save(out, "PNG", compress_level=3)
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror or error}", str(out)) from None
    print(f"Drew {out}, {picture.width} by {picture.height} pixels")


@app.command()
def new(
    kind: Annotated[str, typer.Argument(help="Such as farmland, town or desert. `sangar boards` lists them.")],
    seed: Annotated[int, typer.Option(help="The same kind and seed always give the same board.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="FILE.yaml", help="A new file. Without it, print.")] = None,
) -> None:
    """Generate a board's description, to edit and add."""
    from sangar.boards.builtin.generator import generate

    text = generate(kind.lower(), seed)
    if out is None:
        print(text, end="")
        return
    try:
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror or error}", str(out)) from None
    print(f"Wrote {out}")
