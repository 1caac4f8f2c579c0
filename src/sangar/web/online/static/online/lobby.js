/** The lobby: an owner of this Sangar can delete a game that others have abandoned. */

import { find } from "../sangar/dom.js";
import { post } from "../sangar/http.js";

for (const button of document.querySelectorAll("button")) {
  const { delete: doomed } = button.dataset;
  if (!doomed) continue;
  button.onclick = () =>
    confirm("Delete this game for both its players? It cannot be brought back.") &&
    post(`/api/games/${doomed}/delete`).then(
      () => location.reload(),
      (error) => Object.assign(find("#problem", HTMLElement), { textContent: error.message, hidden: false }),
    );
}
