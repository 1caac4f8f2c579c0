"""Scenarios and comparisons for the tests of simulations."""

import re

from sangar.tactical.shipped import shipped_scenarios

FIRST_STEPS = re.sub(r".*(balance:|unit: 4-6-7).*\n", "", shipped_scenarios()["first-steps"].document.text)
"""As its lesson has it, with no balance to choose."""
WITH_BALANCES = FIRST_STEPS.replace(
    "    elr: 4\n", "    elr: 4\n    balance: {victory: {side: american, losses_at_most: 50}}\n"
).replace("    elr: 2\n", "    elr: 2\n    balance: {add: MMG}\n")
"""The American balance gives him every game."""


def figures(summary):
    """What a seed alone decides."""
    return {key: value for key, value in summary.items() if key not in ("cpu_seconds", "resumed", "run")}
