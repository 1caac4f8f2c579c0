"""A month of a group campaign, as its master, a battalion commander and a player."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from sangar.campaign.storage import Backup, write_backup
from sangar.campaign.templates import from_template

PASSWORD = "sand and petrol"


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    yield context.new_page()
    context.close()


@pytest.fixture
def colonel(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    yield context.new_page()
    context.close()


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).first.click()


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def test_a_month_from_mission_orders_to_the_refit(page, colonel, phone, lasting_server):
    master = page
    master.goto(lasting_server.url)
    press(master, "Try the Cyrenaica 1941 demo")
    expect(master.locator("tbody tr")).to_have_count(12)
    press(master, "Campaigns")
    seeded = write_backup(Backup({"seeded": from_template("british-battalion", seed="test")}, {}))
    master.get_by_label("A backup").set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": seeded})
    press(master, "Restore", "Open A British battalion", "Invite a player")
    master.get_by_label("Name").fill("Colonel Gott")
    master.get_by_label("Post").select_option("battalion")
    press(master, "Invite a player")
    invitation = master.get_by_label("Invitation for Colonel Gott").input_value()
    press(master, "Desk", "Write mission orders")
    master.get_by_label("Title").fill("The wells")
    master.get_by_role("group", name="To").get_by_role("checkbox").check()
    master.get_by_label("Situation").fill("Hold the wells until the convoy is through.")
    master.get_by_label("Primary mission").select_option("1")
    master.get_by_label("Size").select_option("short")
    master.get_by_label("Time of day").select_option("day")
    master.get_by_label("There is time for training").check()
    press(master, "Issue them")

    colonel.goto(invitation)
    colonel.get_by_label("Username").fill("gott")
    for box in colonel.locator("[type=password]").all():
        box.fill(PASSWORD)
    press(colonel, "Make my account and join")
    colonel.get_by_text("4 companies wait for combat orders").click()
    press(colonel, "Write the order of A Company")
    colonel.get_by_label("Attachments").fill("Matilda II")
    press(colonel, "Issue it", "Pass the orders on as they are", "Pass the orders on as they are")
    press(colonel, "Mortars and observer")
    colonel.get_by_role("checkbox", name="A Company").check()
    press(colonel, "Assign them", "A Company", "Copy as text")
    assert "8 black and 2 red chits" in colonel.evaluate("navigator.clipboard.readText()")
    colonel.emulate_media(media="print")
    expect(colonel.locator("nav:visible, button:visible")).to_have_count(0)
    expect(colonel.get_by_text("Matilda II T1", exact=True)).to_be_visible()
    colonel.emulate_media(media="screen")
    press(colonel, "The roster", "Make a private link")

    phone.goto(colonel.get_by_label("The private link").input_value())
    press(phone, "Read the combat order", "Choose the training")
    phone.get_by_role("radio", name=re.compile("^Commando")).check()
    press(phone, "Train, and roll")
    says(phone, re.compile(r"Commando.*\(dr \d"))
    press(phone, "Report on it")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_label("Won").check()
    phone.get_by_role("group", name="Leaders").get_by_role("combobox").nth(1).select_option("wounded")
    for squad in "ABCDE":
        phone.get_by_label(f"4-5-7 {squad}", exact=True).select_option("eliminated")
    phone.get_by_label("What happened").fill("We held, just.")
    Image.new("RGB", (64, 48), "tan").save(picture := io.BytesIO(), "PNG")
    phone.get_by_label("Add pictures").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    press(phone, "Send the report", "Start the refit")
    says(phone, "Waiting for the Campaign Master")

    press(master, "Desk")
    master.get_by_text("What becomes of him?").click()
    press(master, "Decide")
    expect(master.locator(".hq-die").first).to_be_visible()
    expect(master.locator("figure img")).to_have_js_property("naturalWidth", 64)
    phone.reload()
    if phone.get_by_text("Battle Harden.").is_visible():  # the dice may give no seasoning
        press(phone, "Decide")
        master.reload()
    master.get_by_label("Counters").fill("")
    press(master, "Decide", "Desk")
    says(master, "1 understrength")

    press(colonel, "Orders", "The wells")
    colonel.locator("section", has_text="rolled up").get_by_role("link").click()
    says(colonel, "1 of 4 companies have reported: 1 won, 0 lost")
    press(colonel, "Add your own report")
    colonel.get_by_label("Your report").fill("The battalion needs men.")
    press(colonel, "Send it up")

    press(master, "Notices")
    says(master, "to nobody yet")
    master.locator("summary").first.click()
    expect(master.get_by_label("The notice").first).to_have_value(re.compile("The battalion needs men"))
