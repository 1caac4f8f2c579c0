"""A ruling on a phone, from two typed hexes to a link that the opponent opens."""

from playwright.sync_api import expect

from sangar.boards.map import load_map


def pick(page, name):
    map = load_map("blank")
    x, y = map.centre(map.hex(name))
    picture = page.locator(".hexmap-picture")
    page.evaluate("scrollTo(0, 0)")
    picture.element_handle().wait_for_element_state("stable")
    box = picture.bounding_box()
    page.mouse.click(box["x"] + x * box["width"] / map.width, box["y"] + y * box["height"] / map.height)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_ruling_at_phone_width(page, lasting_server):
    page.set_viewport_size({"width": 390, "height": 780})
    page.add_init_script("localStorage.setItem('sangar-referee-map', 'blank')")  # the quickest to draw
    page.goto(f"{lasting_server.url}/referee/")
    ruling, prompt = page.locator("#ruling"), page.locator("#prompt")
    page.get_by_label("Two hexes").fill("k5 o5")
    press(page, "Trace")
    expect(ruling).to_contain_text("K5 to O5, range 4")
    expect(ruling).to_be_in_viewport(ratio=1)

    press(page, "Counters")
    expect(prompt).to_contain_text("German 4-6-7")
    pick(page, "K5")
    page.locator("[name='Give it']").select_option("LMG")
    expect(page.get_by_label("Take away the LMG")).to_be_visible()
    page.locator("[name=Side]").select_option("russian")
    expect(prompt).to_contain_text("Russian 4-4-7")
    pick(page, "O5")
    expect(page.locator(".piece")).to_have_count(2)
    page.locator("[name=Counter]").select_option("markers:dispersed-smoke")
    pick(page, "M5")
    expect(page.locator("[data-marker=dispersed-smoke]")).to_have_count(1)

    press(page, "Ask")
    pick(page, "K5")
    expect(prompt).to_have_text("Pick the target")
    pick(page, "O5")
    press(page, "LMG")
    expect(prompt).to_contain_text("FP 7 · Column 6 · DRM +2")
    expect(ruling.locator(".sum").last).to_contain_text("A24.2")
    expect(ruling.locator(".chance").first).to_contain_text("%")
    page.get_by_text("German turn · Prep fire").click()
    page.locator("[name='Dice, if rolled']").fill("12")
    page.keyboard.press("Enter")
    expect(ruling).to_contain_text("Result1MC")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    press(page, "Keep it, and ask another")
    page.locator("[name=Question]").select_option("morale")
    pick(page, "O5")
    expect(prompt).to_have_text("Choose the check below")
    page.locator("[name=Check]").select_option("NMC")
    expect(prompt).to_contain_text("broken 42%")
    page.locator("[name=Question]").select_option("illuminated")
    expect(prompt).to_contain_text("It is day")
    page.locator("[name=Light]").select_option("6")
    pick(page, "M5")
    expect(prompt).to_have_text("Not Illuminated")
    page.locator("[name=Light]").select_option("")
    expect(prompt).to_contain_text("It is day")

    press(page, "Sight")
    pick(page, "K4")
    pick(page, "O6")
    expect(ruling).to_contain_text("Clear, with a +2 Hindrance")

    press(page, "Share")
    with page.expect_download() as saving:
        press(page, "Download")
    assert "{ask: fire, by: [A], target: B, using: [inherent, LMG], dice: [1, 2]}" in saving.value.path().read_text()
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "New position")
    expect(page.locator(".piece")).to_have_count(0)
    page.locator("input[type=file]").set_input_files(saving.value.path())
    expect(ruling).to_contain_text("Result1MC")

    page.get_by_role("link", name="Odds").click()
    page.get_by_role("link", name="One big attack or two small ones?").click()
    page.locator("[name=drm]").fill("-2")
    expect(page.locator("#findings .verdict").first).to_have_text("Two small ones")
    page.goto(link)
    expect(ruling).to_contain_text("K4 to O6")
    expect(page.locator(".piece")).to_have_count(2)
