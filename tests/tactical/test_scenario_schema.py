import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from sangar import registry
from sangar.cli.main import app
from sangar.tactical.charts import chart
from sangar.tactical.rule_forms import RulesForm
from sangar.tactical.scenario_schema import form_schema
from sangar.tactical.shipped import shipped_scenarios

DOCS = Path(__file__).parents[2] / "docs"
TYPES = {"object": dict, "array": list, "string": str, "boolean": bool, "null": type(None), "integer": int}
KEYWORDS = {"$ref", "allOf", "anyOf", "enum", "type", "items", "properties", "additionalProperties", "required"}
KEYWORDS |= {"minimum", "maximum", "minProperties", "maxProperties"}
NOTES = {"$schema", "definitions", "title", "description", "examples"}


@cache
def schema():
    return json.loads(CliRunner().invoke(app, ["scenarios", "--schema"]).stdout)


def fits(value, part):
    """JSON Schema, as far as ours uses it."""
    if isinstance(part, bool):
        return part
    assert set(part) <= KEYWORDS | NOTES
    kinds = [part["type"]] if isinstance(part.get("type"), str) else part.get("type", [])
    size = len(value) if isinstance(value, dict) else value if type(value) in (int, float) else None
    least, most = ("minProperties", "maxProperties") if isinstance(value, dict) else ("minimum", "maximum")
    checks = [
        "$ref" not in part or fits(value, schema()["definitions"][part["$ref"].split("/")[-1]]),
        all(fits(value, each) for each in part.get("allOf", ())),
        any(fits(value, each) for each in part.get("anyOf", [True])),
        value in part.get("enum", [value]),
        not kinds or any(type(value) in ((int, float) if kind == "number" else (TYPES[kind],)) for kind in kinds),
        size is None or part.get(least, size) <= size <= part.get(most, size),
    ]
    if isinstance(value, list):
        checks += [fits(each, part.get("items", True)) for each in value]
    if isinstance(value, dict):
        fields, others = part.get("properties", {}), part.get("additionalProperties", True)
        checks += [fits(each, fields.get(key, others)) for key, each in value.items()]
        checks += [key in value for key in part.get("required", ())]
    return all(checks)


@pytest.mark.parametrize("id", shipped_scenarios())
def test_the_schema_accepts_a_shipped_scenario_as_a_text_editor_reads_it(id):
    assert fits(yaml.safe_load(shipped_scenarios()[id].document.text), schema())


@cache
def example():
    return yaml.safe_load(re.search(r"```yaml\n(.*?)```", (DOCS / "scenarios.md").read_text("utf-8"), re.DOTALL)[1])


@pytest.mark.parametrize("page", ["scenarios", "victory"])
def test_it_accepts_the_examples_of_the_manual(page):
    for block in re.findall(r"```yaml\n(.*?)```", (DOCS / f"{page}.md").read_text("utf-8"), re.DOTALL):
        part = yaml.safe_load(block)
        assert fits(example() | ({"sides": example()["sides"] | part} if "german" in part else part), schema()), block


@pytest.mark.parametrize(
    "slip",
    [
        {"titel": "x"},
        {"turns": 90},
        {"sides": {"german": {}}},
        {"sides": {"german": {"elr": 9}, "russian": {}}},
        {"sides": {"german": {"forces": [{"setup": "C4"}]}, "russian": {}}},
        {"victory": {"clear": "C4"}},
    ],
)
def test_it_underlines_a_slip(slip):
    assert not fits(example() | slip, schema())


def test_every_label_belongs_to_a_key_of_the_format():
    forms = {"ScenarioForm": form_schema(), **form_schema()["$defs"], **form_schema(RulesForm)["$defs"]}
    keys = [(name.removesuffix("Form"), key) for name, form in forms.items() for key in form.get("properties", ())]
    known = {key for _, key in keys} | {f"{name}.{key}" for name, key in keys}
    assert not [row["key"] for row in chart("scenario-keys") if row["key"] not in known and "rules." not in row["key"]]


def test_every_word_that_the_workshop_offers_for_a_rule_is_read():
    schema, modules = form_schema(RulesForm), {kind.name: kind for kind in registry.RULEBOOK.modules}
    assert {key.replace("_", "-") for key in schema["properties"]} <= set(modules)
    assert all(form == form_schema()["$defs"].get(name, form) for name, form in schema["$defs"].items())
    for wind in schema["properties"]["wind"]["enum"]:
        modules["wind"].configure(wind)
    for key, field in schema["$defs"]["DesertForm"]["properties"].items():
        assert all(modules["desert"].configure({key: word}) for word in field.get("enum", ["yes", "no"]))
