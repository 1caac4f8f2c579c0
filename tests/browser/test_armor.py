"""Vehicles and Guns, by real clicks."""

import math

import pytest
from playwright.sync_api import expect

from sangar.tactical.arcs import ARCS
from sangar.tactical.game import Options
from tests.browser.tabletop import Tabletop
from tests.browser.test_special_rules import sit
from tests.matches import saved

TANK = "{unit: Pz IIIH, at: C5, facing: east}"
FAR_SQUAD = "units: [{unit: 4-4-7, at: M10}]"
LATE = "date: 1943-10"


@pytest.fixture
def table(page, lasting_server):
    return Tabletop(page, lasting_server.url)


def toward(table, name, direction, reach=50):
    """Click in one of the six directions from a hex: by default, on its arrow."""
    (x, y), (east, _) = table.point("C5"), table.point("E5")
    reach *= (east - x) / (table.hexes()["E5"]["x"] - table.hexes()["C5"]["x"])
    (x, y), turn = table.uncover(name), math.radians(60 * (ARCS.index(direction) - 2))
    table.page.mouse.click(x + reach * math.cos(turn), y + reach * math.sin(turn))
    table.ready()


def unit(table, type):
    return next(each for each in table.view("german")["units"] if each["type"] == type)


def stance(table, type="PzKpfw IIIH"):
    found = unit(table, type)
    name = next(name for name, entry in table.hexes().items() if entry["hex"] == found["location"][0])
    return name, ARCS[found["vehicle"]["facing"]], ARCS[found["vehicle"]["turret"]]


def test_a_tank_kills_a_tank_by_clicks(table, page):
    sit(table, "german", f"units: [{TANK}]", "russian", "units: [{unit: BT-5 M34, at: G5, facing: north-east}]")
    table.pass_until("prep-fire")
    table.hover("G5")
    expect(page.locator("#card")).to_contain_text("armor 2 hull, 1 turret")
    table.click("C5")
    expect(page.locator("[data-arc='VCA + TCA']")).to_have_attribute("data-facing", "2")
    expect(page.locator(".badge.aspect")).to_have_text("side")
    table.click("G5")
    first = page.locator(".way").first
    expect(first).to_contain_text("AP from the 50")
    expect(first).to_contain_text("kill")
    table.click("G5")
    table.roll("43 23")
    while page.locator("#question").is_visible():
        table.roll("66")
    expect(page.locator("#log")).to_contain_text("BT-5 M34 A becomes a")
    expect(page.locator("[data-marker$=wreck]")).to_have_count(1)


def test_a_tank_overruns_a_squad_by_clicks(table, page):
    sit(table, "german", f"units: [{TANK}]", "russian", "units: [{unit: 4-4-7, at: G5}]")
    table.pass_until("movement")
    table.click("C5")
    table.click("G5", menu="Overrun")
    expect(page.locator(".proposal h3")).to_contain_text("Overrun G5: 16 FP")
    expect(page.locator(".proposal .odds")).to_contain_text("KIA")
    table.key("f")
    table.roll("12")
    expect(page.locator("#log")).to_contain_text("overruns G5")
    assert [each["side"] for each in table.view("german")["units"]] == ["german"]


def test_a_drive_ends_with_the_facing_that_is_clicked_and_the_turret_turns_free(table, page):
    sit(table, "german", f"units: [{TANK}]", "russian", FAR_SQUAD, terrain="D4: woods, D5: woods")
    table.pass_until("movement")
    table.click("C5")
    table.hover("G5")
    expect(page.locator("#readout")).to_contain_text("MP. Stops, facing")
    table.click("G5")
    assert stance(table)[0] == "C5"
    toward(table, "G5", "north-east")
    assert stance(table) == ("G5", "north-east", "north-east")
    table.key("t")
    toward(table, "G5", "south-east", reach=150)
    assert stance(table) == ("G5", "north-east", "south-east")
    expect(page.locator(".piece .machine")).to_have_attribute("data-turret", "3")


def test_the_keys_steer_and_a_roll_to_start_does_not_end_the_drive(table, page):
    sit(table, "german", "units: [{unit: Tiger, at: C5, facing: east}]", "russian", FAR_SQUAD, more=LATE)
    table.pass_until("movement")
    table.key("n")
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "Enter", "e", "f"):
        table.key(key)
    table.roll("33")
    assert stance(table, "PzKpfw VIE Tiger")[:2] == ("E5", "south-east")


def test_a_mixed_stack_asks_who_is_meant_and_passengers_get_off(table, page):
    mine = "units: [{unit: SPW 251/1, at: C5, carrying: [4-6-7]}, {unit: 4-4-7, at: C5}]"
    sit(table, "german", mine, "russian", FAR_SQUAD)
    table.pass_until("movement")
    table.click("C5", menu="4-4-7")
    expect(page.locator(".modes")).to_contain_text("Assault Move")
    table.click("C5", menu="SPW")
    expect(page.locator(".modes")).to_contain_text("Drive")
    expect(page.locator("#panel .datasheet")).to_contain_text("4-6-7")
    table.button("Unload")
    table.key("f")
    assert not unit(table, "4-6-7")["aboard"]


