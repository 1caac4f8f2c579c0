"""What counters say, and that nothing on them hides it."""

import pytest
from playwright.sync_api import expect

DRAW = """async (unit) => {
  const { counterIcon, drawCounter } = await import("/static/sangar/counters.js");
  document.querySelector("main").replaceChildren(counterIcon(drawCounter(unit), 176));
}"""
SQUAD = {"kind": "squad", "colour": "#c99a52", "strength": "4-4-7", "letter": "B", "quality": "1", "morale": 7}
MARKERS = ["prep-fire", "advancing-fire", "first-fire", "final-fire", "pinned", "cx", "dm", "disrupted", "wounded"]


@pytest.fixture
def draw(page, lasting_server):
    page.goto(f"{lasting_server.url}/no-game")
    page.add_style_tag(url="/static/sangar/counters.css")

    def drawn(**changes):
        page.evaluate(DRAW, SQUAD | changes)
        return page.locator(".counter")

    return drawn


@pytest.mark.parametrize(
    ("changes", "text", "figures"),
    [
        ({}, "B14-4-7", 3),
        ({"kind": "half-squad", "strength": "2-3-7"}, "B12-3-7", 2),
        ({"kind": "leader", "strength": "10-2", "quality": "", "morale": 9}, "B9-2", 1),
        ({"broken": True, "morale": 6}, "BBROKEN4-4-76", 1),
        ({"concealed": True, "level": 2}, "B14-4-7?L2", 3),
        ({"kind": "unknown"}, "?", 0),
        ({"letter": "<b>"}, "<b>14-4-7", 3),
    ],
)
def test_face(draw, changes, text, figures):
    counter = draw(**changes)
    expect(counter).to_have_text(text)
    expect(counter.locator(".counter-figures path")).to_have_count(figures)


def test_tags_differ_in_words_and_stay_off_the_face(draw):
    counter = draw(markers=[*MARKERS, "melee", "moved"], weapons=[{"name": "LMG", "malfunctioned": True}])
    tags = counter.locator(".counter-tag")
    assert len(set(tags.all_text_contents())) == 13
    card = counter.locator(".counter-card").bounding_box()
    for tag in tags.locator("rect").all():
        box = tag.bounding_box()
        assert box["y"] + box["height"] < card["y"] + 12 or box["y"] > card["y"] + card["height"] - 12
