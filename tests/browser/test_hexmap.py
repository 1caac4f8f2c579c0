"""The map's geometry and gestures, apart from any game."""

import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
  const { html, svg } = await import("/static/sangar/dom.js");
  const { HexMap } = await import("/static/sangar/hexmap.js");
  const { drawCounter } = await import("/static/sangar/counters.js");
  const hexes = [];
  for (let column = 0; column <= 32; column++) {
    for (let row = 0; row <= 10 - (column & 1); row++) {
      const [name, x, y] = [`${column}/${row}`, column * 56.25, (row + (column & 1) / 2) * 64.5];
      hexes.push({ hex: [column, row], name, label: name, x, y, printed: column > 15 });
    }
  }
  const container = html("div", { style: "position: fixed; inset: 50px 0 0 30px" });
  document.body.replaceChildren(container);
  window.map = new HexMap(container, { width: 1800, height: 645, picture: "/static/sangar/logo.svg", hexes });
  window.heard = [];
  map.onHexClick(({ name }) => heard.push(name));
  map.onHexHover((entry) => (window.hovered = entry?.name));
  const { x, y } = map.centre([10, 5]);
  const counter = drawCounter({ kind: "squad", colour: "#9db7c9", strength: "4-6-7", letter: "A" });
  const onclick = () => heard.push("counter");
  map.layer("units").append(svg("g", { transform: `translate(${x} ${y})`, onclick }, counter));
}"""


@pytest.fixture
def page(page, lasting_server):
    page.goto(f"{lasting_server.url}/no-game")
    for sheet in ("hexmap", "counters"):
        page.add_style_tag(url=f"/static/sangar/{sheet}.css")
    page.evaluate(SET_UP)
    return page


def on_screen(page, hex):
    point = page.evaluate("hex => map.viewport.toClient(map.centre(hex).x, map.centre(hex).y)", hex)
    return point["x"], point["y"]


def counter_on_screen(page):
    box = page.locator(".counter-card").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_click_reaches_the_counter_and_then_its_hex(page):
    page.get_by_role("img", name="4-6-7 squad A").click()
    page.mouse.click(*on_screen(page, [3, 2]))
    page.mouse.click(700, 60)
    assert page.evaluate("heard") == ["counter", "10/5", "3/2"]


def test_hover_follows_the_pointer_off_the_map(page):
    page.mouse.move(*on_screen(page, [3, 2]))
    assert page.evaluate("hovered") == "3/2"
    page.mouse.move(700, 60)
    assert page.evaluate("hovered") is None


def test_drag_moves_the_map_and_is_no_click(page):
    x, y = counter_on_screen(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y - 40, steps=4)
    page.mouse.up()
    assert counter_on_screen(page) == pytest.approx((x + 120, y - 40), abs=1.5)
    assert page.evaluate("heard") == []
    page.mouse.click(x + 120, y - 40)
    assert page.evaluate("heard") == ["counter", "10/5"]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_wheel_zooms_about_the_pointer_and_comes_to_rest_unstretched(page, motion):
    page.emulate_media(reduced_motion=motion)
    content = page.locator(".viewport-content")
    width, place = content.evaluate("element => element.style.width"), counter_on_screen(page)
    page.mouse.move(*place)
    page.mouse.wheel(0, -200)
    expect(content).not_to_have_css("width", width)
    expect(page.locator(".viewport-content[style*=scale]")).to_have_count(0)
    assert page.evaluate("map.viewport.scale") > 1
    assert counter_on_screen(page) == pytest.approx(place, abs=2)


def test_two_fingers_pinch_and_one_taps(page):
    devtools = page.context.new_cdp_session(page)
    x, y = counter_on_screen(page)
    scale = page.evaluate("map.viewport.scale")

    def touch(kind, *offsets):
        points = [{"id": finger, "x": x + offset, "y": y} for finger, offset in enumerate(offsets)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", -50, 50)
    touch("touchMove", -75, 75)
    touch("touchMove", -100, 100)
    touch("touchEnd")
    assert page.evaluate("map.viewport.scale") == pytest.approx(2 * scale, rel=0.02)
    assert counter_on_screen(page) == pytest.approx((x, y), abs=2)
    page.evaluate("void (window.tapped = new Promise((done) => map.onHexClick(done)))")
    touch("touchStart", 0)
    touch("touchEnd")
    patience = "new Promise((done) => setTimeout(done, 30000))"
    assert page.evaluate(f"Promise.race([tapped, {patience}]).then(() => heard)") == ["counter", "10/5"]


def test_map_cannot_be_lost(page):
    page.evaluate("map.viewport.zoomBy(1000); map.viewport.panBy(1e6, 1e6)")
    assert page.evaluate("map.viewport.scale") == 4
    assert page.evaluate("map.viewport.toMap(735, 475)") == pytest.approx({"x": 1930, "y": 775})


def test_reveal_moves_only_for_what_is_off_screen(page):
    page.evaluate("map.viewport.fit({x: 0, y: 0, width: 600, height: 400})")
    assert page.evaluate("map.viewport.reveal(300, 200)") is False
    assert page.evaluate("map.viewport.reveal(1687.5, 322.5)") is True
    assert page.evaluate("map.viewport.toClient(1800, 322.5).x") == pytest.approx(1440 - 150, abs=1)  # the map's edge
    assert on_screen(page, [30, 5])[1] == pytest.approx(475, abs=1)


def test_fitted_map_follows_the_window(page):
    page.set_viewport_size({"width": 962, "height": 700})
    expect(page.locator(".viewport-content")).to_have_css("width", "900px")


def test_geometry_carries_on_past_the_edge(page):
    assert page.evaluate("map.corner([2, 1], 0)") == {"x": 93.75, "y": 32.25}
    assert page.evaluate("map.corner([2, 1], 2)") == {"x": 150, "y": 64.5}
    assert page.evaluate("map.centre([-1, 0])") == {"x": -56.25, "y": 32.25}


def test_only_unprinted_hexes_are_labelled(page):
    expect(page.locator(".hexmap-labels text")).to_have_count(8 * 11 + 8 * 10)
