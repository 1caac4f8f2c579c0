"""docs/python-api.md says exactly what is public, and nothing that has been released is taken away.

`public-interface.txt` has a line for each promise. Add to it with the manual, and never change or delete a line.
"""

import inspect
import json
import re
import sys
from pathlib import Path

import pytest
import typer.main

import sangar
from sangar.cli.main import app, main
from sangar.core.explain import Area, Figure, Odds, Term
from sangar.core.hexes import Hex
from tests.saves import german, save, stack

MANUAL = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")
PROMISES = Path(__file__).with_name("public-interface.txt")


def rows(heading):
    """Of the first table after some text: the words in backquotes in each cell."""
    table = re.search(rf"{re.escape(heading)}.*?\|---[-|]*\n(.*?)(\n\n|\n\Z)", MANUAL, re.DOTALL)[1]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row.split("|")[1:-1]] for row in table.splitlines()]


def members():
    classes = [name for name in sangar.__all__ if name[0].isupper()]
    listed = {name: [each for first, _ in rows(f"| `sangar.{name}` |") for each in first] for name in classes}
    return {name: [each.partition("(")[0] for each in found] for name, found in listed.items()}


def calls():
    """Each function and method, with the names and defaults of its arguments."""
    named = {name: getattr(sangar, name) for name in sangar.__all__}
    named |= {
        f"{kind}.{name}": getattr(named[kind], name, None) for kind in ("Game", "Seat") for name in members()[kind]
    }
    for name, value in named.items():
        if inspect.isfunction(value):
            for place, each in enumerate(inspect.signature(value).parameters.values()):
                yield f"argument {name} {place} {each.replace(annotation=each.empty)}"


def commands(command=None, name="sangar"):
    command = command or typer.main.get_command(app)
    if getattr(command, "invoke_without_command", True):
        yield name, {flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"}
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


def json_keys():
    return {command: set(keys) for (command,), _, keys in rows("### JSON output")}


def interface():
    yield from (f"name {name}" for name in sangar.__all__)
    yield from (f"member {kind}.{name}" for kind, names in members().items() for name in names)
    yield from calls()
    for name, flags in commands():
        yield from (f"command {name} {flag}".strip() for flag in ("", *flags))
    yield from (f"json {command}: {key}" for command, keys in json_keys().items() for key in keys)
    yield from (f"tag {tag}" for tag in rows("| `sangar.Command` |")[0][1])
    yield from (f"player {name}" for name in re.findall(r'`"(\w+)"`', MANUAL))


def test_every_promise_is_kept_and_every_new_one_is_written_down():
    assert set(interface()) == set(PROMISES.read_text(encoding="utf-8").splitlines())


def test_the_manual_lists_every_command_and_option():
    listed = {re.match(r"[a-z -]+", name)[0].strip(): set(flags) for (name,), flags, _ in rows("## Commands")}
    assert listed == dict(commands())
    answering = {name.removeprefix("sangar ") for name, flags in listed.items() if "--json" in flags}
    assert answering == {name.removesuffix(" --pairs") for name in json_keys()}


def test_each_class_has_the_members_tags_and_players_that_the_manual_gives_it():
    game = sangar.new_game(scenario := sangar.load_scenario("desert-armor"), seed=1)
    seat = game.seat(game.deciding)
    command = seat.offers(seat.actors()[0])[0]
    values = [scenario, game, seat, seat.units()[0], seat.vehicles()[0], command, seat.preview(command)]
    values += [sangar.Refusal(""), sangar.InputError("")]
    for kind, names in members().items():
        [value] = [each for each in values if isinstance(each, getattr(sangar, kind))]
        assert [name for name in names if not hasattr(value, name)] == []
    assert sangar.Unit._fields == ("id", "side", "strength", "location", "weapons", "statuses")
    for name in re.findall(r'`"(\w+)"`', MANUAL):
        assert sangar.play(game, {side: name for side in game.sides if side != seat.side}) is None
    assert set(rows("| `sangar.Command` |")[0][1]) <= set(game._game.commands.kinds)


def test_the_parts_of_a_preview_have_the_attributes_in_the_manual():
    parts = {
        Figure: {"title", "terms"},
        Term: {"value", "label", "rule", "times"},
        Odds: {"title", "chances"},
        Area: {"kind", "hexes"},
        Hex: {"column", "row"},
    }
    assert all(names <= set(kind._fields) for kind, names in parts.items())


RUNS = {
    "los": "blank C3 C6",
    "los --pairs": "pairs.csv blank",
    "boards": "",
    "ask": "position.yaml",
    "odds": "8",
    "scenarios": "",
    "counters": "--find pak",
    "counters check": "counters.csv",
    "import": "game.vsav",
    "simulate": "first-steps --games 1 --players idle,idle --jobs 1",
    "mission list": "",
    "campaign demo": "",
    "campaign list": "",
    "campaign roster": "rifles-a",
    "campaign report-form": "rifles-a --out form.csv",
    "campaign import-report": "rifles-a form.csv",
    "campaign refit": "rifles-a",
    "campaign export": "all.xlsx",
    "campaign backup": "all.zip",
    "campaign restore": "all.zip",
}
FILES = {
    "pairs.csv": b"from,to\nC3,C6\n",
    "counters.csv": b"nationality,name,like\ngerman,PzKpfw IIIM,Pz IIIL\n",
    "position.yaml": b"""
map: blank
attacker: german
phase: movement
units: [{id: squad, side: german, unit: 4-6-7, at: C3}]
questions: [{ask: move, by: squad, path: [C4]}]
""",
}


@pytest.mark.django_db
def test_each_command_gives_the_json_that_the_manual_lists(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sangar.web.database.call_command", lambda *_, **__: None)  # the test database is migrated
    for name, content in (FILES | {"game.vsav": save(stack("C3", german("4-6-7 1sq")))}).items():
        Path(name).write_bytes(content)
    for command, keys in json_keys().items():
        monkeypatch.setattr(sys, "argv", ["sangar", *f"{command} {RUNS[command]} --json".split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, error = capsys.readouterr()
        assert stop.value.code == 0, error
        given = set(answer[0] if isinstance(answer := json.loads(out), list) else answer)
        assert given > keys if command in ("ask", "counters check") else given == keys, command
