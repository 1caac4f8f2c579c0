"""`sangar odds`: the chances of an attack on the Infantry Fire Table."""

import json
from typing import Annotated

import typer


def odds(
    firepower: Annotated[str, typer.Argument(metavar="FP", help="The firepower, such as 8 or 4.5.")],
    drm: Annotated[int, typer.Option(min=-99, max=99, help="The net dice roll modifier, such as -2.")] = 0,
    morale: Annotated[int | None, typer.Option(min=1, max=10, help="Add the fate of a squad of this morale.")] = None,
    cower: Annotated[bool, typer.Option("--cower", help="The firers lose a column on doubles.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Give the exact chance of each result of an attack on the Infantry Fire Table."""
    from sangar.referee.odds import fire_odds, read_firepower
    from sangar.referee.wording import chance_lines

    found = fire_odds(read_firepower(firepower), drm, cower, morale)
    squad = found.squad._asdict() if found.squad else None
    if as_json:
        attack = {"firepower": found.firepower, "column": found.column, "drm": drm, "cower": cower}
        print(json.dumps({**attack, "results": found.results, "morale": morale, "squad": squad}))
        return
    print(f"{found.firepower:g} FP on the {found.column} column, DRM {drm:+d}{', cowering on doubles' * cower}")
    print(*(f"  {line}" for line in chance_lines(found.results.items())), sep="\n")
    if squad:
        print(f"\nA lone squad of morale {morale} ends up")
        print(*(f"  {line}" for line in chance_lines(squad.items())), sep="\n")
