"""The error for anything a person typed, saved or uploaded."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad input: the cause, with the file and line where they are known."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        return f"{place}: {self.cause}" if place else self.cause

    def at(self, file: str, line: int | None = None) -> "InputError":
        """The same error, placed in a file. One that already names another file keeps that in its cause."""
        return InputError(self.cause if self.file in (None, file) else str(self), file, line or self.line)


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """An error for a name that is not among `known`, with the nearest match or the choices."""
    choices = list(known)
    if close := get_close_matches(name[:80], choices, n=1, cutoff=0.75):
        hint = f"; did you mean {close[0]!r}?"
    else:
        hint = f"; choose from {', '.join(choices)}" if 0 < len(choices) <= 30 else ""
    return InputError(f"unknown {what} {name[:80]!r}{hint}")
