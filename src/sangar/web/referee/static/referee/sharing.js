/** The pane for taking a position away, and bringing one in: as a link, a file or text. */

import { html } from "../sangar/dom.js";
import { emptyPosition } from "./bench.js";
import { blanks, button, typed } from "./controls.js";

export class SharePane {
  /** What has been typed over the position's text, and what that was. */
  #edit = { text: "", over: "" };
  #copied = "";

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
  }

  prompt = () => "";
  marks = () => ({});
  click() {}

  draw() {
    const { bench } = this;
    const { text, situation } = bench.heard;
    const origin = document.querySelector("meta[name=public-url]")?.getAttribute("content") ?? location.origin;
    const link = bench.link && origin + bench.link;
    /** @type {HTMLInputElement} */
    const address = html("input", {
      name: "Link",
      "aria-label": "Link",
      readonly: true,
      value: link,
      onfocus: () => address.select(),
    });
    /** @type {HTMLInputElement} */
    const picker = html("input", {
      type: "file",
      accept: ".yaml,.yml,.txt",
      hidden: true,
      onchange: () => this.#upload(picker),
    });
    const oninput = () => (this.#edit = { text: editor.value, over: text });
    const editor = html("textarea", { name: "Text", rows: 10, spellcheck: "false", oninput });
    editor.value = this.#edit.over === text ? this.#edit.text : text;
    return [
      link
        ? address
        : html(
            "p",
            { class: "notice" },
            "This position is too large for a link. Download it, or it is lost when you leave.",
          ),
      html(
        "div",
        { class: "row" },
        link &&
          button(this.#copied === link ? "Copied" : "Copy the link", () => this.#copy(address), {
            class: "small primary",
          }),
        button("Download", () => this.#download()),
        button("Open a file…", () => picker.click()),
        button("New position", () => ((bench.sight = ""), bench.open({ text: emptyPosition(situation.map) }))),
        picker,
      ),
      blanks(typed("Title", situation.title, (title) => bench.change((now) => (now.title = title)), {}, true)),
      html("label", { class: "field" }, "As a situation file. Edit it, or paste a file or somebody's link.", editor),
      html(
        "div",
        { class: "row" },
        button("Use this text", () => this.#use(editor.value)),
      ),
    ];
  }

  /** @param {string} text */
  #use(text) {
    const packed = text.trim().match(/^\S*#p=([\w-]*)\S*$/)?.[1];
    this.bench.open(packed ? { packed } : { text, name: "The text" });
  }

  /** @param {HTMLInputElement} address */
  async #copy(address) {
    try {
      await navigator.clipboard.writeText(address.value);
    } catch {
      return address.focus(); // a browser may keep its clipboard from the page, and then the link is selected
    }
    this.#copied = address.value;
    this.bench.redraw();
  }

  #download() {
    const { text, situation } = this.bench.heard;
    const name =
      situation.title
        ?.toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-")
        .slice(0, 60) || "position";
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    html("a", { href, download: `${name}.yaml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {HTMLInputElement} picker */
  #upload({ files }) {
    if (!files?.length) return;
    const form = new FormData();
    form.append("file", files[0]);
    this.bench.sight = "";
    this.bench.open(form);
  }
}
