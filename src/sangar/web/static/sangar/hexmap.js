/** A map's picture and hex grid, with layers to draw on. It needs hexmap.css. */

import { html, svg } from "./dom.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./viewport.js").Point} Point */
/** @typedef {readonly number[]} Hex its column and row */
/**
 * @typedef {object} MapHex
 * @property {[number, number]} hex
 * @property {string} name such as "2CC6"
 * @property {string} label such as "CC6"
 * @property {number} x of its centre, in map pixels
 * @property {number} y
 * @property {boolean} printed whether the picture already shows its sides, centre dot and label
 */
/** @typedef {{width: number, height: number, picture: string, hexes: MapHex[]}} MapData */

const RADIUS = 37.5;
const HALF_HEIGHT = 32.25;
const CORNERS = [
  [-RADIUS / 2, -HALF_HEIGHT],
  [RADIUS / 2, -HALF_HEIGHT],
  [RADIUS, 0],
  [RADIUS / 2, HALF_HEIGHT],
  [-RADIUS / 2, HALF_HEIGHT],
  [-RADIUS, 0],
];
const MARGIN = 130;

export class HexMap {
  /**
   * Square pieces that reach out of their hex. To point at one is to point at that hex.
   *
   * @type {{hex: Hex, at: Point, half: number}[]}
   */
  overhangs = [];
  #container;
  #content;
  #pieces;
  #picture;
  #lines;
  /** @type {Map<string, SVGGElement>} */
  #layers = new Map();
  /** @type {Map<string, MapHex>} */
  #byHex;

