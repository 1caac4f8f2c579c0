import json
import sys

import pytest

from sangar.cli.main import main


@pytest.fixture
def odds(monkeypatch, capsys):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["sangar", "odds", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def rolls(out):
    return {name: round(chance * 36, 9) for name, chance in json.loads(out)["results"].items()}


def test_each_result_has_its_share_of_the_36_rolls(odds):
    _, out, _ = odds("4 --drm 0 --json")
    assert rolls(out) == {"K/2": 1, "2MC": 2, "1MC": 3 + 4, "NMC": 5, "PTC": 6, "NE": 15}


def test_nobody_cowers_unless_asked(odds):
    assert "K/2" in rolls(odds("4 --json")[1])
    assert "K/2" not in rolls(odds("4 --cower --json")[1])


@pytest.mark.parametrize("firepower", ["7.5", "7½", "7,5"])
def test_fractions_fall_to_the_column_below(odds, firepower):
    answer = json.loads(odds(f"{firepower} --drm -2 --json")[1])
    assert (answer["firepower"], answer["column"], answer["drm"]) == (7.5, 6, -2)
    assert answer["results"] == json.loads(odds("6 --drm=-2 --json")[1])["results"]


def test_a_hopeless_shot_lists_only_no_effect(odds):
    answer = json.loads(odds("1 --drm +9 --morale 7 --json")[1])
    assert answer["results"] == {"NE": 1}
    assert answer["squad"] == {"eliminated": 0, "broken": 0, "pinned": 0, "unharmed": 1}


def test_better_morale_breaks_less(odds):
    green, elite = (json.loads(odds(f"8 --morale {morale} --json")[1])["squad"] for morale in (6, 8))
    assert green["broken"] > elite["broken"]
    assert sum(green.values()) == pytest.approx(1)


def test_people_get_a_table_with_bars(odds):
    _, out, _ = odds("4 --morale 7")
    assert "  PTC  16.7% ######\n" in out
    assert "A lone squad of morale 7" in out


@pytest.mark.parametrize("arguments", ["0.5", "0", "-4", "nan", "inf", "lots", "8 --drm x", "8 --morale 11"])
def test_nonsense_exits_2(odds, arguments):
    status, out, err = odds(f"{arguments} --json")
    assert (status, out) == (2, "")
    assert err
