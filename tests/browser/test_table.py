"""The table, driven by real clicks and keys."""

import re

import pytest
from playwright.sync_api import expect

from sangar import registry
from sangar.tactical.game import Options
from tests.browser.tabletop import Tabletop
from tests.matches import SKIRMISH, saved


@pytest.fixture
def server(lasting_server):
    return lasting_server


@pytest.fixture
def table(page, server):
    return Tabletop(page, server.url)


def sit(table, *arguments, **keywords):
    table.load(saved(*arguments, **keywords))
    table.sit_down()


def test_a_whole_game_against_the_computer_then_its_result_and_replay(table, page):
    three_turns = re.sub(r"(?m)^turns: .*", "turns: 3", registry.load_scenario("platoon-action").text)
    table.load_from_home_page(saved(three_turns, seed="whole game", italian="greedy"))
    table.sit_down()
    for _ in range(600):
        if table.over:
            break
        table.play_on("Q5")
    page.get_by_role("link", name="See the result").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("(British|Italian) victory"))
    page.get_by_role("link", name="Step back through the game").click()
    table.ready()
    assert "British Turn 3" in table.page.locator("#log").text_content()  # early lines are not laid out
    assert re.search(r"4-5-7 .* fires? at", table.log())
    assert re.search(r"moves? to", table.log())
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#phases [aria-current]")).to_have_text("Set-up")
    expect(page.locator(".piece")).to_have_count(0)
    page.keyboard.press(".")
    expect(page.locator("#log")).to_contain_text("has set up")


def test_one_click_starts_the_guided_game_and_a_shot_shows_its_working(table, page):
    page.goto(table.url)
    page.get_by_role("button", name="New to ASL").click()
    table.sit_down()
    expect(page.locator("#lesson")).to_contain_text("Shoot first")
    table.click("F3")
    assert "I5" in table.marked("target")
    table.click("I5")
    expect(page.locator(".sum tr", has_text="stone building")).to_have_text(re.compile(r"B23\s*\+3"))
    expect(page.locator(".chance", has_text="no effect")).to_contain_text("%")
    page.locator(".parts").get_by_label("MMG").uncheck()
    expect(page.locator(".proposal h3")).to_contain_text("6 FP")


def test_moving_with_costs_a_refusal_and_undo(table, page):
    sit(table, russian="idle")
    table.key("Space")
    table.click("C3")
    assert {"B1", "I3"} <= set(table.marked("destination"))
    table.click("M9")
    expect(page.locator("#toast")).to_have_text("M9 is out of reach in this move. (A4.11)")
    table.click("B1")
    expect(page.locator("#prompt")).to_contain_text("4 MF left")
    table.key("u")
    assert "B1" not in table.log()
    table.key("Escape")
    table.click("C3")
    table.key("a")
    assert len(table.marked("destination")) == 6


def test_setting_up_by_hand_and_then_by_the_computer(table, page):
    table.start("The Shepherd's Hut", side="british")
    waiting = page.locator("#off-map .chip").count()
    table.click(table.marked("destination")[15])
    expect(page.locator("#off-map .chip")).to_have_count(waiting - 1)
    table.key("Space")
    expect(page.locator("#toast")).to_contain_text("Still to be placed")
    table.press("#chore")
    table.press("#done")
    assert "The British side has set up" in table.log()


def test_a_server_killed_in_the_middle_of_an_attack_goes_on_from_there(table, page, server):
    sit(table, russian="greedy", options=Options(typed_dice=("german",)))
    table.click("C8")
    table.click("H5")
    table.key("f")
    expect(page.locator("#prompt")).to_contain_text("Roll: Fire at H5")
    server.kill()
    server.start()
    page.reload()
    table.sit_down()
    expect(page.locator("#prompt")).to_contain_text("Roll: Fire at H5")
    table.key("6")
    table.key("5")
    expect(page.locator(".log-fire .pips").first).to_have_text("65")


def test_hot_seat_hides_the_table_and_gives_each_player_his_own_view(table, page):
    table.start("The Shepherd's Hut", opponent="human")
    table.press("#chore")
    page.locator("#done").click()
    page.get_by_role("button", name="Show the British view").click()
    table.ready()
    kinds = page.locator(".piece .counter").evaluate_all("all => all.map(e => e.dataset.kind)")
    assert set(kinds) == {"unknown"}
    expect(page.locator("#prompt")).to_contain_text("British: Set up")


def test_the_defender_is_offered_his_best_shot_until_he_gives_a_standing_order(table, page):
    sit(table)
    table.key("Space")
    table.click("C8")
    table.click("F6")
    expect(page.locator("#prompt")).to_contain_text("Russian: The enemy is moving")
    expect(page.locator(".proposal")).to_contain_text("FFMO")
    page.get_by_label("When he moves").select_option("hold")
    expect(page.locator("#prompt")).to_contain_text("German: 4-4-7 C: 1 MF left")


def test_without_free_lines_of_sight_no_shot_is_suggested(table, page):
    sit(table, options=Options(free_los=False))
    table.key("Space")
    table.click("C8")
    table.click("F6")
    assert table.step == "fire-window"
    expect(page.locator(".proposal")).to_have_count(0)


def test_the_defender_lets_a_stack_pass_with_one_key(table, page):
    sit(table)
    table.key("Space")
    table.click("C8")
    table.click("F6")
    table.key("h")
    expect(page.locator("#prompt")).to_contain_text("German: 4-4-7 C: 1 MF left")


