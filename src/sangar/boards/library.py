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
from sangar.boards.builtin import FOLDER, builtin_board, builtin_names, draw_board
from sangar.boards.builtin.board_file import read_description
from sangar.boards.builtin.generator import generate, generated_name
from sangar.boards.overlays.catalogue import ARCHIVE_NAME, added_folder, check_archive
from sangar.boards.vasl.archive import ARCHIVE_LIMIT, read_board
from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.core.textfiles import check_size, decode, read_bytes
from sangar.core.yamlfiles import MAX_BYTES, parse_document, read_document

BLANK = "blank"
OPEN_GROUND_COLOUR = (178, 188, 122)
_BLANK_TITLE = "Open ground"
_FILE_NAME = re.compile(r"bd([a-z0-9][a-z0-9_-]{0,39})(?: ?\(\d+\))?(?:\.zip)?", re.IGNORECASE | re.ASCII)
_DESCRIPTION_NAME = re.compile(r"([a-z][a-z0-9_ -]{0,39}?)(?: ?\(\d+\))?\.ya?ml", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class BoardEntry:
    name: str
    title: str
    builtin: bool
    described: bool = False
    """It is a player's own description."""

    @property
    def source(self) -> str:
        return "built in" if self.builtin else "your own" if self.described else "VASL"


def plain_name(name: str) -> str:
    """A board's name in the form in which names are compared.

    >>> plain_name("02"), plain_name("BFPA"), plain_name("00")
    ('2', 'bfpa', '00')
    """
    name = name.strip().lower()
    return re.sub(r"^0+(?=[1-9])", "", name)


def is_builtin(name: str) -> bool:
    """Whether it needs no file: it ships with Sangar, or is generated from its name."""
    return plain_name(name) in _builtin_names() or generated_name(plain_name(name)) is not None


def has_board(name: str) -> bool:
    return is_builtin(name) or plain_name(name) in _files()


def find_board(name: str) -> Board:
    """A built-in board, or else a VASL board or description from the `SANGAR_BOARDS` folder or from those added."""
    name = plain_name(name)
    if generated_name(name):
        return _generated(name)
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
    """Built-in boards, then the player's by number and name. No archive is opened, and nothing is drawn."""
    own = [BoardEntry(name, _builtin_title(name), True) for name in _builtin_names()]
    files = _files()
    names = sorted((name for name in files if not is_builtin(name)), key=_numbers_first)
    return own + [
        _own_entry(name, files[name]) if _is_description(files[name]) else _vasl_entry(name) for name in names
    ]


def has_vasl_boards() -> bool:
    return any(not (entry.builtin or entry.described) for entry in list_boards())


def board_files(folder: Path) -> list[Path]:
    """The files in a folder, and in its `overlays`, that are named as `add_board` wants."""
    patterns = (_FILE_NAME, _DESCRIPTION_NAME, ARCHIVE_NAME)
    paths = sorted(folder.glob("*")) + sorted(folder.glob("overlays/*"))
    return [path for path in paths if path.is_file() and any(each.fullmatch(path.name) for each in patterns)]


def add_board(filename: str, content: bytes) -> BoardEntry:
    """Check a VASL archive or a description and keep it, replacing any added before under the same name."""
    file = re.split(r"[/\\]", filename)[-1][:80]
    if family := ARCHIVE_NAME.fullmatch(file):
        return _add_overlays(family[1].upper(), content, file)
    if _is_description(Path(file)):
        return _add_description(file, content)
    match = _FILE_NAME.fullmatch(file)
    if not match:
        raise InputError("not a VASL board: those are named bd and a number, like bd02, and overlays like ovrD", file)
    name = plain_name(match[1])
    if is_builtin(name):
        raise InputError(f"{name!r} is the name of a built-in board", file)
    read_board(content, name, file).draw()
    _store(home() / "boards" / f"bd{name.zfill(2) if name.isdigit() and name != '0' else name}", content)
    return _vasl_entry(name)


def _add_overlays(family: str, content: bytes, file: str) -> BoardEntry:
    names = check_archive(family, content, file)
    _store(added_folder() / f"ovr{family}", content)
    return BoardEntry(f"ovr{family}", f"Overlay{'s' * (len(names) > 1)} {', '.join(names)}", False)


def _add_description(file: str, content: bytes) -> BoardEntry:
    if not (name := _described_name(file)):
        raise InputError("name the file with up to 40 plain letters, digits and hyphens, a letter first", file)
    if is_builtin(name) or is_builtin(name.removesuffix("r")):
        raise InputError(f"{name!r} already means a built-in board, so rename the file", file)
    path = home() / "boards" / f"{name}.yaml"
    if (other := _files().get(name, path)) != path:
        raise InputError(f"{name!r} already means {other}, so rename the file", file)
    check_size(content, MAX_BYTES, file)
    board = draw_board(name, read_description(parse_document(decode(content, file), file)))
    _store(path, content)
    return BoardEntry(name, board.title, False, described=True)


def _is_description(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def _described_name(file: str) -> str | None:
    match = _DESCRIPTION_NAME.fullmatch(file)
    return "-".join(match[1].lower().split()) if match else None


def _own_entry(name: str, path: Path) -> BoardEntry:
    try:
        title = read_description(read_document(path)).title
    except InputError as error:
        title = f"Cannot be read: {error.cause}"
    return BoardEntry(name, title, False, described=True)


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
            elif (name := _described_name(entry.name)) and entry.is_file():
                found.setdefault(name, Path(entry.path))
    return found


@lru_cache(maxsize=16)
def _read(path: Path, name: str, version: tuple[int, ...]) -> Board:
    """`version` is only part of the cache's key, so that a replaced file is read again."""
    if _is_description(path):
        return draw_board(name, read_description(read_document(path)))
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
    """A built-in description has its title on its first line, and parsing the rest would slow the listing."""
    if name == BLANK:
        return _BLANK_TITLE
    return (FOLDER / f"{name}.yaml").read_text("utf-8").partition("\n")[0].removeprefix("title: ")


@lru_cache(maxsize=16)
def _generated(name: str) -> Board:
    kind, _, seed = name.partition("-")
    return draw_board(name, read_description(parse_document(generate(kind, int(seed)), name)))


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
