"""A scenario's balance is tested from the workshop, and one of its games is replayed."""

import re

import psutil
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.tabletop import Tabletop
from tests.simulating import WITH_BALANCES


def test_a_run_is_started_stopped_resumed_and_replayed(lasting_server, page):
    table = Tabletop(page, lasting_server.url)
    page.goto(f"{lasting_server.url}/workshop/")
    page.get_by_role("tab", name="File").click()
    page.get_by_label("The scenario file").fill(WITH_BALANCES)
    page.get_by_role("button", name="Test the balance").click()
    page.get_by_label("American player").select_option("random")
    page.get_by_label("German player").select_option("random")
    page.get_by_label("Games", exact=True).fill("4")
    assert serious_faults(page, "#simulate") == []
    page.get_by_label("Games", exact=True).press("Enter")

    page.wait_for_url("**/balance/*/")
    with page.expect_response("**/stop"):
        page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator("#standing")).to_contain_text("Stopped after")
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("heading", name="Who wins")).to_be_visible()
    expect(page.locator(".facts")).to_contain_text("4 of 4 games finished")
    expect(page.locator(".report")).to_contain_text("not playtests by people")
    expect(page.locator(".report")).to_contain_text(re.compile(r"American side wins \d+% of 4 games with it"))
    server = psutil.Process(lasting_server.process.pid)
    assert {each.nice() for each in server.children(recursive=True)} == {min(19, server.nice() + 10)}
    assert serious_faults(page) == []

    replay = page.get_by_role("button", name="Replay 3").first
    winner = replay.locator("xpath=ancestor::tr/td[2]").inner_text()
    replay.press("Enter")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#turn")).to_contain_text("turn 1")
    assert "A computer game: American (random) against German (random), with the seed 0:3" in table.log()
    page.get_by_role("link", name="Result").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{winner} victory")


def test_a_player_chooses_a_level_takes_a_suggestion_and_has_a_phase_played(lasting_server, page):
    table = Tabletop(page, lasting_server.url)
    table.start("First Steps", opponent="easy")
    assert sum(unit["side"] == "german" for unit in table.view("american")["units"]) == 3  # the pupil's balance
    table.pass_until("movement")
    page.keyboard.press("g")
    expect(page.locator("#suggestion .why")).not_to_be_empty()
    while not page.locator(".advised").count():  # it may first do something in place
        table.key("y")
        page.keyboard.press("g")
        expect(page.locator("#take")).to_be_visible()
    place = page.locator(".advised-to").first.get_attribute("data-hex")
    expect(page.locator("#suggestion h3")).to_contain_text(place)
    assert serious_faults(page, "#counsel") == []
    table.key("y")
    expect(page.locator("#log")).to_contain_text(place)

    table.key("p")
    expect(page.locator("#phases [aria-current]")).not_to_have_text("Movement")
    expect(page.locator("#suggestion")).to_be_empty()
