"""A VASL log goes from the home page to the referee and to the workshop."""

import re

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.saves import PASSWORD, Piece, german, label, point, russian, save, stack


def choose(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a VASL file…").click()
    chooser.value.set_files({"name": "Crossroads.vlog", "mimeType": "application/zip", "buffer": content})


def test_a_log_becomes_a_position_and_a_draft(page, lasting_server):
    tank = russian("T-34 M41", "+ vca6", "+ tca6", "+ BU")
    log = save(
        stack("C3", german("4-6-7 1sq", concealed=True), german("LMG", concealed=True), german("?")),
        stack("J5", tank),
        stack("K5", russian("KV-2", hidden=True)),
        [label("Enter on Turn 2").added((100, 40)), Piece("8-Turn Track", image="tables/turn").added((900, 40))],
        stack((100, 100), russian("4-4-7 1sq"), russian("4-4-7 1sq")),
        boards="0 0 blank 0 0 563 -1 VER 1",
        steps=[tank.moved(point("H5"))],
    )
    page.goto(lasting_server.url)
    choose(page, b"not a log")
    expect(page.get_by_role("alert")).to_contain_text("Crossroads.vlog: not a VASL saved game or log")
    choose(page, log)
    expect(page.locator(".notice")).to_have_text("Not recognized, and so left out: KV-2 in blank.K5.")
    expect(page.get_by_text("2 × 4-4-7")).to_be_visible()
    assert PASSWORD not in page.content()
    assert serious_faults(page) == []

    with page.expect_popup() as opened:
        page.get_by_role("button", name="Open the position in the referee").click()
    expect(opened.value.locator(".piece")).to_have_count(2)
    opened.value.close()

    page.get_by_role("button", name="Open the draft in the workshop").click()
    expect(page.locator("#notices")).to_contain_text("KV-2 in blank.K5")
    expect(page.locator("#chart .placed")).to_have_count(2)
    page.get_by_role("tab", name="Russian").click()
    page.get_by_role("tabpanel").get_by_label("Describe…", exact=True).last.select_option(label="The east edge")
    page.get_by_role("tab", name="File").click()
    source = page.get_by_label("The scenario file")
    expect(source).to_have_value(re.compile("edge: east"))
    source.fill(source.input_value() + "\nvictory: {side: russian, clear: C3}\n")
    expect(page.locator("body")).to_have_attribute("data-state", "ready")
    assert PASSWORD not in page.content() + lasting_server.output()
