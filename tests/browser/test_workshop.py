"""A card is copied into the workshop, printed and played."""

from playwright.sync_api import expect

from sangar.core.yamlfiles import parse_document
from tests.browser.tabletop import Tabletop

NO_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
"""Each state of a map takes seconds to paint."""


class Desk:
    """A player's hands on the editor."""

    def __init__(self, page, url):
        self.page, self.table = page, Tabletop(page, url)
        self.form = page.get_by_role("tabpanel")
        self.answers = []
        page.route("**/workshop/picture?*", lambda route: route.fulfill(body=NO_PICTURE, content_type="image/svg+xml"))
        page.on("response", lambda response: response.url.endswith("/check") and self.answers.append(response))

    def settled(self, state="ready"):
        self.page.locator(f"body[data-state={state}]").wait_for(state="attached")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def press(self, name, nth=0):
        self.page.get_by_role("button", name=name, exact=True).nth(nth).click()

    def choose(self, label, option, nth=0):
        self.form.get_by_label(label, exact=True).nth(nth).select_option(label=option)

    def type(self, label, text, nth=0):
        self.form.get_by_label(label, exact=True).nth(nth).fill(text)

    def pick(self, *names, nth=0):
        self.press("Pick from the catalog…", nth)
        for name in names:
            self.press(f"Add {name}")
        self.page.locator("#catalog").get_by_role("button", name="Done").click()

    def stroke(self, *names):
        self.table._map = next(filter(None, (each.json().get("map") for each in reversed(self.answers))))
        self.page.mouse.move(*self.table.point(names[0]))
        self.page.mouse.down()
        for name in names[1:]:
            self.page.mouse.move(*self.table.point(name))
        self.page.mouse.up()

    def saved(self):
        with self.page.expect_download() as download:
            self.press("Save the file")
        return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")


def test_a_scenario_is_built_from_nothing_printed_and_played(page, lasting_server):
    desk = Desk(page, lasting_server.url)
    page.goto(f"{lasting_server.url}/workshop/")
    expect(desk.form.locator(".problem")).to_have_text("'title' is missing")
    desk.type("Title", "The <b>Mill</b>: dawn")
    desk.type("Turns", "1")

    desk.tab("Map")
    desk.type("Layout", "blank[A-K]")
    desk.settled("wrong")
    desk.choose("Paint hexes as…", "Stone building")
    desk.stroke("E5")
    desk.choose("Paint hexes as…", "Woods")
    desk.stroke("G3", "G5")
    desk.settled("wrong")

    desk.tab("German")
    desk.pick("4-6-7", "4-6-7", "8-1", "LMG")
    desk.press("Paint Set-up area")
    desk.stroke("E3", "E7")
    desk.stroke("E7")
    expect(desk.form.get_by_text("4 hexes")).to_be_visible()
    desk.press("Place 4-6-7")
    desk.stroke("E5")
    expect(page.locator("#chart .placed")).to_have_count(1)
    desk.press("Add a change")
    desk.pick("MMG", nth=1)
    desk.settled("wrong")

    desk.tab("Russian")
    desk.choose("Nationality", "British")
    desk.pick("4-5-7", "4-5-7", "4-5-7")
    desk.choose("Describe…", "The east edge")
    desk.press("Type a line")
    desk.type("Unit", "9-9", nth=1)
    expect(desk.form.locator(".unit").nth(1).locator(".problem")).to_contain_text("no unit '9-9'")
    desk.type("Unit", "9-1", nth=1)

    desk.tab("Rules")
    desk.choose("Add a special rule…", "No Double Time")
    desk.press("Add a rule as text")
    desk.type("Text", "The mill cannot burn.")
    desk.tab("Victory")
    desk.choose("Add a condition…", "Control hexes or buildings")
    desk.press("Paint Hexes")
    desk.stroke("E5")
    desk.settled()

    page.reload()
    desk.settled()
    name, text = desk.saved()
    file = parse_document(text, name).data
    assert name == "the-b-mill-b-dawn.yaml" and file["terrain"] == {"E5": "stone-building"} | dict.fromkeys(
        ("G3", "G4", "G5"), "woods"
    )
    assert file["sides"]["german"]["forces"] == [
        {"units": ["4-6-7", {"unit": "4-6-7", "at": "E5"}, "8-1", "LMG"], "set_up": ["E3", "E4", "E5", "E6"]}
    ]
    assert file["sides"]["british"]["forces"] == [{"units": ["3 x 4-5-7", "9-1"], "enter": {"edge": "east"}}]
    assert file["victory"] == {"side": "british", "control": {"hexes": ["E5"]}}

    desk.press("Card…")
    for words in ("The <b>Mill</b>: dawn", "3 × 4-5-7", "the east edge", "The mill cannot burn.", "MMG"):
        expect(page.locator("#card")).to_contain_text(words)
    desk.press("Close")

    page.get_by_label("Your side").select_option(label="as British")
    desk.press("Play")
    table = desk.table
    del table._map
    table.sit_down()
    for _ in range(80):
        if table.over:
            break
        table.play_on("E5")
    assert table.over


def test_a_file_keeps_what_has_no_form_and_broken_text_is_kept_to_be_mended(page, lasting_server):
    text = """\
# From the club's folder
Title: Crossroads
map: blank[A-K]
turns: 3
sides:
  german:
    Forces: {units: "2 x 4-6-7, 8-1", Set Up: C4 C5}  # the garrison
  russian:
    forces: {units: 4-4-7, enter: {edge: east}}
victory: {side: russian, clear: C4}
rules: {night: {nvr: 3, defender: german}}
guide: {side: german, lessons: [{step: rally, title: Rally, text: "Roll #1."}]}
"""
    desk = Desk(page, lasting_server.url)
    page.goto(f"{lasting_server.url}/workshop/")
    desk.settled("wrong")
    desk.press("New or open…")
    with page.expect_file_chooser() as chooser:
        desk.press("Open a scenario file…")
    broken = text.replace("clear: C4}", "clear: C4")
    chooser.value.set_files({"name": "club.yaml", "mimeType": "text/plain", "buffer": broken.encode("utf-16")})
    expect(page.locator("#problems")).to_contain_text("bracket opened on line 10")
    page.reload()
    expect(page.get_by_label("The scenario file")).to_have_value(broken)
    page.get_by_label("The scenario file").fill(text)
    desk.settled()
    assert desk.saved() == ("club.yaml", text)

    desk.tab("German")
    desk.type("Number of 4-6-7", "3")
    desk.choose("Nationality", "Finnish")
    desk.settled("wrong")
    desk.press("Undo")
    desk.type("Number of 4-6-7", "3")
    desk.settled()
    _, changed = desk.saved()
    expected = parse_document(text.replace('"2 x 4-6-7, 8-1"', "[3 x 4-6-7, 8-1]"), "").data
    assert parse_document(changed, "").data == expected
    assert changed.startswith("# From the club's folder\n") and "# the garrison\n    Forces:" in changed

    desk.tab("Rules")
    desk.choose("Moon", "Half")
    desk.choose("Add a special rule…", "Weather")
    desk.choose("And…", "Mud")
    desk.choose("Add a special rule…", "Molotov cocktails")
    desk.choose("Side", "Russian")
    desk.settled()
    assert parse_document(desk.saved()[1], "").data["rules"] == {
        "night": {"nvr": "3", "defender": "german", "moon": "half"},
        "weather": ["overcast", "mud"],
        "molotovs": {"side": "russian"},
    }