def test_the_set_up_faces_a_tank_and_a_gun_by_their_arrows(table, page):
    sit(table, "german", "units: [Pz IIIH, PaK 38, 4-6-7], set_up: {rows: A-F}", "russian", FAR_SQUAD, more=LATE)
    table.click("C5")
    toward(table, "C5", "south-east")
    table.click("E2")
    table.click("E8")
    table.click("C5")
    table.key("t")
    toward(table, "C5", "north-east", reach=90)
    assert stance(table) == ("C5", "south-east", "north-east")
    crew = unit(table, "2-2-8")
    name = "E2" if crew["location"][0] == table.hexes()["E2"]["hex"] else "E8"
    table.click(name, menu="Select")
    toward(table, name, "west")
    assert ARCS[unit(table, "2-2-8")["weapons"][0]["facing"]] == "west"


def test_a_click_that_is_not_on_offer_says_why(table, page):
    mine = f"units: [{TANK}, {{unit: Opel Blitz, at: C8}}]"
    theirs = "units: [{unit: BT-5 M34, at: G5}]"
    sit(table, "german", mine, "russian", theirs, terrain="E5: woods, E8: stone-building, E9: water")
    table.pass_until("movement")
    table.click("C8")
    table.click("E9")
    expect(page.locator("#toast")).to_contain_text("water", ignore_case=True)
    table.click("C5", menu="Select")
    table.key("b")
    table.click("M1")
    expect(page.locator("#toast")).to_contain_text("cannot reach M1 in reverse with 13 MP")


def test_an_override_turns_a_tank_and_bogs_it(table, page):
    sit(table, "german", f"units: [{TANK}]", "russian", FAR_SQUAD)
    table.pass_until("movement")
    table.key("o")
    table.click("C5", menu="Change")
    page.locator("dialog [name=turret]").select_option("west")
    page.get_by_label("bogged", exact=True).check()
    expect(page.get_by_label("broken", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".piece [data-tag=bogged]")).to_have_text("BOG")
    assert stance(table) == ("C5", "east", "west")


def test_a_platoon_drives_together_and_ends_as_it_is_told(table, page):
    tanks = "units: [{unit: T-26 M33, at: C5, facing: east}, {unit: T-26 M33, at: C4, facing: east}]"
    sit(table, "russian", tanks, "german", "units: [{unit: 4-6-7, at: M10}]")
    table.pass_until("movement")
    table.click("C5")
    table.click("G5")
    expect(page.locator(".proposal h3")).to_contain_text("Drive to G5, with T-26 M33 B")
    toward(table, "G5", "north-east")
    table.roll("33")
    first, second = (each for each in table.view("russian")["units"] if each["vehicle"])
    assert (first["location"][0], first["vehicle"]["facing"]) == (table.hexes()["G5"]["hex"], 1)
    assert second["location"][0] != table.hexes()["C4"]["hex"]


def hot_seat(table, german, russian):
    scenario = f"""
title: Test
map: blank[A-M]
turns: 2
moves_first: german
sides:
  german: {{san: 0, forces: [{{units: [{german}]}}]}}
  russian: {{san: 0, forces: [{{units: [{russian}]}}]}}
victory: {{side: german, lead: 2}}
rules: [no-concealment]
"""
    table.load(saved(scenario, options=Options(typed_dice=("german", "russian"))))
    table.sit_down()
    table.pass_until("movement")


def test_first_fire_is_ready_for_the_gun_and_after_a_miss_the_drive_is_offered_again(table, page):
    hot_seat(table, TANK, "{unit: 45mm PTP obr. 32, at: K5, facing: west}")
    table.click("C5")
    table.click("G5")
    table.key("f")
    assert table.step == "fire-window"
    expect(page.locator(".proposal h3")).to_contain_text("Fire APCR from the 45mm")
    table.key("2")
    expect(page.locator(".proposal h3")).to_contain_text("Fire AP from the 45mm")
    table.key("f")
    table.roll("65")
    if table.step == "fire-window":
        table.press("#done")
    expect(page.locator(".proposal h3")).to_contain_text("Drive to G5")


def test_men_who_let_a_tank_pass_are_still_asked_when_it_overruns_them(table, page):
    hot_seat(table, "{unit: Pz IIIH, at: C5, facing: east, status: [ce]}", "{unit: 6-2-8, at: F5}")
    table.click("C5")
    table.key("x")
    table.click("F5")
    table.key("f")
    while table.step == "fire-window":
        table.press("#let-pass")
    table.roll("65 22")
    assert table.step == "reaction"
    expect(page.locator(".proposal h3")).to_contain_text("Reaction Fire")


def test_a_tank_in_bypass_is_pointed_at_where_its_counter_hangs_over_the_next_hex(table, page):
    sit(table, "german", f"units: [{TANK}]", "russian", FAR_SQUAD, terrain="E5: wooden-building")
    table.pass_until("movement")
    table.click("C5")
    table.click("E5")
    table.key("f")
    (x, y), (east, north) = table.point("E5"), table.point("F4")
    page.mouse.move(x + 0.55 * (east - x), y + 0.7 * (north - y))
    expect(page.locator("#readout")).to_contain_text("E5 ·")
