/** The editor's map, and the tool that is in the player's hand. */

import { pickByKeys } from "../sangar/cursor.js";
import { fill, find, html, svg } from "../sangar/dom.js";
import { HexMap } from "../sangar/hexmap.js";
import { button } from "./controls.js";

/** @typedef {import("../sangar/hexmap.js").MapHex} MapHex */
/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} prompt
 * @property {(entries: MapHex[]) => unknown} [stroke] the hexes that a press went through, in order
 * @property {(entry: MapHex, beside: MapHex | null) => unknown} [click] with the hex across the nearest side
 */

export class Chart {
  /** @type {HexMap | null} */
  map = null;
  /** @type {Tool | null} */
  tool = null;
  #element;
  #changed;
  #prompt = find("#prompt", HTMLElement);
  #pointed = html("div", { class: "chart-hex" });

  /**
   * @param {HTMLElement} element
   * @param {(tool?: Tool) => void} changed asked to change the tool
   * @param {(id: string) => void} counterClicked with no tool in hand
   */
  constructor(element, changed, counterClicked) {
    this.#element = element;
    this.#changed = changed;
    /** @type {(text: string, name: string, act: (view: HexMap["viewport"]) => void) => HTMLElement} */
    const zoom = (text, name, act) => button(text, () => this.map && act(this.map.viewport), { "aria-label": name });
    const zooms = [
      zoom("−", "Zoom out", (view) => view.zoomBy(1 / 1.5)),
      zoom("+", "Zoom in", (view) => view.zoomBy(1.5)),
      zoom("Fit", "Fit the whole map", (view) => view.fit()),
    ];
    element.append(this.#pointed, html("div", { class: "chart-zoom segmented" }, zooms));
    element.addEventListener("pointerdown", (event) => this.#beginStroke(event), { capture: true });
    element.addEventListener("click", ({ target }) => {
      const id = target instanceof Element && target.closest("[data-line]")?.getAttribute("data-line");
      if (id && !this.tool) setTimeout(() => counterClicked(id)); // or this click would reach the tool that it takes up
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.tool && changed());
  }

  /** @param {import("../sangar/hexmap.js").MapData} data */
  show(data) {
    if (this.map) {
      const resized = data.width !== this.map.data.width || data.height !== this.map.data.height;
      this.map.update(data);
      return resized && this.map.viewport.fit();
    }
    const map = (this.map = new HexMap(this.#element, data));
    for (const name of ["areas", "counters", "stroke", "pointer"]) map.layer(name);
    find("img", HTMLImageElement, this.#element).alt = "The scenario's map";
    map.onHexClick((entry, event) => this.tool?.click?.(entry, this.#beside(map, entry, event)));
    pickByKeys(map, this.#element, (entry, before) => {
      this.tool?.stroke?.([entry]);
      this.tool?.click?.(entry, before);
    });
    map.onHexHover((entry) => {
      this.#pointed.textContent = entry && `${entry.name} · ${/** @type {any} */ (entry).terrain}`;
      fill(map.layer("pointer"), entry && this.tool && svg("path", { class: "pointed", d: map.outline(entry.hex, 2) }));
    });
  }

  /** @param {Tool | null} tool */
  take(tool) {
    this.tool = tool;
    this.#prompt.classList.toggle("in-hand", Boolean(tool));
    this.#element.classList.toggle("in-hand", Boolean(tool));
    if (!tool) return fill(this.#prompt, "Drag to move the map, and scroll to zoom. Click a counter to move it.");
    const panning = tool.stroke && html("span", { class: "muted" }, " Shift and drag moves the map.");
    fill(
      this.#prompt,
      html("span", {}, tool.prompt, panning),
      button("Done", () => this.#changed(), { class: "small primary" }),
    );
  }

  /** @type {(text: string, tool: Tool, name?: string) => HTMLButtonElement} */
  toolButton(text, tool, name = text) {
    const held = this.tool?.id === tool.id;
    return button(text, () => this.#changed(held ? undefined : tool), { "aria-pressed": held, "aria-label": name });
  }

  /** @type {(map: HexMap, entry: MapHex, event: MouseEvent) => MapHex | null} */
  #beside(map, entry, event) {
    const { x, y } = map.viewport.toMap(event.clientX, event.clientY);
    const near = map.data.hexes.filter((each) => each !== entry && Math.hypot(each.x - entry.x, each.y - entry.y) < 70);
    return near.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))[0] ?? null;
  }

  /** @param {PointerEvent} press which would otherwise move the map */
  #beginStroke(press) {
    const { map, tool } = this;
    const onControl = press.target instanceof Element && press.target.closest(".chart-zoom");
    if (!map || !tool?.stroke || press.button || press.shiftKey || onControl) return;
    if (!map.hexAt(press.clientX, press.clientY)) return;
    press.stopPropagation();
    /** @type {Set<MapHex>} */
    const entries = new Set();
    const lifted = new AbortController();
    let last = press;
    const extend = (/** @type {PointerEvent} */ event) => {
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const steps = Math.ceil(Math.hypot(dx, dy) / (12 * map.viewport.scale)) || 1;
      for (let step = 1; step <= steps; step++) {
        const entry = map.hexAt(last.clientX + (dx * step) / steps, last.clientY + (dy * step) / steps);
        if (entry) entries.add(entry);
      }
      last = event;
      fill(
        map.layer("stroke"),
        svg("path", { class: "stroke", d: [...entries].map(({ hex }) => map.outline(hex)).join("") }),
      );
    };
    const end = (/** @type {PointerEvent} */ event) => {
      lifted.abort();
      fill(map.layer("stroke"));
      if (event.type === "pointerup") tool.stroke?.([...entries]);
    };
    extend(press);
    addEventListener("pointermove", extend, { signal: lifted.signal });
    addEventListener("pointerup", end, { signal: lifted.signal });
    addEventListener("pointercancel", end, { signal: lifted.signal });
  }
}
