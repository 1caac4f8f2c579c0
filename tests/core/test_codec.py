from dataclasses import dataclass

import pytest

from sangar.core.codec import Family, dump, dump_tagged, load
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, Location
from sangar.core.procedure import Choose, Command


@dataclass(frozen=True)
class March(Command):
    tag = "march"
    to: Location
    units: tuple[str, ...] = ()


ORDERS = Family("command", [March, Choose])


def test_a_command_comes_back_as_its_own_kind_with_its_own_types():
    command = ORDERS.load(dump_tagged(March(Location(Hex(2, 3), 1), ("A",))))
    assert command == March(Location(Hex(2, 3), 1), ("A",))
    assert (command.to.hex.column, command.to.level) == (2, 1)


def test_fields_at_their_default_are_left_out():
    assert dump(March(Location(Hex(2, 3)))) == {"to": [[2, 3], 0]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "needs a type"),
        ({"type": 7}, "needs a type"),
        ({"type": "marsh"}, "did you mean 'march'"),
        ({"type": "march"}, "March.to: Field required"),
        ({"type": "march", "to": [[2, "x"], 0]}, "March.to"),
        ({"type": "choose", "option": 1.5}, "Choose.option"),
    ],
)
def test_bad_data_is_an_input_error_that_names_the_field(data, cause):
    with pytest.raises(InputError, match=cause):
        ORDERS.load(data)


def test_plain_values_are_checked_too():
    assert load(str, "seed") == "seed"
    with pytest.raises(InputError):
        load(str, None)


def test_two_kinds_cannot_share_a_tag():
    class Parade(March):
        pass

    with pytest.raises(ValueError, match="tagged 'march'"):
        Family("command", [March, Parade])
