"""The scenarios that come with Sangar. Listing them loads no map."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from sangar.core.yamlfiles import Document, read_document
from sangar.tactical.scenario_forms import ScenarioForm

_FOLDER = Path(__file__).parent / "scenarios"


class Card(NamedTuple):
    id: str
    form: ScenarioForm
    document: Document

    @property
    def counters(self) -> int:
        return sum(units.count for side in self.form.sides.values() for force in side.forces for units in force.units)


@cache
def shipped_scenarios() -> dict[str, Card]:
    """By id, the smallest first."""
    documents = {path.stem: read_document(path) for path in _FOLDER.glob("*.yaml")}
    cards = [Card(id, document.validate(ScenarioForm), document) for id, document in documents.items()]
    return {card.id: card for card in sorted(cards, key=lambda card: (card.counters, card.id))}
