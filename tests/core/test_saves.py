import gzip
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

from sangar import registry
from sangar.core import saves
from sangar.core.errors import InputError
from sangar.core.record import Record
from sangar.core.saves import Save, pack, read_save, unpack, write_save
from sangar.tactical.infantry.movement import FireWindow
from tests.properties.games import CROWDED, decide, moments, new_game, scenario

NONSENSE = [
    None,
    True,
    -1,
    0,
    1,
    7,
    10**30,
    0.5,
    "",
    "x",
    "german",
    "rally",
    "combat",
    [],
    {},
    [[]],
    [[90, 90], 0],
    ["x"],
]


@cache
def saved(id="crowded"):
    """In a fire window, with a shot waiting for its dice."""
    record, chance = Record.begin(new_game(id, 1, typed_dice=tuple(scenario(id).sides))), Random(1)
    game = record.game
    while not (game.question and game.state.step(FireWindow)):
        record.apply(game.deciding, decide(game, chance, "brawler"))
    return write_save(Save(record.head, record.entries, {"chairs": {}}))


def opened(content):
    save = read_save(content, "game.sangar")
    return Record.resume(registry.game_from_setting, save.head, save.entries)


def test_a_save_reads_back_as_it_was_written_even_after_being_unzipped():
    assert write_save(read_save(saved(), "game")) == saved()
    assert read_save(gzip.decompress(saved()), "game") == read_save(saved(), "game")


@pytest.mark.parametrize("version", range(1, saves.VERSION + 1))
def test_a_real_save_in_each_format_still_opens_and_plays_to_its_end(version):
    record = opened((Path(__file__).parents[1] / f"format-{version}" / "infantry.sangar").read_bytes())
    assert record.state_at(len(record.entries) - 1) == record.head.rest
    assert list(moments(record.game, 1))
    assert record.game.state.result


def stamped(**data):
    return json.dumps({"format": "sangar-game", "version": 1, **data}).encode()


DAMAGE = {
    "empty": (lambda: b"", "not a saved game"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not a saved game"),
    "other JSON": (lambda: b'{"format": "vsav"}', "not a saved game"),
    "a list": (lambda: b"[1]", "not a saved game"),
    "nested": (lambda: b"[" * 100_000, "not a saved game"),
    "not a number": (lambda: stamped(head=float("nan")), "not a saved game"),
    "cut short": (lambda: saved()[:-40], "cut short"),
    "garbled": (lambda: saved()[:200] + bytes(50) + saved()[250:], "damaged|cut short"),
    "newer": (lambda: stamped(version=2), "format 2.*upgrade"),
    "no version": (lambda: stamped(version="x" * 999), "no format version"),
    "no game": (lambda: stamped(), "damaged.*head"),
    "too large": (lambda: b"\x1f\x8b" + bytes(saves.MAX_BYTES), "larger than the limit"),
    "a bomb": (lambda: gzip.compress(bytes(saves.MAX_EXPANDED_BYTES + 9), 1), "expands past"),
    "too many values": (lambda: gzip.compress(b"[" + b"{}," * saves.MAX_VALUES + b"0]", 1), "more than 2,000,000"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_file_that_is_no_good_save_is_an_input_error_that_says_why(kind):
    content, cause = DAMAGE[kind]
    with pytest.raises(InputError, match=f"game.sangar: .*({cause})"):
        opened(content())


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("setting.game", "chess", "kind 'chess'"),
        ("setting.scenario", "title: x", "the game's scenario, line 1"),
        ("revisions", {}, "incomplete"),
        ("rest.attacker", "french", "sides"),
        ("rest.phase", "rally", "no part of the Rally Phase"),
        ("rest.steps", [], "waits for somebody"),
        ("rest.steps", [{"type": "close-combats", "side": "german"}], "waits for nobody"),
        ("rest.control", [], "Control"),
        ("rest.map.layout", "farmland", "its map"),
        ("rest.units.german-A.location", [[99, 99], 0], "Location"),
        ("rest.units.german-A.type", "german/9-9-9", "no counter"),
    ],
)
def test_a_save_edited_to_nonsense_says_what_is_wrong(path, value, cause):
    data = unpack(saved(), "game")
    *parents, key = path.split(".")
    holder = data["head"]
    for parent in parents:
        holder = holder[parent]
    holder[key] = value
    with pytest.raises(InputError, match=cause):
        opened(pack(data))


def slots(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from slots(value)


def survives_an_edit(id, seed):
    chance, data = Random(seed), unpack(saved(id), "game")
    head, data["entries"] = data["head"], data["entries"][:3]
    parts = [head, head["flight"], head["rest"]["steps"], head["rest"]["sides"], data["entries"][1:]]
    parts += [head["rest"]["units"], *[head["rest"]["slices"]] * 3]
    holder, key = chance.choice(list(slots(chance.choice(parts))))
    holder[key] = chance.choice(NONSENSE)
    if chance.random() < 0.15:
        del holder[key]
    try:
        record = opened(pack(data))
    except InputError:
        return False
    with suppress(InputError):
        record.state_at(len(record.entries) - 1)
    for _ in zip(range(15), moments(record.game, seed), strict=False):
        record.game.view(record.game.deciding)
    return True


@pytest.mark.parametrize("id", CROWDED)
def test_a_save_with_any_one_value_changed_is_either_refused_or_playable(id):
    assert {survives_an_edit(id, seed) for seed in range(40)} == {True, False}
