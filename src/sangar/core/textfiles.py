"""Text and CSV files as people save them."""

import codecs
import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from sangar.core.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused unread past `limit` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", str(path)) from None
    check_size(content, limit, str(path))
    return content


def check_size(content: bytes, limit: int, file: str) -> None:
    if len(content) > limit:
        raise InputError(f"larger than the limit of {limit:,} bytes", file)


def decode(content: bytes, file: str) -> str:
    """UTF-8 or UTF-16 with or without a BOM, or else Windows-1252; any line ending becomes a newline."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = unicodedata.normalize("NFC", text)  # macOS may save é as two characters
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").removesuffix("\x1a")
    raise InputError("not a text file", file)


def csv_rows(text: str, columns: Sequence[str], file: str, whole: bool = False) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and cells by lower-case heading.

    The header is the first row that holds all of `columns`, and it settles the separator. Blank rows, and title
    rows above the header, are skipped. With `whole`, every cell matters, so each needs a heading of its own.
    """
    lines = text.split("\n")
    start, separator, header = _header(lines, columns, file)
    if whole and (twice := [heading for heading, count in Counter(header).items() if heading and count > 1]):
        raise InputError(f"the column {twice[0][:80]!r} appears twice", file, start)
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and [cell.lower() for cell in cells] != header:
                pairs = list(zip_longest(header, cells, fillvalue=""))
                if whole and (stray := [cell for heading, cell in pairs if cell and not heading]):
                    raise InputError(f"{stray[0][:80]!r} is in a column with no heading", file, start + reader.line_num)
                yield start + reader.line_num, {heading: cell for heading, cell in pairs if heading}
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}", file, start + reader.line_num) from None


def _header(lines: list[str], columns: Sequence[str], file: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:50], 1):
        for separator in ",;\t|":
            header = [cell.strip().strip("\"'").strip().lower() for cell in line.split(separator)]
            if all(column in header for column in columns):
                return number, separator, header
    raise InputError(f"no header row with the columns {', '.join(columns)}", file, 1)
