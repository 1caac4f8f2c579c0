"""The scenario format as JSON Schema, made from its forms, with the words of `data/scenario-keys.csv`."""

from typing import Any

from sangar.core.codec import Data
from sangar.core.yamlfiles import Form
from sangar.tactical.catalog import NATIONALITIES
from sangar.tactical.charts import chart
from sangar.tactical.rule_forms import RulesForm
from sangar.tactical.rulebook import Rulebook
from sangar.tactical.scenario_forms import ScenarioForm
from sangar.tactical.sided_module import SidedModule

_BARE = {
    "AreaForm": "hexes",
    "UnitsForm": "unit",
    "BalanceForm": "text",
    "TextRuleForm": "text",
    "BatteryForm": "calibre",
    "AirSupportForm": "aircraft",
    "ArmorForm": "at_least",
    "PointsForm": "at_least",
    "SourceForm": "casualties",
}
"""The forms that may be written as a bare word, and the key that the word then stands for."""
_SCALAR = {"type": ["string", "number", "boolean"]}
_YES_OR_NO = {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no"]}]}
_WORDED = ("turns", "hidden", "calibre", "bombs")
"""Numbers that may be words, such as `6½`, `all` and `80mm`."""
_BOUNDS = {"minimum": "minimum", "maximum": "maximum", "ge": "minimum", "le": "maximum"}
"""Pydantic keeps its own names for those that follow a validator."""
_NOTES = ("title", "description", "examples")


def form_schema(whole: type[Form] = ScenarioForm) -> Data:
    """The forms as they are once read, each key with a label and a hint. The workshop draws its fields from it."""
    schema = whole.model_json_schema()
    words = {row["key"]: row for row in chart("scenario-keys")}
    for name, form in {whole.__name__: schema, **schema["$defs"]}.items():
        form.pop("description", None)
        form |= {"bare": _BARE[name]} if name in _BARE else {}
        for key, field in form.get("properties", {}).items():
            row = words.get(f"{name.removesuffix('Form')}.{key}") or words.get(key, {})
            field["title"] = row.get("label") or key.replace("_", " ").capitalize()
            field |= {"description": row["hint"]} if row.get("hint") else {}
            field |= {"examples": row["examples"].split("|")} if row.get("examples") else {}
    return schema


def special_rules(rulebook: Rulebook) -> dict[str, Data]:
    """Each rule that a scenario may name, with values to offer for it, and the schema of its fields if it has any."""
    words = {row["key"]: row for row in chart("scenario-keys")}
    rows = {kind.name: words.get(f"rules.{kind.name}", {}) for kind in rulebook.modules if not kind.standing}
    fields = form_schema(RulesForm)["properties"]
    sided = [kind.name for kind in rulebook.modules if issubclass(kind, SidedModule)]
    return {
        name: {
            "title": row.get("label") or name.replace("-", " ").capitalize(),
            "description": row.get("hint", ""),
            "examples": (row.get("examples") or "yes").split("|"),
            "field": fields.get(name.replace("-", "_")),
            "sided": name in sided,
        }
        for name, row in sorted(rows.items())
    }


def json_schema(rulebook: Rulebook) -> Data:
    """The forms as people write them, for text editors. The reader forgives more, and checks much more."""
    strict = form_schema()
    schema = _loose({key: value for key, value in strict.items() if key != "$defs"})
    sides = schema["properties"]["sides"]
    sides["properties"] = dict.fromkeys(NATIONALITIES, sides["additionalProperties"])
    sides["minProperties"] = sides["maxProperties"] = 2
    rules = {name: {key: rule[key] for key in _NOTES[:2]} for name, rule in special_rules(rulebook).items()}
    schema["properties"]["rules"] |= {"properties": rules, "items": {"enum": list(rules)}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **schema,
        "title": "A Sangar scenario",
        "definitions": {name: _loose(form) for name, form in strict["$defs"].items()},
    }


def _loose(schema: Any, key: str = "") -> Data:
    notes = {name: schema[name] for name in _NOTES if name in schema} if isinstance(schema, dict) else {}
    return _written(schema, key) | notes if isinstance(schema, dict) else {}


def _written(schema: Data, key: str) -> Data:
    """YAML makes a number of `4` and of `2E1`, and a list of one needs no brackets."""
    kind = schema.get("type")
    if "$ref" in schema:
        return {"allOf": [{"$ref": schema["$ref"].replace("$defs", "definitions")}]}
    if "anyOf" in schema:
        return {"anyOf": [_loose(each, key) for each in schema["anyOf"]]}
    if "enum" in schema or "const" in schema:
        words = schema.get("enum") or [schema["const"]]
        return {"anyOf": [{"enum": words}, _SCALAR]}  # offered, not demanded: any letter case will do
    if kind == "object":
        return _mapping(schema, key)
    if kind == "array" and "items" in schema:
        item = _loose(schema["items"], key)
        return {"anyOf": [{"type": "array", "items": item}, item, {"type": "null"}]}
    if kind in ("integer", "number"):
        number = {"type": kind} | {standard: schema[name] for name, standard in _BOUNDS.items() if name in schema}
        return {"anyOf": [number, {"type": ["string", "boolean"]}]} if key in _WORDED else number
    return _YES_OR_NO if kind == "boolean" else {"type": "null"} if kind == "null" else _SCALAR if kind else {}


def _mapping(schema: Data, key: str) -> Data:
    if "properties" not in schema:
        values = {} if key == "counters" else _loose(schema.get("additionalProperties"))  # theirs may be lists
        return {"type": ["object", "array", "string"] if key == "rules" else "object", "additionalProperties": values}
    fields = {name: _loose(field, name) for name, field in schema["properties"].items()}
    form = {"type": "object", "properties": fields, "required": schema.get("required", [])}
    form["additionalProperties"] = False
    return {"anyOf": [form, _SCALAR]} if "bare" in schema else form
