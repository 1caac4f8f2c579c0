"""Two people, each at a browser of his own."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.tabletop import Tabletop
from tests.matches import SKIRMISH
from tests.serving import Server

PASSWORD = "long enough words"


@pytest.fixture
def club(tmp_path):
    home = tmp_path / "home"
    command, environment = [sys.executable, "-m", "sangar", "account", "ann"], {**os.environ, "SANGAR_HOME": str(home)}
    subprocess.run(command, input=f"{PASSWORD}\n" * 2, text=True, env=environment, check=True, start_new_session=True)
    with Server(home, hurried=True, SANGAR_REQUIRE_LOGIN="1") as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def other_page(browser):
    context, errors = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.on("weberror", lambda problem: errors.append(problem.error.stack))
    yield context.new_page()
    context.close()
    assert not errors, "\n".join(errors)


def test_two_people_play_from_the_invitation_to_the_ladder(club, page, other_page):
    ann, bob = Tabletop(page, club.url), Tabletop(other_page, club.url)
    page.goto(f"{club.url}/account/sign-in?next=/")
    page.fill("[name=username]", "ann")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a scenario file").click()
    chooser.value.set_files({"name": "skirmish.yaml", "mimeType": "text/yaml", "buffer": SKIRMISH.encode()})
    page.locator("#start [name=opponent]").select_option("online")
    assert not serious_faults(page, "#start")
    page.get_by_role("button", name="Make the invitation").click()
    link = page.get_by_label("The link").input_value()

    other_page.goto(link)
    assert not serious_faults(other_page)
    for name, text in {"username": "bob", "password1": PASSWORD, "password2": PASSWORD}.items():
        other_page.fill(f"[name={name}]", text)
    other_page.keyboard.press("Enter")
    bob.sit_down()
    ann.sit_down()

    other_page.get_by_label("A message to your opponent").press_sequentially("<b>gl</b>\n")
    expect(page.locator("#messages")).to_have_text("bob: <b>gl</b>")

    # Bob gives his orders on the map, and loses his connection.
    other_page.keyboard.press("Escape")
    bob.key("w")
    other_page.locator("#fire-orders .standing-order select").select_option("hold")
    bob.ready()
    for name in ("H5", "E8"):
        bob.click(name)
    other_page.locator("#order-odds").select_option("0")
    bob.press("#give-order")
    expect(other_page.locator("#fire-orders li")).to_contain_text("4-4-7 A: fire when he moves in E8, at any odds")
    assert not serious_faults(other_page, "#sidebar")
    bob.key("w")
    other_page.context.set_offline(True)
    expect(other_page.locator("#connection")).to_contain_text("connection is lost")
    ann.pass_until("movement")
    ann.click("C8")
    ann.click("E8")
    assert "fires at E8" in ann.log() and "fires at D" not in ann.log()
    other_page.context.set_offline(False)
    expect(other_page.locator("#log")).to_contain_text("fires at E8")

    ann.press("#undo")
    expect(other_page.locator("#petition")).to_contain_text("ann asks to take back")
    assert not serious_faults(other_page, "#sidebar")
    other_page.get_by_role("button", name="Agree").click()
    expect(page.locator("#log")).to_contain_text("took the game back")
    expect(other_page.locator("#log")).not_to_contain_text("fires at E8")

    # He goes away, and comes back to a replay.
    bob.ready()
    table = other_page.url
    other_page.goto(f"{club.url}/online/")
    ann.ready()
    ann.click("C3")
    ann.click("B3")
    other_page.goto(table)
    other_page.get_by_role("button", name="Replay them").click()
    expect(other_page.locator("#prompt")).to_contain_text("since you last looked")
    expect(other_page.locator("#prompt")).to_contain_text(re.compile(r"Waiting for \w+ \(German\)"))

    other_page.get_by_role("button", name="Settings").click()
    other_page.get_by_role("button", name="Concede").click()
    expect(page.get_by_text("You have won")).to_be_visible()
    page.get_by_role("link", name="See the result").click()
    page.get_by_role("link", name="Check the dice").click()
    expect(page.locator("#seed")).to_contain_text("came from this seed")
    assert not serious_faults(page)
    page.get_by_role("link", name="Online").click()
    expect(page.locator("#ladder")).to_contain_text("1516")
    assert not serious_faults(page)
