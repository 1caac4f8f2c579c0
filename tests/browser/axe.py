"""Accessibility, as axe judges it."""

from pathlib import Path

from tests.conftest import missing

_SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_RUN = """within => {
    const slight = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(slight.map(rule => [rule.id, {enabled: false}]));
    rules["heading-order"] = {enabled: true};
    return axe.run(within, {resultTypes: ["violations"], rules});
}"""


def serious_faults(page, within="html"):
    """With any heading that skips a level."""
    if not _SCRIPT.is_file():
        missing("needs `npm install`, for axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT.read_text("utf-8"))  # a script tag would breach the security policy
    page.evaluate("document.querySelectorAll('dialog').forEach(d => d.getAnimations().forEach(a => a.finish()))")
    found = page.evaluate(_RUN, within)["violations"]
    grave = (each for each in found if each["impact"] in ("serious", "critical") or each["id"] == "heading-order")
    return [(each["id"], node["target"]) for each in grave for node in each["nodes"]]
