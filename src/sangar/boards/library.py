"""Finding boards by name, and adding a player's own."""

import os
import re
import tempfile
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from sangar.boards.board import HEIGHT, WIDTH, Board
from sangar.boards.builtin import FOLDER, builtin_board, builtin_names
from sangar.boards.builtin.description import read_description
from sangar.boards.vasl.archive import ARCHIVE_LIMIT, read_board
from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.core.textfiles import read_bytes
from sangar.core.yamlfiles import read_document

BLANK = "blank"
OPEN_GROUND_COLOUR = (178, 188, 122)
_BLANK_TITLE = "Open ground"
_FILE_NAME = re.compile(r"bd([a-z0-9][a-z0-9_-]{0,39})(?: ?\(\d+\))?(?:\.zip)?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class BoardEntry:
    name: str
    title: str
    builtin: bool


def plain_name(name: str) -> str:
    """A board's name in the form in which names are compared.

    >>> plain_name("02"), plain_name("BFPA"), plain_name("00")
    ('2', 'bfpa', '00')
    """
    name = name.strip().lower()
    return re.sub(r"^0+(?=[1-9])", "", name)


def is_builtin(name: str) -> bool:
    return plain_name(name) in _builtin_names()


def has_board(name: str) -> bool:
    return is_builtin(name) or plain_name(name) in _files()


def find_board(name: str) -> Board:
    """A built-in board, or else a VASL board from the `SANGAR_BOARDS` folder or from those added."""
    name = plain_name(name)
    if is_builtin(name):
        return _builtin(name)
    path = _files().get(name)
    if path is None:
        raise _missing(name)
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", str(path)) from None
    return _read(path, name, (status.st_mtime_ns, status.st_size, status.st_ino))


def list_boards() -> list[BoardEntry]:
    """Built-in boards, then VASL boards by number. No archive is opened."""
    own = [BoardEntry(name, _builtin_title(name), True) for name in _builtin_names()]
    names = sorted((name for name in _files() if not is_builtin(name)), key=_numbers_first)
    return own + [_vasl_entry(name) for name in names]


def add_board(filename: str, content: bytes) -> BoardEntry:
    """Check a VASL board archive and keep it, replacing any added before under the same name."""
    file = re.split(r"[/\\]", filename)[-1][:80]
    match = _FILE_NAME.fullmatch(file)
    if not match:
        raise InputError("not a VASL board: those are named bd and the board's number, like bd02", file)
    name = plain_name(match[1])
    if is_builtin(name):
        raise InputError(f"{name!r} is the name of a built-in board", file)
    read_board(content, name, file).draw()
    _store(home() / "boards" / f"bd{name.zfill(2) if name.isdigit() and name != '0' else name}", content)
    return _vasl_entry(name)


def _store(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".adding-") as scratch:
            with (draft := Path(scratch, "board")).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror or error}", str(path)) from None


def _files() -> dict[str, Path]:
    chosen = os.environ.get("SANGAR_BOARDS")
    folders = [Path(chosen).expanduser()] if chosen else []
    found: dict[str, Path] = {}
    for folder in [*folders, home() / "boards"]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: (len(entry.name), entry.name))
        except OSError:
            continue
        for entry in entries:
            if (match := _FILE_NAME.fullmatch(entry.name)) and entry.is_file():
                found.setdefault(plain_name(match[1]), Path(entry.path))
    return found


@lru_cache(maxsize=16)
def _read(path: Path, name: str, version: tuple[int, ...]) -> Board:
    """`version` is only part of the cache's key, so that a replaced file is read again."""
    return read_board(read_bytes(path, ARCHIVE_LIMIT), name, str(path))


def _missing(name: str) -> InputError:
    chosen = os.environ.get("SANGAR_BOARDS")
    wrong_folder = f" (it is now {chosen}, which is not a folder)" if chosen and not os.path.isdir(chosen) else ""
    return InputError(
        f"no board {name[:80]!r}: add its VASL file bd{name[:80].zfill(2) if name.isdigit() else name[:80]} on the home"
        f" page, or set SANGAR_BOARDS to your folder of VASL boards{wrong_folder}."
        f" Built in: {', '.join(_builtin_names())}"
    )


def _vasl_entry(name: str) -> BoardEntry:
    return BoardEntry(name, f"Board {name}", False)


def _numbers_first(name: str) -> tuple[float, str]:
    number = re.match(r"\d+", name)
    return int(number[0]) if number else float("inf"), name


def _builtin_names() -> list[str]:
    return [*builtin_names(), BLANK]


@cache
def _builtin_title(name: str) -> str:
    return _BLANK_TITLE if name == BLANK else read_description(read_document(FOLDER / f"{name}.yaml")).title


@cache
def _builtin(name: str) -> Board:
    if name != BLANK:
        return builtin_board(name)
    return Board(
        name=BLANK,
        title=_BLANK_TITLE,
        terrain=np.zeros((HEIGHT, WIDTH), np.uint8),
        elevation=np.zeros((HEIGHT, WIDTH), np.int8),
        draw=partial(Image.new, "RGB", (WIDTH, HEIGHT), OPEN_GROUND_COLOUR),
    )
