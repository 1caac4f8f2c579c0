import json
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from sangar.core.patches import difference, patched

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner),
    max_leaves=8,
)
snapshots = st.dictionaries(keys, values)


@given(snapshots, snapshots)
def test_a_stored_patch_turns_the_old_snapshot_into_the_new_and_spoils_neither(old, new):
    before = deepcopy((old, new))
    assert patched(old, json.loads(json.dumps(difference(old, new)))) == new
    assert (old, new) == before


def test_a_patch_holds_only_what_changed():
    old = {"turn": 1, "units": {"A": {"at": 1, "cx": True}, "B": {"at": 2}}}
    new = {"turn": 1, "units": {"A": {"at": None}, "B": {"at": 2}}}
    assert difference(old, old) == {}
    assert difference(old, new) == {"units": [None, {"A": [None, {"cx": [], "at": [None]}]}]}
