/** Stepping back through a game: as the player knew it, or with nothing hidden once it is over. */

import { fill, find, html } from "../sangar/dom.js";
import { HttpError } from "../sangar/http.js";
import { button, complain } from "./popups.js";
import { preferences } from "./preferences.js";

/** @typedef {import("./types.js").LogLine} LogLine */

const STEP_MS = 1100;
const LEAST_STEP_MS = 250;

/**
 * @param {import("./session.js").AnySession} session
 * @param {(position: any, log: LogLine[], news: LogLine[]) => void} show
 * @param {{from: number | null, leave: (value?: unknown) => void}} [interlude] in a game that goes on: the length of
 *   the log from which to play by itself, if any, and what ends it
 */
export async function offerReplay(session, show, interlude) {
  /** @type {number[]} the length of the log at each moment */
  const all = await session.ask("moments");
  const moments = all.filter((lines) => lines <= session.log.length);
  let [playing, left] = [false, false];
  const last = moments.length - 1;
  const slider = html("input", { type: "range", min: 0, max: last, value: last, "aria-label": "Moment of the game" });

  /** @param {number} wanted */
  async function go(wanted) {
    const moment = Math.max(0, Math.min(last, wanted));
    slider.valueAsNumber = moment;
    try {
      const position = await session.ask(`moments/${moment}`);
      if (moment === slider.valueAsNumber) await session.followMap(position.terrain);
      if (left || moment !== slider.valueAsNumber) return;
      show(
        position,
        session.log.slice(0, moments[moment]),
        session.log.slice(moments[moment - 1] ?? 0, moments[moment]),
      );
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      complain(error.message);
    }
  }

  /** @param {number} wanted */
  function step(wanted) {
    playing = false;
    return go(wanted);
  }

  /** @param {number} from */
  async function play(from) {
    playing = true;
    for (let moment = from; playing && moment <= last; moment++) {
      await go(moment);
      await new Promise((resolve) => setTimeout(resolve, Math.max(LEAST_STEP_MS, STEP_MS * preferences.pace)));
    }
    if (playing) leave();
  }

  function leave() {
    [playing, left] = [false, true];
    interlude?.leave();
  }

  slider.oninput = () => step(slider.valueAsNumber);
  fill(
    find("#prompt-actions", HTMLElement),
    button("Start", "", () => step(0), { class: "quiet" }),
    button("Back", ",", () => step(slider.valueAsNumber - 1)),
    slider,
    button("Forward", ".", () => step(slider.valueAsNumber + 1)),
    interlude
      ? button("Back to the game", "Space", leave, { class: "primary", id: "leave-replay" })
      : html("a", { class: "button primary", href: `/games/${session.id}/result` }, "Result"),
  );
  if (!interlude) return;
  const { from } = interlude;
  find("#prompt", HTMLElement).textContent = from === null ? "Replay" : "Replay: since you last looked";
  delete find("#prompt-actions", HTMLElement).dataset.shape;
  if (from !== null)
    await play(
      Math.max(
        0,
        moments.findLastIndex((lines) => lines <= from),
      ),
    );
}
