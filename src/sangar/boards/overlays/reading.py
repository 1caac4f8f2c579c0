"""The `overlays` key of a scenario or situation file."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from sangar.boards.mosaic import arrange
from sangar.boards.overlays.placing import MOST_OVERLAYS, place_overlays
from sangar.core.yamlfiles import Document, OneOrMore

Overlays = Annotated[OneOrMore[str], Field(max_length=MOST_OVERLAYS)]


def read_overlays(document: Document, layout: str, texts: Sequence[str]) -> tuple[str, ...]:
    """For `MapSpec.overlays`. Each is tried on its own, so that an error names its line."""
    for index, text in enumerate(texts):
        with document.reading("overlays", index):
            place_overlays((text,), arrange(layout))
    return tuple(texts)
