"""The size and naming of a VASL board, from its metadata."""

import math
from xml.etree.ElementTree import Element

from sangar.boards.board import COLUMN_PITCH, COLUMNS, ROW_PITCH, ROWS, Format
from sangar.core.errors import InputError

_HALF_COLUMNS = COLUMNS // 2 + 1
_DOUBLE_WIDE_PITCH = 56.3125


def read_format(metadata: Element) -> Format:
    """The second board of a pair says where A1 would lie, off its left or top edge, and names its hexes from there."""
    if metadata.get("altHexGrain", "").lower() == "true":
        raise InputError("a board with the alternate hex grain is not supported yet")
    halved = _choice(metadata, "width", (COLUMNS, _HALF_COLUMNS))
    _choice(metadata, "height", (2 * ROWS if halved else ROWS,))
    _choice(metadata, "hexWidth", (COLUMN_PITCH, _DOUBLE_WIDE_PITCH) if halved else (COLUMN_PITCH,))
    _choice(metadata, "hexHeight", (ROW_PITCH,))
    lettered_on = _choice(metadata, "A1CenterX", (0, -901, -900) if halved else (0,))
    numbered_on = _choice(metadata, "A1CenterY", (ROW_PITCH / 2, ROW_PITCH / 2 - ROWS * ROW_PITCH)[: 2 - halved])
    if halved:
        return Format(_HALF_COLUMNS, 2 * ROWS, first_letter=_HALF_COLUMNS - 1 if lettered_on else 0)
    return Format(added_number=ROWS * numbered_on)


def _choice(metadata: Element, attribute: str, known: tuple[float, ...]) -> int:
    """Which of the known values an attribute has. An absent one has the first."""
    text = metadata.get(attribute, "").strip()
    try:
        value = float(text or known[0])
    except ValueError:
        raise InputError(f"BoardMetadata.xml: {attribute} is {text[:40]!r}, not a number") from None
    for index, each in enumerate(known):
        if math.isclose(value, each, abs_tol=0.3 if attribute.startswith("A1") else 0.01):
            return index
    choices = " or ".join(f"{each:g}" for each in known)
    raise InputError(f"a board whose {attribute} is {value:g}, not {choices}, is not supported yet")
