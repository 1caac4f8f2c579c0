"""Gazala in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.tabletop import Tabletop
from tests.gazala.matches import saved


class Desert(Tabletop):
    """Its hexes go by their numbers."""

    def hexes(self):
        return {int(entry["label"]): entry for entry in super().hexes().values()}

    def formation(self, name):
        self.press(f"#formations button:has-text('{name}')")

    def badges(self):
        return [int(hex) for hex in self.marked("target")]

    def follow_the_guide(self):
        """One decision: the formation marked next, else an attack that does not look bad, else the end of the step."""
        page = self.page
        advised = page.locator("#formations button:has(.tag)")
        attacks = page.locator(".odds-badge:not(.poor)")
        if advised.count():
            lesson = page.locator("#lesson").inner_text()
            advised.click()
            self.ready()
            if "press Activate" in lesson:
                return self.key("a")
            return self.click(int(re.search(r"\((\d{4})\)", lesson)[1]))
        if attacks.count():
            self.click(int(attacks.first.get_attribute("data-hex")))
            return self.key("f")
        return self.key("Space")


def test_the_introduction_is_played_to_its_end(page, lasting_server):
    table = Desert(page, lasting_server.url)
    table.load(saved(empire="standard"))
    table.sit_down()
    expect(page.locator("#lesson")).to_contain_text("Click Afrika Korps in the list and press Activate")
    table.follow_the_guide()
    table.key("u")
    expect(page.locator("#conditions")).to_contain_text("Command points left today: 6")
    table.follow_the_guide()

    table.formation("15 Panzer")
    expect(page.locator(".range-name")).to_have_text("15 Pz: command range 10")
    table.hover(3523)
    expect(page.locator(".arrow.march")).to_have_count(3)
    table.click(3523)
    expect(page.locator(".stack[data-hex='2827']")).to_have_count(0)
    assert "from 2827" in table.log()

    table.key("Home")
    expect(page.locator(".remote-token.axis rect").first).to_be_visible()
    expect(page.locator(".remote-token.empire circle").first).to_be_visible()
    page.reload()
    table.ready()
    table.click(3523)
    expect(page.locator(".odds-badge[data-hex='3523']")).to_contain_text("% clear")
    expect(page.locator(".proposal")).to_contain_text("the hex is cleared")
    table.key("f")
    for _ in range(30):
        if table.over:
            break
        if "Morning" in page.locator("#turn").inner_text():
            table.follow_the_guide()
        else:
            table.key("Space")
    assert table.over and "The Axis takes" in table.log()
    page.get_by_role("link", name="See the result").click()
    expect(page.locator("h1")).to_contain_text("victory")
    expect(page.locator("main")).to_contain_text("What happened in 1942")
    assert serious_faults(page) == []
