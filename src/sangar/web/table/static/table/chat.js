/** Below the log of an online game: who is playing, the state of the connection, and what the players say. */

import { fill, find, html } from "../sangar/dom.js";
import { HttpError } from "../sangar/http.js";
import { complain } from "./popups.js";

const LONGEST = 1000;

export class Chat {
  /** How many messages the page has. */
  length = 0;
  #lines = html("div", { id: "messages", role: "log", "aria-label": "Messages", tabindex: 0, hidden: true });
  #state = html("p", { id: "connection", class: "notice bad small", role: "status", hidden: true });

  /**
   * @param {import("./session.js").AnySession} session
   * @param {import("./types.js").OnlineFacts} facts
   */
  constructor(session, facts) {
    this.session = session;
    this.facts = facts;
    const players = session.briefing.sides.map(({ id, name }) => `${facts.players[id]} (${name})`).join(" against ");
    const dice = html(
      "a",
      { href: `/online/games/${session.id}/dice`, title: `The hash of the seed is ${facts.seed_hash}` },
      `Dice ${facts.seed_hash.slice(0, 8)}…`,
    );
    const section = find("#chat", HTMLElement);
    section.hidden = false;
    fill(
      section,
      this.#state,
      html("p", { class: "row spread small muted" }, html("span", {}, !session.side && "Watching ", players), dice),
      session.side && [this.#lines, this.#form()],
    );
  }

  /** @param {string} trouble with the connection, or "" */
  report(trouble) {
    if (trouble !== this.#state.textContent) this.#state.textContent = trouble;
    this.#state.hidden = !trouble;
  }

  async fetch() {
    const after = this.length;
    /** @type {{side: string, text: string, deed: boolean, sent: string}[]} */
    const found = await this.session.ask(`chat?after=${after}`);
    for (const { side, text, deed, sent } of found.slice(this.length - after)) {
      const name = html("b", {}, this.facts.players[side], deed ? " " : ": ");
      const style = `--side: ${this.session.sideNamed(side)?.colour}`;
      this.#lines.append(
        html("p", { class: deed ? "deed" : "", style, title: new Date(sent).toLocaleString() }, name, text),
      );
      this.length += 1;
    }
    this.#lines.hidden = !this.length;
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  #form() {
    /** @type {HTMLInputElement} */
    const input = html("input", {
      id: "say",
      type: "text",
      maxlength: LONGEST,
      autocomplete: "off",
      placeholder: "Say something",
      "aria-label": "A message to your opponent",
      onkeydown: (event) => event.key === "Escape" && input.blur(),
    });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = input.value.trim();
      if (!text) return;
      input.value = "";
      try {
        await this.session.ask("chat", { text });
      } catch (error) {
        if (!(error instanceof HttpError)) throw error;
        input.value ||= text;
        return complain(error.message);
      }
      await this.fetch().catch(() => {}); // the next look at the game fetches it
    };
    return html("form", { class: "row", onsubmit }, input, html("button", { class: "small" }, "Send"));
  }
}
