"""Correcting the map and marking it, at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabletop import Tabletop
from tests.matches import saved


@pytest.fixture
def server(lasting_server):
    return lasting_server


@pytest.fixture
def table(page, server):
    table = Tabletop(page, server.url)
    table.load(saved(russian="idle"))
    table.sit_down()
    table.key("o")
    return table


def test_a_corrected_hex_is_redrawn_described_and_offered_for_the_scenario(table, page):
    picture = page.locator(".hexmap-picture")
    before = picture.get_attribute("src")
    table.click("H5", menu="Correct this hex")
    page.get_by_label("Terrain").select_option("stone-rubble")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(picture).not_to_have_attribute("src", before)
    table.ready()
    table.click("H5", menu="Correct this hex")
    expect(page.locator("dialog")).to_contain_text("Now: stone rubble")
    page.get_by_label("What is wrong").select_option("Its side with H6")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.locator("#log")).to_contain_text("corrected H5-H6 to wall")
    table.ready()
    table.click("H5", menu="Copy the corrections")
    lines = page.locator("dialog textarea").input_value().splitlines()
    assert {"terrain:", "  C3: woods", "  H5: stone-rubble", "  H5-H6: wall"} <= set(lines)
    assert page.request.get(table.url + before).ok


def test_smoke_is_drawn_named_by_the_sight_tool_and_removed(table, page):
    table.click("C6", menu="Add smoke")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".marker-tag")).to_have_text("Smoke +3")
    table.ready()
    table.key("l")
    table.click("C8")
    expect(page.locator("#readout")).to_contain_text("What C8 sees")
    table.hover("C5")
    expect(page.locator("#readout")).to_contain_text("hindered +3: smoke in C6")
    table.key("o")
    table.click("C6", menu="Remove the smoke")
    expect(page.locator("[data-marker]")).to_have_count(0)
