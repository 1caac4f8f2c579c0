/** JSON to and from the server. */

const SLOW_MS = 3000;
let overdue = 0;

/** A request that failed. Its message is fit to show: the body's `error` or `detail`, where that is a sentence. */
export class HttpError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {any} body the answer's JSON, or null if it had none
   */
  constructor(status, body) {
    super([body?.error, body?.detail].find((text) => typeof text === "string") ?? explain(status));
    this.status = status;
    this.body = body;
  }
}

/**
 * @param {string} url
 * @returns {Promise<any>}
 */
export function get(url) {
  return request(url, { headers: { Accept: "application/json" } });
}

/**
 * @param {string} url
 * @param {unknown} [body] sent as JSON, unless it is a `FormData`
 * @returns {Promise<any>}
 */
export function post(url, body = {}) {
  const token = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  if (body instanceof FormData) return request(url, { method: "POST", headers, body });
  return request(url, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  let response, body;
  let late = false;
  const timer = setTimeout(() => ((late = true), countOverdue(1)), SLOW_MS);
  try {
    response = await fetch(url, options);
    body = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    throw new HttpError(0, null);
  } finally {
    clearTimeout(timer);
    if (late) countOverdue(-1);
  }
  if (!response.ok) throw new HttpError(response.status, body);
  return body;
}

/** @param {number} change in the number of requests that are overdue. The page's `#slow` shows while any is. */
function countOverdue(change) {
  overdue += change;
  document.getElementById("slow")?.togglePopover(overdue > 0);
}

/** @param {number} status */
function explain(status) {
  if (status === 0) return "Sangar is not answering. Is it still running?";
  if (status === 403) return "The request was refused. Reload the page and try again.";
  if (status >= 500) return "Something went wrong in Sangar. Its terminal shows the details.";
  return `The request was refused (${status}).`;
}
