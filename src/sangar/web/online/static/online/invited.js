/** The host's page of an invitation: it copies the link, and goes to the game once there is one. */

const LOOK_MS = 4000;
const link = /** @type {HTMLInputElement} */ (document.querySelector("#link"));
const copy = /** @type {HTMLButtonElement} */ (document.querySelector("#copy"));

copy.onclick = async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Press Ctrl+C"; // a page that is not served by TLS has no clipboard
  }
};

setInterval(async () => {
  const answer = document.hidden ? null : await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.redirected) location.href = answer.url;
}, LOOK_MS);
