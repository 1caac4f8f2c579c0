"""YAML files that people write: scalars stay text, and every error names its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from sangar.core.errors import InputError
from sangar.core.textfiles import check_size, decode, read_bytes

MAX_BYTES = 256 * 1024
MAX_DEPTH = 20
MAX_VALUES = 50_000
MAX_CHARACTERS = 4 * MAX_BYTES
"""These two are counted after aliases are expanded."""

Key = str | int
T = TypeVar("T")
FormT = TypeVar("FormT", bound=BaseModel)


def word(text: Any) -> Any:
    """A keyword in its one spelling: `Prep Fire` and `prep_fire` are `prep-fire`."""
    return re.sub(r"[\s_]+", "-", text.strip().lower()) if isinstance(text, str) else text


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Word = Annotated[T, BeforeValidator(word)]
"""A field that ignores letter case and separators."""
OneOrMore = Annotated[list[T], BeforeValidator(_listed)]
"""A list, whose brackets may be left out around a single item."""


def _field_name(key: Key) -> Key:
    return word(key).replace("-", "_") if isinstance(key, str) else key


class Form(BaseModel):
    """A part of a file. Keys ignore case and separators, an empty value is an absent one, unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {_field_name(key): value for key, value in data.items() if value is not None}


@dataclass(slots=True)
class Document:
    """A parsed file, which remembers the line of every value."""

    file: str
    text: str
    data: Any = None
    lines: dict[tuple[Key, ...], int] = field(default_factory=dict)
    characters: int = field(default=0, compare=False)
    """Of the keys and values that have been read."""

    def line(self, *path: Key) -> int:
        """The line of the value at `path`, or of the nearest value around it."""
        found: tuple[Key, ...] = ()
        for key in path:
            if (*found, _field_name(key)) in self.lines:
                found = (*found, _field_name(key))
        return self.lines.get(found, 1)

    def part(self, *path: Key) -> "Document":
        """The value at `path` as a document of its own, whose errors still name this file's lines."""
        data, wanted, path = self.data, map(_field_name, path), ()
        for key in wanted:
            if isinstance(key, int) and not isinstance(data, list):
                continue  # a list of one may have no brackets
            path += (key,)
            if isinstance(data, list) and isinstance(key, int):
                data = data[key] if key < len(data) else None
            elif isinstance(data, dict) and isinstance(key, str):
                data = next((value for name, value in data.items() if _field_name(name) == key), None)
            else:
                data = None
        lines = {inner[len(path) :]: line for inner, line in self.lines.items() if inner[: len(path)] == path}
        return Document(self.file, self.text, data, {(): self.line(*path), **lines})

    @contextmanager
    def reading(self, *path: Key) -> Iterator[None]:
        """Places an `InputError` raised inside at the value that was being read."""
        try:
            yield
        except InputError as error:
            if error.file == self.file and error.line:
                raise
            raise error.at(self.file, self.line(*path)) from None

    def validate(self, form: type[FormT]) -> FormT:
        try:
            return form.model_validate(self.data)
        except ValidationError as error:
            problems = error.errors()
            # A misspelt key also makes the right one go missing; the misspelling is the cause.
            first = next((problem for problem in problems if problem["type"] == "extra_forbidden"), problems[0])
            cause = _cause(first)
            if first["type"] == "extra_forbidden":
                keys = list(_keys_at(form, first["loc"][:-1]))
                if close := get_close_matches(str(first["loc"][-1])[:80], keys, n=1, cutoff=0.75):
                    cause += f"; did you mean {close[0]!r}?"
            raise InputError(cause, self.file, self.line(*first["loc"])) from None


