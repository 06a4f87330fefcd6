// The view for a manifest. The list keeps its order while it is worked through, so that nothing jumps.

import { ask, inTurn } from "./api.js";
import { offer } from "./chooser.js";
import { byId, debounced, make, markCurrent } from "./dom.js";
import { cue, playOrStop } from "./player.js";
import { isDoubtful, Sentences } from "./sentence.js";
import { noteStatus, offerUndo, status } from "./status.js";
import { strings } from "./strings.js";

const MOST_LISTED = 120;
const MOST_LISTED_CELLS = 40;
const PAUSE_BEFORE_SEARCHING = 250;

let manifest;
let rows = [];
/** The row on show. */
let current = null;
/** Where the next page of the list starts, if there is one. */
let next = null;
let searched = "";
/** Whether the list was fetched before every row had been ranked. */
let isProvisional = true;

const sentences = new Sentences(byId("sentence"), (cell) =>
  offer(cell, { place: cell && { row: current.index, text: current.text, start: cell.start }, decide, counted: true }),
);

/** Add a page to the list, dropping rows from its top once it is long. */
async function fetchPage(after) {
  const query = new URLSearchParams({ show: byId("show").value, search: searched, ...after });
  const page = await ask(`rows?${query}`);
  const listed = new Set(rows.map((row) => row.index));
  rows = [...rows, ...page.rows.filter((row) => !listed.has(row.index))].slice(-MOST_LISTED);
  next = page.next;
}

/** List the least confident rows afresh, below the one that is being worked on if it is to be kept. */
async function relist(kept = null) {
  noteStatus(await ask("status"));
  isProvisional = status.waiting > 0 && (isProvisional || !kept);
  rows = kept ? [kept] : [];
  await fetchPage();
  drawList();
  if (!kept) await open(rows[0]);
}

async function search() {
  if (searched === byId("search").value) return;
  searched = byId("search").value;
  await relist();
}

async function more() {
  await fetchPage(next);
  drawList();
}

/** Show the listed rows as they are now. Unless a decision can have changed others, that is the current one alone. */
async function refresh(all = true) {
  if (!current) return relist();
  const indexes = [...new Set([current, ...(all ? rows : [])].map((row) => row.index))];
  const fresh = new Map((await ask("rows", { indexes })).rows.map((row) => [row.index, row]));
  rows = rows.map((row) => fresh.get(row.index) ?? row);
  current = fresh.get(current.index);
  drawList();
  drawRow();
  await sentences.reselect();
}

async function open(row) {
  current = row ?? null;
  cue(current);
  drawRow();
  markListed();
  await sentences.selectLeastConfident();
}

async function move(step) {
  const neighbour = () => rows[rows.indexOf(current) + step];
  if (step > 0 && !neighbour() && next) await more();
  if (neighbour()) await open(neighbour());
  else if (step > 0) await relist(); // the rows that were skipped come round again
}

async function decide(choice) {
  noteStatus(await ask("choose", choice));
  await refresh(choice.everywhere);
  await sentences.move(1, isDoubtful);
}

async function accept() {
  if (!current || current.problem) return;
  try {
    noteStatus(await ask("accept", { row: current.index, text: current.text, pengim: current.pengim }));
  } catch (error) {
    if (error.code === "unknown") await sentences.selectLeastConfident().then(() => byId("typed").focus());
    if (error.code === "stale") await refresh();
    throw error;
  }
  await refresh(false);
  await move(1);
}

async function undo() {
  if (!status.last) return;
  const { row } = noteStatus(await ask("undo", { id: status.last.id }));
  if (row && !rows.some((listed) => listed.index === row.index)) rows.unshift(row);
  if (row) current = row;
  await refresh();
  if (row) await open(current);
}

async function showStatus() {
  if (isProvisional && (!status.waiting || !current)) await relist(current);
  drawProgress();
}

function drawProgress() {
  const { rows: total, accepted, waiting } = status;
  const counts = [strings().progress(accepted, total)];
  if (waiting) counts.push(strings().ranking(Math.floor((100 * (total - waiting)) / total)));
  if (manifest.broken) counts.push(strings().broken(manifest.broken));
  byId("counts").textContent = counts.join(" · ");
  Object.assign(byId("progress"), { max: total, value: accepted });
  offerUndo(status.last?.summary);
}

function drawList() {
  byId("list").replaceChildren(...rows.map(drawListed));
  byId("more").hidden = !next;
  markListed();
  drawProgress();
}

function drawListed(row) {
  const cells = row.cells.slice(0, MOST_LISTED_CELLS);
  const parts = cells.flatMap((cell) => [cell.before, make("span", { className: cell.state }, cell.spoken)]);
  return make(
    "li",
    { onclick: () => inTurn(() => open(rows.find((listed) => listed.index === row.index))) },
    row.accepted && make("span", { className: "tick" }, "✓"),
    make("span", { lang: "zh" }, ...parts, row.text.trim() ? row.after : "—"),
  );
}

function markListed() {
  const item = byId("list").children[rows.indexOf(current)];
  markCurrent(byId("list"), item);
  // Only the list scrolls: in a narrow window it is below the sentence, which must stay in view.
  if (item) byId("list").scrollTop += item.getBoundingClientRect().top - byId("list").getBoundingClientRect().top - 80;
}

function drawRow() {
  const isFiltered = searched || byId("show").value === "accepted";
  byId("empty").textContent = strings()[status.waiting ? "reading" : isFiltered ? "noMatch" : "allDone"];
  byId("empty").hidden = Boolean(current);
  byId("row").hidden = !current;
  sentences.show(current ? [current] : []);
  if (!current) return;
  const { name, speaker, accent, accepted, label, label_problem: unusable, problem } = current;
  const facts = [name, speaker, strings().accents[accent], accepted && `✓ ${strings().showAccepted}`];
  byId("row-facts").textContent = facts.filter(Boolean).join(" · ");
  byId("row-label").textContent = label && strings().label(label) + (unusable ? strings().unusable(unusable) : "");
  byId("accept").disabled = Boolean(problem);
}

byId("accept").onclick = () => inTurn(accept);
byId("skip").onclick = () => inTurn(() => move(1));
byId("more").onclick = () => inTurn(more);
byId("show").onchange = () => inTurn(() => relist());
byId("search").oninput = debounced(() => inTurn(search), PAUSE_BEFORE_SEARCHING);
byId("search").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.target.blur();
  inTurn(search);
};

export const rowsView = {
  panel: byId("rows"),
  chooserHome: byId("work"),
  sentences,
  start(setup) {
    manifest = setup.manifest;
    byId("tab-rows").textContent = manifest.name;
  },
  refresh,
  showStatus,
  undo,
  keys: {
    enter: accept,
    arrowdown: () => move(1),
    arrowup: () => move(-1),
    " ": playOrStop,
  },
  help: ["accept", "row", "play", "move", "doubt", "here", "everywhere", "type", "search"],
};
