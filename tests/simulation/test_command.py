import json
from pathlib import Path

import pytest

from sangar.gazala.scenario_file import shipped_scenarios as gazala_scenarios
from sangar.tactical.shipped import shipped_scenarios
from tests.simulating import figures

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "boards-2-and-4.yaml"


def test_scenarios_are_listed_smallest_first(sangar):
    code, output, _ = sangar("scenarios --json")
    listed = json.loads(output)
    assert (code, {tuple(each) for each in listed}) == (0, {("id", "title", "tags")})
    sizes = [(shipped_scenarios() | gazala_scenarios())[each["id"]].counters for each in listed]
    assert sizes == sorted(sizes)
    assert "infantry" in next(each["tags"] for each in listed if each["id"] == "company-action")
    assert all(each["id"] in sangar("scenarios")[1] for each in listed)


def test_a_simulation_answers_with_the_documented_fields(summary):
    result = summary("first-steps --games 3 --seed 1 --players idle,random")
    assert list(result)[:6] == ["games", "finished", "wins", "wins_by_seat", "decisions", "cpu_seconds"]
    assert (result["games"], result["finished"], result["wins"]) == (3, 3, {"american": 0, "german": 3})
    assert result["wins_by_seat"] == [0, 3]
    assert result["decisions"] > 0 <= result["cpu_seconds"]


def test_the_result_depends_on_the_seed_and_not_on_the_number_of_jobs(summary):
    def result(options):
        return figures(summary(f"first-steps --games 4 --players random,random {options}"))

    assert result("--seed 1") == result("--seed 1 --jobs 2") != result("--seed 2")


def test_without_json_the_result_names_each_side_and_its_player(sangar):
    code, output, _ = sangar("simulate first-steps --games 2 --players Idle,idle --jobs 1")
    assert (code, output.splitlines()[0]) == (0, "First Steps: 2 of 2 games finished")
    assert "German (idle) won 2, or 100% (95% interval 34% to 100%)" in output
    assert "between computer players, not playtests by people" in output


def test_a_users_own_file_on_boards_2_and_4_plays_to_the_end(summary, vasl_boards):
    result = summary("--games 2 --players random,random", EXAMPLE)
    assert (result["finished"], list(result["wins"])) == (2, ["russian", "german"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("company-acton", "did you mean 'company-action'"),
        ("lost.yaml", "lost.yaml: cannot be read"),
        (".", "cannot be read"),
        ("bad.yaml", "bad.yaml, line 2: unknown key 'mapp'"),
        ("example.yaml", "example.yaml, line 10:"),
        ("first-steps --players random", "two names"),
        ("first-steps --players random,genius", "unknown player 'genius'"),
        ("first-steps --games 0", "games"),
        ("first-steps --jobs x", "jobs"),
        ("first-steps --jobs 2 --scheduler somewhere", "not both"),
        ("first-steps --report .", "it is a folder"),
        ("first-steps --report bad.yaml/report.html", "cannot be written"),
        ("bad.yaml --report bad.yaml", "would overwrite the scenario"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_nothing_on_standard_output(sangar, tmp_path, line, cause):
    (tmp_path / "bad.yaml").write_text("title: Bad\nmapp: village\n")
    (tmp_path / "example.yaml").write_bytes(EXAMPLE.read_bytes())
    code, output, errors = sangar(f"simulate --json --players idle,idle {line}")
    assert (code, output) == (2, "")
    assert cause in errors
