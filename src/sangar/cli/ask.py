"""`sangar ask`: rulings on a situation file."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sangar.referee.answers import Answer


def ask(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A situation file: a position and questions, in YAML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Rule on the questions in a situation file, with the engine that runs games."""
    from sangar import registry
    from sangar.core.yamlfiles import read_document
    from sangar.referee.answers import answer_all
    from sangar.referee.situation import read_situation

    situation = read_situation(read_document(file))
    for warning in situation.layout.map.warnings:
        print(f"sangar: warning: {warning}", file=sys.stderr)
    answers = answer_all(situation, registry.RULEBOOK)
    if as_json:
        print(json.dumps([answer.as_json() for answer in answers]))
        return
    blocks = ["\n".join(_lines(number, answer)) for number, answer in enumerate(answers, 1)]
    print("\n\n".join([*filter(None, [situation.title]), *blocks, _tally(answers)]))


def _lines(number: int, answer: "Answer") -> Iterator[str]:
    from sangar.referee.expectations import shown
    from sangar.referee.wording import chance_lines

    question = answer.question
    by = f" by {', '.join(entry.id for entry in question.by)}" if question.by else ""
    at = f" at {question.target.id}" if question.target else ""
    yield f"{number}. {question.ask}{by}{at} (line {question.line})"
    if fields := [f"{name}: {shown(value)}" for name, value in answer.fields.items() if value is not None]:
        yield f"   {', '.join(fields)}"
    yield from (f"     {reason}" for reason in answer.reasons)
    for title, chances in answer.odds:
        yield f"     {title}:"
        yield from (f"       {line}" for line in chance_lines(chances))
    if question.expect is not None and answer.supported:
        yield f"   NOT AS EXPECTED: {'; '.join(answer.surprises)}" if answer.surprises else "   As expected."


def _tally(answers: list["Answer"]) -> str:
    answered = [answer for answer in answers if answer.supported]
    counts = {
        "as expected": sum(answer.question.expect is not None and not answer.surprises for answer in answered),
        "not as expected": sum(bool(answer.surprises) for answer in answered),
        "not supported": len(answers) - len(answered),
    }
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    return ", ".join([f"{len(answered)} of {len(answers)} answered", *parts]) + "."
