"""A draft as YAML that a person would have written, with the comments of the file that it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import Any

import yaml

from sangar.core.errors import InputError
from sangar.core.yamlfiles import MAX_BYTES, MAX_CHARACTERS, MAX_DEPTH, MAX_VALUES, Document, parse_document, word
from sangar.tactical.scenario_forms import ScenarioForm

_WIDTH = 116
_LONGEST_FLOW = 84
_ORDER = {word(key): place for place, key in enumerate(ScenarioForm.model_fields)}
_TEXT, _LIST, _MAPPING = (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))
_PARAGRAPHS = re.compile(r"\n(?=(?:sides|victory|rules|guide|counters):)")


class _Dumper(yaml.BaseDumper):
    """It knows only text, as the reader does, so `yes` and `5` need no quotes."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def rewritten(old: Document | None, data: Any) -> str:
    """The text of `old` itself if nothing has changed."""
    if old and old.data == data:
        return old.text
    text = written(data)
    return _commented(text, old) if old and "#" in old.text and isinstance(old.data, dict) else text


def written(data: Any) -> str:
    """A key that has been left blank is left out."""
    if not isinstance(data, dict):
        raise InputError("a scenario holds keys and values, such as 'title:'")
    if len(str(data)) > MAX_CHARACTERS:  # writing it out would take seconds, only for the reader to refuse it
        raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes")
    ordered = dict(sorted(data.items(), key=lambda item: _ORDER.get(word(item[0]), len(_ORDER))))
    text = yaml.serialize(_node(ordered, (), count()), Dumper=_Dumper, width=_WIDTH, allow_unicode=True)
    return _PARAGRAPHS.sub("\n\n", text)


def _node(value: Any, path: tuple[object, ...], counter: Iterator[int]) -> yaml.Node:
    if len(path) > MAX_DEPTH or next(counter) > MAX_VALUES:
        raise InputError(f"a scenario is at most {MAX_DEPTH} levels deep, and holds at most {MAX_VALUES:,} values")
    if isinstance(value, dict):
        kept = _filled(value)
        pairs = [(_scalar(key), _node(each, (*path, key), counter)) for key, each in kept.items()]
        return yaml.MappingNode(_MAPPING, pairs, flow_style=_fits_a_line(kept, path))
    if isinstance(value, list):
        items = [_node(each, (*path, index), counter) for index, each in enumerate(value)]
        names = all(isinstance(each, str) and len(each) < 20 for each in value)
        return yaml.SequenceNode(_LIST, items, flow_style=names or _fits_a_line(value, path))
    return yaml.ScalarNode(_TEXT, "null") if value is None else _scalar(str(value))


def _filled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in mapping.items() if each not in ("", [])}


def as_written(value: Any, depth: int = 0) -> Any:
    """A part of a draft without its blank keys, as the reader will get it."""
    if depth > MAX_DEPTH:
        return None
    if isinstance(value, dict):
        return {key: as_written(each, depth + 1) for key, each in _filled(value).items()}
    return [as_written(each, depth + 1) for each in value] if isinstance(value, list) else value


def _fits_a_line(value: Any, path: tuple[object, ...]) -> bool:
    """The sections, the sides and their forces are always spread out."""
    depth = 5 if path[:1] == ("sides",) and "forces" in path else 3 if path[:1] == ("sides",) else 2
    return len(path) >= depth and len(str(value).replace("'", "")) <= _LONGEST_FLOW


def _scalar(text: str) -> yaml.Node:
    if re.search(r"[\x85\u2028\u2029]", text) or text.lower() in ("", "~", "null"):
        return yaml.ScalarNode(_TEXT, text, style='"')
    return yaml.ScalarNode(_TEXT, text, style=">" if len(text) > _LONGEST_FLOW or "\n" in text else None)


def _commented(text: str, old: Document) -> str:
    """Each comment stands above the value that it went with, or above whatever has taken that value's place."""
    before, lines = parse_document(written(old.data), old.file), text.split("\n")
    starts = sorted(set(parse_document(text, old.file).lines.values()))
    changes = SequenceMatcher(None, before.text.split("\n"), lines).get_opcodes()
    owners = sorted({line: path for path, line in reversed(old.lines.items())}.items())
    above: dict[int, list[str]] = {}
    for line, comment in _comments(old.text.expandtabs(4)):
        index = bisect_right(owners, line - 1, key=lambda owner: owner[0])
        was = before.line(*owners[index][1]) - 1 if index < len(owners) else len(before.text)
        now = next((min(j + was - i, max(j, end - 1)) for _, i, last, j, end in changes if i <= was < last), None)
        place = len(lines) - 1 if now is None else starts[max(0, bisect_right(starts, now + 1) - 1)] - 1
        above.setdefault(0 if index == 0 else place, []).append(comment)
    return "\n".join(
        each
        for number, line in enumerate(lines)
        for each in (*(" " * (len(line) - len(line.lstrip())) + comment for comment in above.get(number, ())), line)
    )


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """With their lines. A # inside a value is no comment."""
    text = re.sub(r"(?m)^```\w* *$", "", text)
    bare = list(text)
    for token in yaml.scan(text, Loader=yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark.index, token.end_mark.index
            start = start + len(text[start:end].partition("\n")[0]) if token.style in (">", "|") else start
            bare[start:end] = ["\n" if each == "\n" else " " for each in text[start:end]]
    for number, line in enumerate("".join(bare).split("\n"), 1):
        if "#" in line:
            yield number, line[line.index("#") :].rstrip()
