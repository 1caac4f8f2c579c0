import json

import pytest
from django.test import RequestFactory

from sangar.core.yamlfiles import parse_document
from sangar.tactical.catalog import NATIONALITIES
from sangar.tactical.fortifications.works_file import entry_for
from sangar.tactical.roster import Roster
from sangar.tactical.shipped import shipped_scenarios
from sangar.web.workshop.opening import open_draft
from sangar.web.workshop.pieces import offered
from sangar.web.workshop.writing import rewritten, written

pytestmark = pytest.mark.django_db

TEXT = """\
# A first try
title: "Hill #112"
map: blank[A-K]
turns: 3
sides:
  german:
    forces:
      # The garrison
      - {units: [4-6-7, 8-1], set_up: {rows: A-B}}
      - units: [2-4-7]  # late
        enter: {edge: west}
  russian:
    forces: {units: 2 x 4-4-7 with LMG, enter: {edge: east}}
victory: {side: russian, clear: C4}
# The end
"""


@pytest.fixture
def ask(client):
    return lambda route, **body: client.post(f"/api/workshop/{route}", body, content_type="application/json")


def places(answer):
    return [("/".join(map(str, each["path"])), each["line"]) for each in answer.json()["problems"]]


def test_a_sound_file_comes_back_untouched_with_its_areas_and_counters(ask):
    lines = [
        {"line": line, "army": "german", "enemy": "russian"} for line in ("captured LMG", {"unit": "467", "at": "c4"})
    ]
    answer = ask("check", source=TEXT, areas=[{"hexes": ["C4", "C5"], "rows": ""}, {"rows": "?"}], lines=lines).json()
    assert (answer["text"], answer["problems"]) == (TEXT, [])
    assert [len(area) for area in answer["areas"]] == [2, 0]
    assert answer["lines"][0]["looks"]["weapon"]["name"] == "LMG" and answer["lines"][1]["at"] == answer["areas"][0][:1]
    assert ask("check", source=TEXT, picture=answer["map"]["picture"]).json()["map"] is None


def test_every_force_s_mistake_is_found_at_its_place_even_on_a_shared_line(ask):
    text = TEXT.replace("8-1", "9-9").replace("edge: east", "rows: Z").replace('title: "Hill #112"', "")
    assert places(ask("check", source=text)) == [
        ("title", 3),
        ("sides/german/forces/0/units/1", 9),
        ("sides/russian/forces/enter", 13),
    ]


def test_an_incomplete_draft_still_has_its_map_and_the_changes_that_are_right(ask, client, monkeypatch):
    monkeypatch.setattr("sangar.web.boards.pictures.webp", lambda map, width: repr(map.spec.terrain).encode())
    answer = ask("check", source="map: blank[A-K]\nterrain: {C3: woods, C4: cheese}")
    assert [path for path, _ in places(answer)] == ["title", "turns", "sides"]
    map = answer.json()["map"]
    assert "woods" in next(each["terrain"] for each in map["hexes"] if each["name"] == "C3")
    assert client.get(map["picture"]).content == b"(('C3', ('woods',)),)"
    assert client.get(map["picture"] + "x").status_code == 404


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("- a", "keys and values"), ("a: [b\nc: d", "not closed")])
def test_text_that_is_no_scenario_is_a_problem_and_not_a_failure(ask, text, cause):
    answer = ask("check", source=text).json()
    assert answer["document"] is None and cause in answer["problems"][0]["message"]


def test_a_document_nested_past_the_limit_is_refused(ask):
    answer = ask("check", document={"title": json.loads("[" * 22 + '"x"' + "]" * 22)}).json()
    assert "20 levels deep" in answer["problems"][0]["message"]


@pytest.mark.parametrize("id", shipped_scenarios())
def test_a_shipped_scenario_is_written_back_with_the_same_meaning(id):
    document = shipped_scenarios()[id].document
    assert parse_document(rewritten(document, document.data | {"id": "x"}), "").data == document.data | {"id": "x"}


@pytest.mark.parametrize(
    "text", ["null", "~", "a: b", "#1", "- x", " padded ", "tab\there", "two\nlines", "é ½", "[", "no"]
)
def test_any_text_survives_being_written(text):
    data = {"title": text, "terrain": {text: [text]}, "briefing": text * 40}
    assert parse_document(written(data), "").data == data


def test_comments_stay_with_their_values_when_others_come_before_them():
    old = parse_document(TEXT, "")
    data = parse_document(TEXT.replace("    forces:\n", "    forces:\n      - {units: hero}\n", 1), "").data
    lines = [line.strip() for line in rewritten(old, data).splitlines()]
    assert (lines[0], lines[1], lines[-1]) == ("# A first try", "title: 'Hill #112'", "# The end")
    assert lines[lines.index("# The garrison") + 1] == "- units: [4-6-7, 8-1]"
    assert lines[lines.index("# late") + 1] == "- units: [2-4-7]"


@pytest.mark.parametrize("army", NATIONALITIES)
def test_the_reader_knows_every_name_in_the_catalog(army):
    roster = Roster((1945, 4))
    assert all(entry_for(each["name"]) or roster.item(army, army, each["name"]) for each in offered(army))


def test_a_line_has_a_long_form(ask):
    long = {"unit": "SPW 251/1", "count": "2", "carrying": [{"unit": "4-6-7", "with": ["LMG"]}]}
    assert ask("long-form", line="2 x SPW 251/1 carrying 467 with LMG").json() == long


def test_the_card_says_where_each_force_starts(ask):
    german, russian = ask("card", text=TEXT).json()["sides"]
    assert german["forces"][0]["where"] == "Set up: the hexes in rows A-B"
    assert [(line["count"], line["text"]) for line in russian["forces"][0]["lines"]] == [(2, "4-4-7 with LMG")]


def test_a_large_painted_area_is_printed_as_runs_of_hexes(ask):
    names = [f"{row}{number}" for row in "ABC" for number in range(1, 11) if (row, number) != ("B", 9)]
    german, _ = ask("card", text=TEXT.replace("{rows: A-B}", f"[{', '.join(names)}]")).json()["sides"]
    assert german["forces"][0]["where"] == "Set up: A1-A10, B1-B8, B10, C1-C10"


def test_a_draft_and_its_notices_reach_the_page_as_text(client):
    page = open_draft(RequestFactory().get("/"), "title: </script>", ["<b>3 counters</b>"]).text
    assert "title: \\u003C/script\\u003E" in page and "<b>3" not in page
    assert "map: " in client.get("/workshop/shipped/platoon-action").text
    assert "/workshop/" in client.get("/").text
