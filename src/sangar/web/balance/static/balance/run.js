/** The page of a run: its progress, stopping and resuming it, and opening its games. */

import { find } from "../sangar/dom.js";
import { get, HttpError, post } from "../sangar/http.js";

/**
 * @typedef {{id: string, url: string, title: string, players: string, played: number, size: number, problem: string,
 *   state: "waiting" | "playing" | "stopped" | "finished"}} Standing
 */

const POLL_MS = 1000;
const element = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));
/** @type {Standing} */
const given = JSON.parse(element("given").textContent ?? "");
const address = `/api/balance/runs/${given.id}`;
const active = (/** @type {Standing} */ { state }) => state === "waiting" || state === "playing";

/** @type {{played: number, time: number} | null} when a game was first seen to end, to tell the pace from */
let first = null;

/** @param {Standing} run */
function timeLeft({ played, size }) {
  if (played > given.played) first ??= { played, time: Date.now() };
  if (!first || played < first.played + 2) return "";
  const minutes = Math.round(((Date.now() - first.time) * (size - played)) / (played - first.played) / 60_000);
  return minutes < 2 ? " A minute or so is left." : ` About ${minutes} minutes are left.`;
}

/** @param {string} text */
function complain(text) {
  element("problem").textContent = text;
  element("problem").hidden = !text;
}

/** @param {Standing} run */
function show(run) {
  const count = `${run.played} of ${run.size} games`;
  const words = {
    waiting: `Waiting for its turn, after ${count}.`,
    playing: `Played ${count}.${timeLeft(run)} It goes on if you leave this page.`,
    stopped: `Stopped after ${count}.`,
    finished: `All ${run.size} games have been played.`,
  }[run.state];
  if (element("standing").textContent !== words) element("standing").textContent = words;
  element("run").dataset.state = run.state;
  find("progress", HTMLProgressElement).value = run.played;
  element("stop").hidden = !active(run);
  element("resume").hidden = run.state !== "stopped";
  element("so-far").hidden = run.played <= given.played;
  complain(run.problem && `It could not go on: ${run.problem}.`);
}

/**
 * @param {() => Promise<unknown>} work
 * @param {(message: string) => void} [failed]
 */
async function attempt(work, failed = complain) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    failed(error.message);
  }
}

async function follow() {
  for (let run = given; active(run);) {
    await pause();
    await attempt(async () => show((run = await get(address))));
    if (!active(run)) location.reload();
  }
}

/**
 * @param {number} number
 * @param {string} balance
 */
function replay(number, balance) {
  const dialog = find("#replaying", HTMLDialogElement);
  const say = (/** @type {string} */ text) => void (find("p", HTMLElement, dialog).textContent = text);
  let wanted = true;
  dialog.onclose = () => (wanted = false);
  say(`Game ${number} is being played again from its seed, and checked against the one that was counted…`);
  dialog.showModal();
  return attempt(async () => {
    while (wanted) {
      const { url } = await post(`${address}/replay`, { number, balance });
      if (url && wanted) return (dialog.close(), location.assign(url));
      await pause();
    }
  }, say);
}

for (const verb of ["stop", "resume"]) {
  element(verb).onclick = () => attempt(() => post(`${address}/${verb}`).then(() => location.reload()));
}
for (const form of document.querySelectorAll("#replay-listed, #replay-any")) {
  if (!(form instanceof HTMLFormElement)) continue;
  form.onsubmit = (event) => {
    event.preventDefault();
    const { dataset } = event.submitter ?? form;
    const asked = new FormData(form);
    replay(Number(dataset.number ?? asked.get("number")), String(dataset.balance ?? asked.get("balance") ?? ""));
  };
}
show(given);
follow();