def _keys_at(annotation: Any, path: tuple[Key, ...]) -> Iterator[str]:
    """The keys of the form that lies at `path` within a type."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, each in annotation.model_fields.items():
            if not path:
                yield each.alias or name
            elif path[0] == (each.alias or name):
                yield from _keys_at(each.annotation, path[1:])
    else:
        inside = path[1:] if get_origin(annotation) in (list, dict) else path
        for argument in get_args(annotation):
            yield from _keys_at(argument, inside)


def _cause(problem: ErrorDetails) -> str:
    keys = [key for key in problem["loc"] if isinstance(key, str) and "[" not in key]
    name = keys[-1] if keys else "the file"
    if problem["type"] == "extra_forbidden":
        return f"unknown key {name[:80]!r}"
    if problem["type"] == "missing":
        return f"{name!r} is missing"
    if problem["type"] in ("model_type", "dict_type"):
        return f"{name} should hold keys and values"
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    given = problem["input"]
    return f"{name}: {message}" + (f" (found {given[:80]!r})" if isinstance(given, str) else "")


def read_document(path: Path) -> Document:
    return parse_document(decode(read_bytes(path, MAX_BYTES), str(path)), str(path))


def parse_document(text: str, file: str) -> Document:
    """Every scalar is a string (`2E1` is a hex, `no` is a word), except that an empty one or `null` is None."""
    check_size(text.encode(errors="replace"), MAX_BYTES, file)
    document = Document(file, text)
    try:
        root = _Loader(_unfenced(text).expandtabs(4)).get_single_node()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"not valid YAML: {_syntax_cause(error)}{_stray_tab(text)}"
        raise InputError(cause, file, mark.line + 1 if mark else 1) from None
    except yaml.reader.ReaderError as error:
        raise InputError("holds a control character", file, text.count("\n", 0, error.position) + 1) from None
    except InputError as error:
        raise error.at(file) from None
    if root is None:
        raise InputError("the file is empty", file, 1)
    document.data = _plain(root, (), root.start_mark.line + 1, document)
    return document


def with_entry(document: Document, key: str, value: Any) -> str:
    """The text of a file of keys, with this one set. The rest stays as it was written, if that can be done."""
    rest = {name: each for name, each in document.data.items() if word(name) != key}
    text = f"{document.text.rstrip()}\n\n{yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True)}"
    try:
        if parse_document(text, document.file).data == rest | {key: value}:
            return text
    except InputError:
        pass  # it has the key already, or is laid out so that nothing can follow it
    text = yaml.safe_dump(rest | {key: value}, sort_keys=False, allow_unicode=True)
    return parse_document(text, document.file).text


def _syntax_cause(error: yaml.MarkedYAMLError) -> str:
    """In the words of someone who has never met YAML, for the commonest slips."""
    problem = error.problem or ""
    begun = error.context_mark.line + 1 if error.context_mark else 1
    if problem.startswith("mapping values are not allowed"):
        return "text with a colon in it needs quotes, or else this line is indented too far"
    if problem.startswith("expected ',' or"):
        return f"a bracket opened on line {begun} is not closed, or a comma is missing inside it"
    if problem.startswith("expected <block end>"):
        return f"this line should line up with the others of its block, which begins on line {begun}"
    if problem.startswith("could not find expected ':'"):
        return f"the key on line {begun} needs a colon and a space after it"
    if error.context == "while scanning a quoted scalar" and problem.startswith("found unexpected"):
        return f"a quote opened on line {begun} is not closed"
    return problem


def _stray_tab(text: str) -> str:
    """A tab among spaces cannot be seen in an editor."""
    if not ((tab := re.search(r"(?m)^ *\t", text)) and re.search(r"(?m)^ +\S", text)):
        return ""
    line = text.count("\n", 0, tab.start()) + 1
    return f" (line {line} is indented with a tab, and others with spaces)"


def _unfenced(text: str) -> str:
    """Without the Markdown fence around a file that was pasted from a page. Its lines stay, to keep the numbering."""
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text


class _Loader(yaml.BaseLoader):
    depth = 0

    def fetch_flow_collection_start(self, token_class: Any) -> None:
        # The scanner looks ahead through open brackets in quadratic time, so the limit must hold here too.
        self._check_depth(self.flow_level)
        super().fetch_flow_collection_start(token_class)

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        self.depth += 1
        self._check_depth(self.depth)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise InputError(f"nested more than {MAX_DEPTH} deep", line=self.line + 1)


def _plain(node: yaml.Node, path: tuple[Key, ...], line: int, document: Document) -> Any:
    document.lines[path] = line
    if len(path) > MAX_DEPTH:
        raise InputError(f"nested more than {MAX_DEPTH} deep", document.file, line)
    if len(document.lines) > MAX_VALUES:
        raise InputError(f"holds more than {MAX_VALUES:,} values", document.file, line)
    if isinstance(node, yaml.ScalarNode):
        _count(node, line, document)
        return None if not node.style and node.value.lower() in ("", "~", "null") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [
            _plain(item, (*path, index), item.start_mark.line + 1, document) for index, item in enumerate(node.value)
        ]
    mapping = {}
    for key, value in node.value:
        key_line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise InputError("a key must be plain text", document.file, key_line)
        _count(key, key_line, document)
        inner = (*path, _field_name(key.value))
        if inner in document.lines:
            raise InputError(f"{key.value[:80]!r} appears twice", document.file, key_line)
        mapping[key.value] = _plain(value, inner, key_line, document)
    return mapping


def _count(node: yaml.ScalarNode, line: int, document: Document) -> None:
    document.characters += len(node.value)
    if document.characters > MAX_CHARACTERS:
        raise InputError(f"its aliases expand past {MAX_CHARACTERS:,} characters", document.file, line)
