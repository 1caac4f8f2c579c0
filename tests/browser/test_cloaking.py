"""Cloaking counters at the table, by real clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabletop import Tabletop
from tests.matches import saved

SCENARIO = """
title: Over the border
map: blank
turns: 3
sides:
  german:
    forces: [{name: Company, units: [4 x 4-6-7, 9-1, MMG], enter: {edge: north}}]
  russian:
    forces: [{units: [{unit: 4-4-7, at: K9}]}]
victory: {side: german, control: {hexes: K9}}
rules: {night: {nvr: 2, defender: russian, recon: yes}}
"""


@pytest.fixture
def server(lasting_server):
    return lasting_server


def test_a_player_scouts_fills_a_cloaking_counter_and_brings_it_on_as_one(page, server):
    table = Tabletop(page, server.url)
    table.load(saved(SCENARIO, russian="greedy"))
    table.sit_down()
    table.button("Scout a hex")
    table.click("K9")
    table.press("#confirm")
    expect(page.locator("body")).to_contain_text("A patrol scouts K9")
    table.pass_until("set-up")
    expect(page.locator("#confirm")).to_have_count(0)
    table.press("#off-map [data-unit=german-C]")
    expect(page.locator("#off-map")).to_contain_text("Cloak 4")
    table.button("in Cloak 1")
    table.press("#confirm")
    table.pass_until("movement")
    expect(page.locator("#off-map")).to_contain_text("yet to enter")
    table.press("#off-map [data-unit=german-C]")
    table.click("K1")
    placed = {
        unit["letter"]: unit["party"]
        for unit in table.view("german")["units"]
        if unit["side"] == "german" and unit["location"]
    }
    assert placed == dict.fromkeys("ABCE", "Cloak 1")
    expect(page.locator("#map [data-tag=cloak-1]").first).to_be_attached()
    expect(page.locator(".modes")).to_contain_text("Keep to cover")
    expect(page.locator(".modes")).not_to_contain_text("Double Time")
