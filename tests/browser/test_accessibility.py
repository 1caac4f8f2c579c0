"""Every kind of page and dialog passes axe and fits a phone, and each map can be used with the keyboard alone.

Results, the import report, a running simulation and an online game are checked in their own journeys.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.tabletop import Tabletop
from tests.matches import SKIRMISH
from tests.serving import Server

MAP_PICTURES = ["*/picture?*", "*/thumbnail/*", "*map.webp*", "*map.svg*", "*poster.svg*", "*/posters/*"]
"""They take seconds to draw, and axe has no use for them."""
PHONE = {"width": 390, "height": 800}
PAGES = """/account/ /account/members/ /account/sign-in /online/ /boards/ /import/ /solo/ /campaigns/
/referee/odds/ /referee/tables/ /referee/tables/1 /nothing"""
ORDER = "orders/rifles-a-m1/"
IN_A_CAMPAIGN = f"orders/ forces/ forces/rifles-a/ people/ notices/ issue-mission-orders {ORDER}"


@pytest.fixture
def club(tmp_path):
    """With accounts, since it then has the most pages."""
    with Server(tmp_path / "home", hurried=True, SANGAR_REQUIRE_LOGIN="1") as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


class Visitor(Tabletop):
    def __init__(self, page, url):
        super().__init__(page, url)
        self.faults = {}

    def check(self, what, within="html"):
        faults = serious_faults(self.page, within)
        if self.page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append("wider than a phone")
        if faults:
            self.faults[what] = faults

    def visit(self, address):
        assert self.page.goto(address).ok or address.endswith("/nothing"), address
        self.check(address)

    def follow(self, button):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button).first.click()
        self.check(f"after {button}")

    def dialog(self, opener):
        self.page.locator(opener).press("Enter")
        self.page.locator("dialog[open]").wait_for()
        self.check(opener, "dialog[open]")
        self.page.keyboard.press("Escape")

    def tab_to(self, selector, key="Tab"):
        for _ in range(60):
            self.page.keyboard.press(key)
            if self.page.locator(selector).and_(self.page.locator(":focus")).count():
                return
        raise AssertionError(f"{key} does not reach {selector}")

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)


def test_every_kind_of_page(page, club, tmp_path):
    page.set_viewport_size(PHONE)
    devtools = page.context.new_cdp_session(page)  # `page.route` would switch off the browser's cache
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": MAP_PICTURES})
    visitor = Visitor(page, club.url)
    visitor.visit(club.url + re.search(r"/account/join/\S+", club.output())[0])
    page.get_by_label("Username").fill("ann")
    for box in page.locator("[type=password]").all():
        box.fill("long enough words")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for path in PAGES.split():
        visitor.visit(club.url + path)
    (skirmish := tmp_path / "skirmish.yaml").write_text(SKIRMISH)
    battle(visitor, skirmish)
    gazala(visitor)
    referee(visitor)
    workshop(visitor)
    campaigns(visitor)
    assert visitor.faults == {}


def battle(visitor, file):
    page = visitor.page
    visitor.start(file=file, side="german", opponent="idle")
    visitor.key("n")
    visitor.tab_to("#panel button:has-text('Fire at H5')")
    visitor.key("Enter")
    visitor.check("a shot")
    visitor.key("f")
    expect(page.locator("#log")).to_contain_text(re.compile("fires? at H5"))
    visitor.pass_until("movement")
    for key in ("n", "Shift+ArrowRight", "Enter"):
        visitor.key(key)
    expect(page.locator("#log")).to_contain_text("moves to D8")
    for opener in ("#open-briefing", "#open-settings", "#open-help"):
        visitor.dialog(opener)
    visitor.visit(visitor.url)
    visitor.dialog("#gazala [data-scenario] >> nth=0")


def gazala(visitor):
    visitor.start("Dawn at Retma")
    for key in ("n", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"):
        visitor.key(key)
    expect(visitor.page.locator("#log")).to_contain_text("to 2929")
    visitor.check("Gazala", {"exclude": [".viewport-content"]})
    for opener in ("#open-briefing", "#open-help"):
        visitor.dialog(opener)


def referee(visitor):
    page = visitor.page
    page.evaluate("localStorage.setItem('sangar-referee-map', 'blank')")
    page.goto(f"{visitor.url}/referee/")
    page.locator("#tabs button").first.wait_for()
    visitor.tab_to("#tabs [name=Counters]")
    visitor.keys("Enter")
    visitor.tab_to("#map", "Shift+Tab")
    visitor.keys("Enter")
    expect(page.locator(".piece")).to_have_count(1)
    visitor.check("the referee's counters")
    visitor.tab_to("#tabs [name=Ask]")
    visitor.keys("Enter")
    visitor.tab_to("[name=Question]")
    page.keyboard.type("Mov")
    visitor.tab_to("#map", "Shift+Tab")
    visitor.keys("Enter ArrowDown Enter")
    expect(page.locator("#ruling")).to_contain_text("MF")
    visitor.check("a ruling")


def workshop(visitor):
    page = visitor.page
    page.goto(f"{visitor.url}/workshop/shipped/first-steps")
    visitor.ready()
    visitor.check("the workshop")
    for tab in ("Map", "Rules", "Victory", "File", "American"):
        page.get_by_role("tab", name=tab).press("Enter")
        visitor.check(tab, "#pad")
    page.get_by_role("button", name="F3: move 9-1").press("Enter")
    visitor.tab_to("#chart")
    hex = page.locator(".cursor-readout b").inner_text()
    visitor.keys("Enter")
    expect(page.get_by_role("button", name=f"{hex}: move 9-1")).to_be_visible()
    for opener in ("#open", "#print", "button:has-text('Pick from the catalog') >> nth=0"):
        visitor.dialog(opener)


def campaigns(visitor):
    page = visitor.page
    visitor.visit(f"{visitor.url}/company/")
    visitor.follow("Take command")
    page.goto(visitor.url)
    visitor.follow("Try the Cyrenaica 1941 demo")
    desk = page.url
    for path in [*IN_A_CAMPAIGN.split(), f"{ORDER}primary/report"]:
        visitor.visit(desk + path)
    visitor.follow("Send the report")
    visitor.follow("Start the refit")
    visitor.visit(f"{visitor.url}/solo/mission?mission=1&size=short&seed=1")
