/** What this browser remembers from one game to the next. */

const KEY = "sangar-table";

export const preferences = {
  /** How long each event is shown: 1 is normal, and 0 is no pause at all. */
  pace: 1,
  /** In hot-seat play, hide the table while the screen changes hands. */
  curtain: true,
};

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage may be switched off, and the defaults will do.
}

/** @param {Partial<typeof preferences>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // As above.
  }
}
