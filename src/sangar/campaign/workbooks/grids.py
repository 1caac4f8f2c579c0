"""A workbook or a CSV file, as people save them, read into rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter

from sangar.core.errors import InputError
from sangar.core.textfiles import check_size, decode
from sangar.core.zipfiles import expand, open_zip

MAX_BYTES = 5 * 2**20
MAX_EXPANDED_BYTES = 20 * 2**20
MAX_CELLS = 200_000
"""Over all sheets, with the empty cells that come before a filled one in its row."""
MAX_SHEETS = 20
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
_MOST_PARTS = 1000
_MOST_TAGS = 2 * MAX_CELLS
_MOST_OTHER_TAGS = 20_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Cell(NamedTuple):
    row: int
    column: int
    text: str = ""
    fault: str = ""
    """Why it has no value that can be trusted."""

    @property
    def filled(self) -> bool:
        return bool(self.text or self.fault)

    @property
    def address(self) -> str:
        return f"{get_column_letter(self.column)}{self.row}"


Row = list[Cell]
"""Its filled cells, from the left."""


class Grid(NamedTuple):
    file: str
    sheet: str
    """Empty for CSV."""
    rows: list[Row]
    """Those with something in them."""

    def error(self, cell: Cell, cause: str) -> InputError:
        sheet = f" of the sheet {self.sheet!r}" if self.sheet else ""
        return InputError(f"cell {cell.address}{sheet}: {cause}", self.file, cell.row)


def read_grids(content: bytes, file: str) -> list[Grid]:
    """A workbook's sheets, or a CSV file as each separator would split it."""
    check_size(content, MAX_BYTES, file)
    if content.startswith(_OLD_EXCEL):
        raise InputError("an old .xls workbook, or one with a password; save it as .xlsx with none", file)
    if content.startswith(b"PK"):
        return _sheets(content, file)
    text = decode(content, file)
    return [_separated(text, separator, file) for separator in ",;\t|"]


def _separated(text: str, separator: str, file: str) -> Grid:
    if text.count(separator) + text.count("\n") > MAX_CELLS:
        raise InputError(f"has more than {MAX_CELLS:,} cells", file)
    reader, rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), []
    try:
        for number, values in enumerate(reader, 1):
            cells = (Cell(number, column, _unguarded(value)) for column, value in enumerate(values[:16_384], 1))
            rows.append([cell for cell in cells if cell.filled])
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}", file, reader.line_num) from None
    return Grid(file, "", list(filter(None, rows)))


def _unguarded(text: str) -> str:
    """Without the apostrophe that kept it from being a formula."""
    return (text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_SIGNS) else text).strip()


def _sheets(content: bytes, file: str) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of the extensions that openpyxl drops
            return list(_each_sheet(_unpacked(content), file))
    except InputError as error:
        raise error.at(file) from None
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise InputError("the workbook is damaged; save it again as .xlsx or as CSV", file) from None


def _unpacked(content: bytes) -> bytes:
    """The same workbook, checked and not compressed. openpyxl expands a part whole, and makes an object of each tag."""
    with open_zip(content, _MOST_PARTS) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_EXPANDED_BYTES:
            raise InputError(f"expands past the limit of {MAX_EXPANDED_BYTES:,} bytes")
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("not an Excel workbook; save it as .xlsx or as CSV")
        parts = {name: expand(archive, name, MAX_EXPANDED_BYTES) for name in archive.namelist()}
    tags = {
        name: part.count(b"<") - part.count(b"</") for name, part in parts.items() if name.endswith((".xml", ".rels"))
    }
    others = sum(count for name, count in tags.items() if not name.startswith(("xl/worksheets/", "xl/sharedStrings")))
    if sum(tags.values()) > _MOST_TAGS or others > _MOST_OTHER_TAGS:
        raise InputError("has far more cells or styles than a report needs; copy the answers into a new form")
    with zipfile.ZipFile(plain := io.BytesIO(), "w") as archive:
        for name in tags:
            archive.writestr(name, parts[name])
    return plain.getvalue()


def _each_sheet(content: bytes, file: str) -> Iterator[Grid]:
    """Read twice, since only the formulas tell an empty cell from one that was never calculated."""
    listing = ExcelReader(io.BytesIO(content), read_only=True)  # loading would open every sheet
    listing.read_manifest()
    listing.read_workbook()
    if len(listing.parser.sheets) > MAX_SHEETS:
        raise InputError(f"has more than {MAX_SHEETS} sheets", file)
    values, formulas = (load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False))
    seen = 0
    for sheets in zip(values.worksheets, formulas.worksheets, strict=True):
        rows = []
        for number, (shown, written) in enumerate(zip(*map(_whole, sheets), strict=True), 1):
            if (seen := seen + len(shown)) > MAX_CELLS or number > 2**20:
                raise InputError(f"has more than {MAX_CELLS:,} cells", file)
            cells = (_cell(number, column, *pair) for column, pair in enumerate(zip(shown, written, strict=True), 1))
            if filled := [cell for cell in cells if cell.filled]:
                rows.append(filled)
        yield Grid(file, sheets[0].title, rows)


def _whole(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs state them wrongly
    return sheet.iter_rows()


def _cell(row: int, column: int, shown: Any, written: Any) -> Cell:
    value = shown.value
    if shown.data_type == "e":
        return Cell(row, column, fault=f"it shows the error {value}")
    if value is None:
        unworked = written.data_type == "f" and shown.data_type == "n"
        return Cell(row, column, fault="its formula was never calculated; type the value instead" * unworked)
    if isinstance(value, date):
        return Cell(row, column, f"{value:%Y-%m-%d}")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return Cell(row, column, str(value).replace("_x000D_", "").replace("\xa0", " ").strip())
