"""Dataclasses to and from JSON data."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from sangar.core.errors import InputError, unknown

Data = dict[str, Any]
T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _validator(kind: type) -> SchemaValidator:
    """It stops at a collection's first wrong item. A small file can hold millions, and each error takes a kilobyte."""
    return SchemaValidator(_failing_fast(_adapter(kind).core_schema))


def _failing_fast(schema: Any) -> Any:
    if type(schema) is list:
        return list(map(_failing_fast, schema))
    if type(schema) is not dict:
        return schema
    copy = {key: _failing_fast(value) for key, value in schema.items()}
    return copy | {"fail_fast": True} if copy.keys() & {"items_schema", "values_schema"} else copy


def dump(value: object, exclude: set[str] | None = None) -> Data:
    """Fields at their default are left out, so a default may never change once it is released."""
    kind: type = type(value)
    data: Data = _adapter(kind).dump_python(value, mode="json", exclude=exclude, exclude_defaults=True)
    return data


def load(kind: type[T], data: object) -> T:
    key: type = kind
    try:
        value: T = _validator(key).validate_python(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, (kind.__name__, *problem['loc'])))}: {problem['msg']}") from None
    return value


class Tagged(Protocol):
    tag: ClassVar[str]


TaggedT = TypeVar("TaggedT", bound=Tagged)


def dump_tagged(value: Tagged) -> Data:
    return {"type": value.tag, **dump(value)}


class Family(Generic[TaggedT]):
    """Dataclasses that share a base and are told apart by `tag`. Pydantic alone would write only the base's fields."""

    def __init__(self, what: str, kinds: Iterable[type[TaggedT]]) -> None:
        self.what = what
        self.kinds: dict[str, type[TaggedT]] = {}
        for kind in kinds:
            if self.kinds.setdefault(kind.tag, kind) is not kind:
                raise ValueError(f"two kinds of {what} are tagged {kind.tag!r}")

    def load(self, data: object) -> TaggedT:
        if not isinstance(data, dict) or not isinstance(tag := data.get("type"), str):
            raise InputError(f"a {self.what} needs a type")
        if tag not in self.kinds:
            raise unknown(self.what, tag, self.kinds)
        return load(self.kinds[tag], {key: value for key, value in data.items() if key != "type"})
