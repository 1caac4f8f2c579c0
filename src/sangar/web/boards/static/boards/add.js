/** Adding VASL boards from a chosen folder, chosen files or a drop. Its markup is boards/add.html. */

import { find, html } from "../sangar/dom.js";
import { HttpError, post } from "../sangar/http.js";

/** @typedef {{name: string, read: () => Promise<File>}} Candidate */

const root = find("[data-add-boards]", HTMLElement);
const zone = find(".drop-zone", HTMLElement, root);
const progress = find("progress", HTMLProgressElement, root);
const status = find("[role=status]", HTMLElement, root);
const results = find(".add-results", HTMLElement, root);

let queue = Promise.resolve();

for (const name of ["folder", "files"]) {
  const input = find(`input[name=${name}]`, HTMLInputElement, root);
  find(`[data-choose=${name}]`, HTMLButtonElement, root).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    enqueue(Promise.resolve([...(input.files ?? [])].map(atHand)));
    input.value = "";
  });
}

// Anywhere on the page, or a near miss would make the browser leave it to open the file.
document.addEventListener("dragover", (event) => {
  if (!isForUs(event)) return;
  event.preventDefault();
  zone.classList.add("ready");
});
document.addEventListener("dragleave", () => zone.classList.remove("ready"));
document.addEventListener("drop", (event) => {
  zone.classList.remove("ready");
  if (!isForUs(event)) return;
  event.preventDefault();
  const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : file ? [atHand(file)] : [];
  });
  enqueue(Promise.all(found).then((lists) => lists.flat()));
  root.scrollIntoView({ block: "nearest" });
});

/** @param {DragEvent} event */
function isForUs(event) {
  const taken = event.defaultPrevented || (event.target instanceof HTMLInputElement && event.target.type === "file");
  return !taken && event.dataTransfer?.types.includes("Files");
}

/**
 * @param {File} file
 * @returns {Candidate}
 */
function atHand(file) {
  return { name: file.name, read: async () => file };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Candidate[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ name: entry.name, read: () => new Promise((resolve, reject) => file.file(resolve, reject)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is read a batch at a time, until an empty one. */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await walk(child)));
  }
}

/** @param {Promise<Candidate[]>} candidates added once those before them have been */
function enqueue(candidates) {
  const listed = candidates.catch(() => null);
  queue = queue.then(async () => {
    const files = await listed;
    if (files) await addAll(files);
    else status.textContent = "That folder could not be read.";
  });
}

/** @param {Candidate[]} files */
async function addAll(files) {
  const boards = files.filter(({ name }) => /^(bd|ovr)|\.ya?ml$/i.test(name));
  boards.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  let [added, families] = [0, 0];
  progress.max = boards.length || 1;
  progress.hidden = false;
  for (const [number, board] of boards.entries()) {
    progress.value = number;
    status.textContent = `Reading ${board.name} (${number + 1} of ${boards.length})`;
    if (!(await addOne(board))) continue;
    if (isOverlays(board.name)) families += 1;
    else added += 1;
  }
  progress.hidden = true;
  const [refused, skipped] = [boards.length - added - families, files.length - boards.length];
  const sentences = [
    added ? `Added ${count(added, "board")}.` : !families && "No boards were added.",
    families && `Added ${count(families, "overlay file")}.`,
    refused && `${count(refused, "file")} could not be used.`,
    skipped && `Skipped ${count(skipped, "file")}: a board’s name starts with “bd”, and an overlay’s with “ovr”.`,
  ];
  status.textContent = sentences.filter(Boolean).join(" ");
}

/** @param {string} name of a file */
function isOverlays(name) {
  return /^ovr[^.]*(\.zip)?$/i.test(name);
}

/** @param {Candidate} candidate */
async function addOne({ name, read }) {
  /** @type {(tone: string, words: string) => HTMLElement} */
  const line = (tone, words) => html("li", {}, html("code", {}, name), html("span", { class: tone }, words));
  try {
    const form = new FormData();
    form.set("file", await read());
    const board = await post(root.dataset.addBoards ?? "", form);
    results.append(line("good", `Added: ${board.title}`));
    if (!isOverlays(name)) root.dispatchEvent(new CustomEvent("boardadded", { bubbles: true, detail: board }));
    return true;
  } catch (error) {
    // At the top, where a long list will not hide it.
    results.prepend(line("bad", `Not added: ${error instanceof HttpError ? error.message : "it could not be read"}`));
    return false;
  }
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
