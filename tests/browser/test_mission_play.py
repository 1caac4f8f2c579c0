from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.tabletop import Tabletop
from tests.solitaire.suspected import mission_text

BOARD = {"map": "blank[A-K] / blank[A-K]", "suspects": [{"at": "blank#2.K9", "count": 2}], "within": 2}


def test_an_s_is_unmasked_a_board_is_added_and_the_score_ends_it(page, lasting_server, tmp_path):
    text = mission_text(
        {"C7": ["4-5-7"]},
        top={"map": "blank[A-K]", "turns": 1, "terrain": {"C8": "stone-building"}},
        friendly_edge="north",
        goal="take",
        ac=0,
        vpos=["C8"],
        suspects=["E7", {"at": "K1", "attitude": "advance"}],
        keep=False,
        boards=[BOARD],
        tables={"activation": {"drm": {}, "long_range": {"roll": 0, "range": 0}}},
    )
    (file := tmp_path / "mission.yaml").write_text(text)
    table = Tabletop(page, lasting_server.url)
    table.start(file=file)
    suspects = page.locator("[data-layer=units] [aria-label*='S?']")
    expect(suspects).to_have_count(2)
    expect(page.locator("[data-token=vpo]")).to_have_count(1)
    expect(page.locator("#panel")).to_contain_text("0 : 20")
    height = page.locator(".hexmap-pieces").get_attribute("viewBox")

    table.pass_until("movement")
    table.click("C7")
    table.hover("D7")
    expect(page.locator("#wakes")).to_contain_text("S? check")
    expect(page.locator(".woken").first).to_be_visible()
    table.click("C8")
    assert "Nothing there" in table.log() and "is added beyond it" in table.log()
    expect(page.locator("[data-layer=units] [aria-label^='2 S?']")).to_be_visible()
    assert page.locator(".hexmap-pieces").get_attribute("viewBox") != height

    page.reload()
    table.ready()
    expect(suspects).to_have_count(2)
    while not table.over:
        table.press("#done")
    assert "toward the nearest VPO" in table.log()
    page.get_by_role("link", name="See the result").click()
    expect(page.locator("main")).to_contain_text("British 20 VP, ENEMY 0 VP")
    assert serious_faults(page) == []
