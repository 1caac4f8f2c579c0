"""A small run of benchmarks/pauses.py."""

from collections import Counter

from tests.properties.pauses import telling_pauses


def search(tried):
    return telling_pauses("frozen", 1, "brawler", {}, 2, tried)


def test_online_a_side_is_asked_or_passed_over_whatever_it_hides():
    assert list(search(tried := Counter())) == []
    assert {"movement/movement", "movement/moving", "movement/fire-window"} <= set(tried)


def test_the_search_finds_a_pass_that_is_made_for_dummies(monkeypatch):
    monkeypatch.setattr("sangar.players.match.pass_would_tell", lambda *_: False)
    assert next(search(Counter()))