  /**
   * @param {HTMLElement} container which the page must give a size. What it already holds stays, above the map.
   * @param {MapData} data
   */
  constructor(container, data) {
    const { width, height, picture, hexes } = data;
    const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
    this.data = data;
    this.#byHex = new Map(hexes.map((entry) => [String(entry.hex), entry]));
    this.#container = container;
    this.#pieces = svg("svg", { class: "hexmap-pieces", ...frame });
    const waiting = html("p", { class: "notice hexmap-waiting" }, "Drawing the map. A new board takes a few seconds…");
    const onload = () => waiting.remove();
    const onerror = () => (waiting.textContent = "The picture of the map could not be loaded. Reload the page.");
    this.#picture = html("img", {
      class: "hexmap-picture",
      src: picture,
      alt: "",
      draggable: "false",
      onload,
      onerror,
    });
    this.#lines = svg("svg", { class: "hexmap-grid", "aria-hidden": true, ...frame }, this.#grid());
    this.#content = html("div", {}, this.#picture, this.#lines, this.#pieces);
    container.classList.add("hexmap");
    container.prepend(this.#content, waiting);
    this.viewport = new Viewport(container, this.#content, { width, height, margin: MARGIN });
  }

  /** @param {MapData} data with other terrain, or more boards. The old picture stays until the new one has come. */
  update(data) {
    const { width, height } = data;
    if (width !== this.data.width || height !== this.data.height) {
      for (const layer of [this.#pieces, this.#lines]) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.#keepPicture(this.data, data);
      this.viewport.setSize(width, height);
    }
    this.data = data;
    this.#byHex = new Map(data.hexes.map((entry) => [String(entry.hex), entry]));
    this.#picture.src = data.picture;
    this.#lines.replaceChildren(...this.#grid());
  }

  /**
   * At its old size, which would otherwise be stretched over the new map.
   *
   * @param {MapData} old
   * @param {MapData} next
   */
  #keepPicture(old, next) {
    const { style } = this.#picture;
    [style.width, style.height] = [`${(100 * old.width) / next.width}%`, `${(100 * old.height) / next.height}%`];
    this.#picture.addEventListener("load", () => (style.width = style.height = ""), { once: true });
  }

  /**
   * A group to draw in, in map pixels. Each is made on first use, above those made before.
   *
   * @param {string} name
   */
  layer(name) {
    const layer = this.#layers.get(name) ?? this.#pieces.appendChild(svg("g", { "data-layer": name }));
    this.#layers.set(name, layer);
    return layer;
  }

  /**
   * @param {Hex} hex
   * @returns {MapHex | null} null off the map
   */
  entry(hex) {
    return this.#byHex.get(String(hex)) ?? null;
  }

  /**
   * @param {Hex} hex which may lie off the map
   * @returns {Point}
   */
  centre(hex) {
    const known = this.entry(hex) ?? this.data.hexes[0];
    const rows = hex[1] - known.hex[1] + ((hex[0] & 1) - (known.hex[0] & 1)) / 2;
    return { x: known.x + (hex[0] - known.hex[0]) * 1.5 * RADIUS, y: known.y + rows * 2 * HALF_HEIGHT };
  }

  /**
   * @param {Hex} hex
   * @param {number} corner 0 is the left end of the top side; they count clockwise, and 6 is 0 again
   * @returns {Point}
   */
  corner(hex, corner) {
    const { x, y } = this.centre(hex);
    const [dx, dy] = CORNERS[((corner % 6) + 6) % 6];
    return { x: x + dx, y: y + dy };
  }

  /**
   * @param {Hex} hex
   * @param {number} [inset] how far inside its sides to draw
   * @returns {string} the data of a path
   */
  outline(hex, inset = 0) {
    const { x, y } = this.centre(hex);
    const scale = 1 - inset / HALF_HEIGHT;
    return `M${CORNERS.map(([dx, dy]) => `${x + dx * scale} ${y + dy * scale}`).join("L")}Z`;
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {MapHex | null}
   */
  hexAt(clientX, clientY) {
    const { x, y } = this.viewport.toMap(clientX, clientY);
    let nearest = null;
    let least = 1.02; // a little past the sides, so that rounded centres leave no cracks
    for (const entry of this.data.hexes) {
      const down = Math.abs(y - entry.y) / HALF_HEIGHT;
      const reach = Math.max(down, Math.abs(x - entry.x) / RADIUS + down / 2);
      if (reach < least) [nearest, least] = [entry, reach];
    }
    return nearest;
  }

  /** @param {(entry: MapHex, event: MouseEvent) => void} listener hears each click in a hex that no piece stopped */
  onHexClick(listener) {
    this.#container.addEventListener("click", (event) => {
      const entry = this.#hexUnder(event);
      if (entry) listener(entry, event);
    });
  }

  /** @param {(entry: MapHex | null, event: PointerEvent) => void} listener hears when the hex pointed at changes */
  onHexHover(listener) {
    /** @type {MapHex | null} */
    let hovered = null;
    /** @type {(entry: MapHex | null, event: PointerEvent) => void} */
    const hover = (entry, event) => {
      if (entry !== hovered) listener((hovered = entry), event);
    };
    this.#container.addEventListener("pointermove", (event) => {
      if (!this.#container.classList.contains("dragging")) hover(this.#hexUnder(event), event);
    });
    this.#container.addEventListener("pointerleave", (event) => hover(null, event));
  }

  /** @param {MouseEvent} event */
  #hexUnder(event) {
    // By its path, since a piece's own listener may have taken the target out of the page.
    const onMap = event.target === this.#container || event.composedPath().includes(this.#content);
    if (!onMap) return null;
    const { x, y } = this.viewport.toMap(event.clientX, event.clientY);
    const piece = this.overhangs.find(({ at, half }) => Math.max(Math.abs(x - at.x), Math.abs(y - at.y)) < half);
    return piece ? this.entry(piece.hex) : this.hexAt(event.clientX, event.clientY);
  }

  #grid() {
    const bare = this.data.hexes.filter(({ printed }) => !printed);
    const dots = bare.map(({ x, y }) => `M${x} ${y}h0`).join("");
    return [
      // One path, so that a side shared by two hexes is no darker than the others.
      svg("path", { class: "hexmap-sides", d: bare.map(({ hex }) => this.outline(hex)).join("") }),
      svg("path", { class: "hexmap-dot-rims", d: dots }),
      svg("path", { class: "hexmap-dots", d: dots }),
      svg("g", { class: "hexmap-labels" }, ...bare.map((entry) => this.#label(entry))),
    ];
  }

  /** @param {MapHex} entry */
  #label({ label, x, y }) {
    const anchor = x < 10 ? "start" : x > this.data.width - 10 ? "end" : "middle";
    const nudge = { start: 2, middle: 0, end: -2 }[anchor];
    return svg("text", { x: x + nudge, y: y < HALF_HEIGHT - 4 ? y + 27 : y - 22.5, "text-anchor": anchor }, label);
  }
}
