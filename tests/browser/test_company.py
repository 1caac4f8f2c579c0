from playwright.sync_api import expect

from tests.browser.tabletop import Tabletop


def test_from_the_home_page_through_a_mission_and_its_refit_into_the_next(page, seeded_server):
    table = Tabletop(page, seeded_server.url)
    page.goto(table.url)
    page.get_by_role("link", name="Lead a company").click()
    page.get_by_label("Its name").fill("Desert Rats")
    page.get_by_label("Your leader's name").fill("Maj Ash")
    page.get_by_role("button", name="Take command").click()
    expect(page.locator("#roster")).to_contain_text("Maj Ash")

    page.get_by_label("Mission", exact=True).select_option(label="Patrol")
    page.get_by_role("button", name="Get your orders").click()
    page.get_by_text("Train first").click()
    page.get_by_role("radio", name="Ambush and Stealth").check()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator("#next-step")).to_contain_text("Stealth")
    page.get_by_role("button", name="Play the mission").click()
    table.sit_down()
    assert "Maj Ash" in str(table.view("british"))
    table.pass_until("movement")
    corner = next(iter(table.hexes()))
    table.play_on(corner)
    for _ in range(150):
        if table.over:
            break
        if page.locator("#question").is_visible() or "blocked" in page.locator("#done").get_attribute("class"):
            table.play_on(corner)
        else:
            table.press("#pull-out" if page.locator("#pull-out").is_visible() else "#done")
    assert "withdraws" in table.log()

    page.get_by_role("link", name="See the result").click()
    page.get_by_role("link", name="Back to your company").click()
    page.get_by_role("button", name="Refit", exact=True).click()
    if (rest := page.get_by_role("button", name="Decide the rest for me")).count():
        rest.click()
    expect(page.locator("#last-refit")).to_contain_text("Seasoning")
    expect(page.locator("#history")).to_contain_text("Patrol")

    page.get_by_label("Mission", exact=True).select_option(label="Strongpoint")
    page.get_by_role("button", name="Get your orders").click()
    expect(page.locator("main")).to_contain_text("April 1941")
    page.get_by_role("button", name="Play the mission").click()
    table.sit_down()
    assert page.request.get(table.game).json()["title"] == "Strongpoint"
