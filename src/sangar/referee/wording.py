"""Figures and log lines as text."""

from collections.abc import Iterable

from sangar.core.explain import Figure, Term, number, total
from sangar.core.journal import Event


def figure_text(figure: Figure) -> str:
    """
    >>> figure_text(Figure("DRM", (Term(1, "woods", "B13"), Term(-2, "9-2", "A7.531")), signed=True))
    'DRM -1 = woods: +1 (B13); 9-2: -2 (A7.531)'
    """
    terms = "; ".join(_term_text(term, figure.signed or index > 0) for index, term in enumerate(figure.terms))
    return f"{figure.title} {_amount(total(figure.terms), figure.signed)}" + (f" = {terms}" if terms else "")


def _term_text(term: Term, signed: bool) -> str:
    amount = f"×{number(term.value)}" if term.times else _amount(term.value, signed)
    return f"{term.label}: {amount}" + (f" ({term.rule})" if term.rule else "")


def _amount(value: float, signed: bool) -> str:
    return ("+" if signed and value >= 0 else "") + number(value)


def event_text(event: Event) -> str:
    rolled = f", rolling {' and '.join(map(str, event.dice))}" if event.dice else ""
    outcome = f": {event.outcome}" if event.outcome else ""
    return event.text + rolled + outcome + (f" ({event.rule})" if event.rule else "")


def chance_lines(chances: Iterable[tuple[str, float]]) -> list[str]:
    """A row for each outcome, with a bar of one mark for every 36th, which is one roll of two dice."""
    rows = [(name, chance) for name, chance in chances if chance > 1e-12]
    width = max((len(name) for name, _ in rows), default=0)
    return [f"{name:<{width}} {chance:6.1%} {'#' * round(chance * 36)}".rstrip() for name, chance in rows]
