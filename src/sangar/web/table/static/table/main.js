/** Opens the game that the page names. */

import { find } from "../sangar/dom.js";
import { get, HttpError } from "../sangar/http.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

const id = find("#heading", HTMLElement).dataset.game ?? "";
try {
  const session = new Session(id, await get(`/api/games/${id}`));
  await session.start(new Table(session));
} catch (error) {
  if (!(error instanceof HttpError)) throw error;
  find("#prompt", HTMLElement).textContent = `This game cannot be opened: ${error.message}`;
}