def test_a_manner_of_moving_is_not_carried_over_to_the_next_stack(table, page):
    sit(table, russian="idle")
    table.key("Space")
    expect(page.locator(".news-phase")).to_have_text("Movement Phase")
    table.click("C3")
    table.key("a")
    table.click("C2")
    table.click("C8")
    expect(page.locator(".modes [aria-pressed=true]")).to_have_text("MoveM")


def test_a_gun_that_keeps_its_rate_of_fire_stays_aimed_through_typed_dice(table, page):
    sit(table, russian="idle", options=Options(typed_dice=("german",)))
    table.click("C3")
    table.click("H5")
    for key in "f16":
        table.key(key)
    expect(page.locator(".proposal h3")).to_have_text("Fire at H5: 3 FP +2")


def test_an_enemy_stack_can_be_inspected_without_letting_go_of_the_selection(table, page):
    sit(table, russian="idle")
    table.key("Space")
    table.click("C8")
    table.click("H5")
    expect(page.locator("#inspection")).to_contain_text("4-4-7 A")
    assert table.marked("destination")


def test_ending_a_phase_with_units_still_off_the_map_takes_a_second_press(table, page):
    sit(
        table,
        SKIRMISH.replace("  russian:", "      - {units: [4-6-7], enter: {edge: west}}\n  russian:"),
        russian="idle",
    )
    table.key("Space")
    table.key("Space")
    expect(page.locator("#toast")).to_contain_text("Still off the map")
    assert table.step == "movement"
    table.key("Space")
    assert table.step != "movement"


def test_a_stack_is_moved_by_the_keyboard_alone(table):
    sit(table, russian="idle")
    for key in ("Space", "n", "Shift+ArrowUp", "Shift+ArrowUp", "Enter"):
        table.key(key)
    assert "move to C1" in table.log()


def test_the_page_waits_for_a_server_that_has_gone_away(table, page, server):
    sit(table, russian="idle")
    server.kill()
    try:
        page.keyboard.press("Space")
        expect(page.locator("#toast")).to_contain_text("not answering")
    finally:
        server.start()
    table.ready()
    expect(page.locator("#toast")).to_be_hidden()
    table.key("Space")
    assert table.step == "movement"


def test_the_page_says_why_an_answer_is_slow(browser, server):
    with browser.new_page() as page:  # a false clock would outlive the test in the shared profile
        page.clock.install()
        page.goto(server.url)
        page.route("**/api/scenarios/*", lambda route: None)
        page.get_by_role("button", name="New to ASL").click()
        page.clock.run_for(5000)
        expect(page.locator("#slow")).to_be_visible()


def test_the_sight_tool_shades_the_unseen_and_names_what_blocks(table, page):
    sit(table, russian="idle")
    table.key("l")
    table.click("E2")
    expect(page.locator(".unseen")).to_be_visible()
    table.hover("E5")
    expect(page.locator("#readout")).to_have_text("E2 to E5, range 3, blocked: woods in E3")


def test_overrides_move_alter_and_add_counters(table, page):
    sit(table, russian="idle")
    table.key("o")
    table.click("H5", menu="Change 4-4-7 A")
    page.get_by_role("button", name="Move it", exact=True).click()
    table.click("J7")
    table.click("J7", menu="Change 4-4-7 A")
    page.get_by_label("broken").check()
    page.get_by_role("button", name="Apply").click()
    table.ready()
    table.click("B8", menu="Add a counter")
    page.get_by_label("Unit").select_option("9-2")
    page.get_by_role("button", name="Add", exact=True).click()
    table.ready()
    units = {unit["label"]: unit for unit in table.view("german")["units"]}
    assert (units["4-4-7 A"]["location"], units["4-4-7 A"]["broken"]) == ([[9, 7], 0], True)
    assert "9-2 D" in units
    assert table.log().count("Override:") == 3


def test_a_click_on_a_line_of_the_log_shows_the_place_and_the_working(table, page):
    sit(table, russian="idle")
    table.click("C8")
    table.click("H5")
    table.key("f")
    expect(page.locator(".flash")).to_have_count(0)
    page.locator(".log-fire .line").click()
    expect(page.locator(".flash .tracer")).to_be_attached()
    expect(page.locator(".working")).to_contain_text("long range")


def test_a_players_own_scenario_plays_on_boards_that_he_adds(table, page, shared):
    page.goto(table.url)
    page.locator("[name=files]").set_input_files([shared / "vasl" / "boards" / name for name in ("bd02", "bd04")])
    expect(page.locator(".add-results li")).to_have_count(2)
    table.start(file="docs/examples/boards-2-and-4.yaml")
    assert {"2A1", "4GG10"} <= set(table.hexes())
    expect(page.locator(".hexmap-waiting")).to_have_count(0)
    assert table.step


def test_on_a_tablet_one_tap_shows_the_path_and_another_takes_it(browser, server, tmp_path):
    (tmp_path / "skirmish.yaml").write_text(SKIRMISH)
    with browser.new_context(viewport={"width": 820, "height": 1180}, has_touch=True) as context:
        table = Tabletop(context.new_page(), server.url)
        table.start(file=tmp_path / "skirmish.yaml", opponent="idle")
        table.page.locator("#done").tap()
        for hex in ("C8", "C6"):
            table.ready()
            table.page.touchscreen.tap(*table.point(hex))
        expect(table.page.locator(".path-end")).to_be_visible()
        expect(table.page.locator("#readout")).to_contain_text("tap again to go")
        assert "C6" not in table.log()
        table.page.touchscreen.tap(*table.point("C6"))
        expect(table.page.locator("#log")).to_contain_text("moves to C6")
        assert table.page.evaluate("document.documentElement.scrollWidth") == 820
