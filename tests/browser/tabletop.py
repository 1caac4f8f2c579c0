"""A player's hands on the table: every action in a game is a real click or key."""

import json
import math

PATIENCE = 90_000
"""Milliseconds. A first game waits for the line of sight kernel to compile."""


def _upload(save):
    return {"name": "game.sangar", "mimeType": "application/octet-stream", "buffer": save}


class Tabletop:
    def __init__(self, page, url, pace=0):
        self.page = page
        self.url = url
        page.set_default_timeout(PATIENCE)
        page.add_init_script(f"localStorage.setItem('sangar-table', {json.dumps(json.dumps({'pace': pace}))})")
        page.on("dialog", lambda question: question.accept())

    def start(self, title=None, file=None, side=None, opponent=None, ticks=None):
        """From the home page to the map, by a shipped scenario's title or a file."""
        page = self.page
        page.goto(self.url)
        if file:
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Open a scenario file").click()
            chooser.value.set_files(file)
        else:
            page.get_by_role("button", name=f"Play {title}").click()
        if side:
            page.locator(f"#start [name=side][value={side}]").check()
        if opponent:
            page.locator("#start [name=opponent]").select_option(opponent)
        for name, wanted in (ticks or {}).items():
            page.locator(f"#start [name={name}]").set_checked(wanted)
        page.get_by_role("button", name="Start the game").click()
        self.sit_down()

    def load(self, save):
        """Open a saved game. It goes straight to the API, which saves drawing the home page."""
        token = "a" * 32
        answer = self.page.request.post(
            f"{self.url}/api/games/import",
            multipart={"file": _upload(save)},
            headers={"Cookie": f"sangar_csrf={token}", "X-CSRFToken": token},
        )
        assert answer.ok, answer.text()
        self.page.goto(self.url + answer.json()["url"])

    def load_from_home_page(self, save):
        self.page.goto(self.url)
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Import a saved game").click()
        chooser.value.set_files(_upload(save))

    def sit_down(self):
        self.page.get_by_role("button", name="To the map").click()
        self.ready()

    @property
    def game(self):
        return f"{self.url}/api/games/{self.page.locator('#heading').get_attribute('data-game')}"

    def view(self, side):
        return self.page.request.get(f"{self.game}/sides/{side}").json()

    def ready(self):
        # Not `expect`, which describes the whole page each time that it finds it unready, at seconds of CPU a click.
        self.page.locator("body[data-state=ready]").wait_for(state="attached", timeout=PATIENCE)

    @property
    def step(self):
        return self.page.locator("#prompt-bar").get_attribute("data-step")

    @property
    def over(self):
        return self.page.locator("body").get_attribute("data-over") == "yes"

    def hexes(self):
        if not hasattr(self, "_map"):
            self._map = self.page.request.get(self.game).json()["map"]
        return {entry["name"]: entry for entry in self._map["hexes"]}

    def point(self, name):
        """Where a hex is on the screen, once the map has stopped moving."""
        entry, picture = self.hexes()[name], self.page.locator(".hexmap-picture")
        box = None
        while box != (box := picture.bounding_box()):
            self.page.wait_for_timeout(25)
        scale = box["width"] / self._map["width"]
        return box["x"] + entry["x"] * scale, box["y"] + entry["y"] * scale

    def uncover(self, name):
        """Where a hex is, after dragging it into the clear if it is off the screen or under a card."""
        frame = self.page.locator("#map").bounding_box()
        middle = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
        on_map = "([x, y]) => document.elementFromPoint(x, y)?.matches('#map, .viewport-content') ?? false"
        while not self.page.evaluate(on_map, list(point := self.point(name))):
            self.page.mouse.move(*middle)
            self.page.mouse.down()
            self.page.mouse.move(*(m + max(-200, min(200, m - p)) for m, p in zip(middle, point, strict=True)), steps=3)
            self.page.wait_for_timeout(150)  # at rest, or the map would glide on
            self.page.mouse.up()
        return point

    def hover(self, name):
        self.page.mouse.move(*self.point(name))

    def click(self, name, menu=None):
        """Click a hex. If a menu asks what was meant, take the item that starts with `menu`, or else the first."""
        self.page.mouse.click(*self.uncover(name))
        if self.page.locator("#menu").is_visible():
            self.page.get_by_role("menuitem", name=menu).first.click()
        self.ready()

    def press(self, selector):
        self.page.locator(selector).click()
        self.ready()

    def key(self, key):
        self.page.keyboard.press(key)
        self.ready()

    def button(self, name):
        """Press a button of the panel, even one that is folded away."""
        panel = self.page.locator("#panel")
        wanted = panel.locator("button:not(.chip)").filter(has_text=name).first
        if not wanted.is_visible():
            panel.get_by_text("Other actions").click()
        wanted.click()
        self.ready()

    def pass_until(self, step):
        self._pass(lambda: self.step == step, f"no {step} step")

    def pass_until_asked(self):
        self._pass(self.page.locator("#question").is_visible, "no question")

    def _pass(self, reached, failure):
        for _ in range(12):
            if reached():
                return
            self.press("#done")
        raise AssertionError(failure)

    def roll(self, faces):
        """Type the faces of the player's own dice."""
        for face in faces.replace(" ", ""):
            self.key(face)

    def marked(self, kind):
        """The names of the hexes marked as a `destination` or a `target`."""
        return self.page.locator(f"[data-layer=choices] .{kind}").evaluate_all("all => all.map(e => e.dataset.hex)")

    def play_on(self, goal):
        """Make one decision as a plain player would: shoot if he can, and otherwise head for the `goal` hex."""
        page, step = self.page, self.step
        if page.locator("#question").is_visible():
            return self.press("#question button >> nth=0")
        if page.locator("#confirm").is_visible():
            return self.key("f")
        if page.locator("#chore").is_visible():
            return self.press("#chore")
        obliged = "blocked" in page.locator("#done").get_attribute("class")
        if obliged or "fire" in step or step in ("movement", "advance"):
            if not obliged:
                self.press("#next")
            there = self.hexes()[goal]

            def gap(name):
                return math.dist(*((hex["x"], hex["y"]) for hex in (self.hexes()[name], there)))

            if places := self.marked("target") or self.marked("destination"):
                return self.click(min(places, key=gap))
        return self.press("#done")

    def log(self):
        return self.page.locator("#log").inner_text()
