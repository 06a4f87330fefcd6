// The view for a manifest: the row on show, and the decisions about it.

import { get, inTurn, post, queued, setup, status, updateStatus } from "./api.js";
import { offer } from "./chooser.js";
import { byId, debounced, offerUndo, onChoice, onEnter, say } from "./dom.js";
import { List } from "./list.js";
import { cue, drawPlayer, playOrStop } from "./player.js";
import { isDoubtful, Sentences } from "./sentence.js";
import { stepName, strings } from "./strings.js";

const PAUSE_BEFORE_SEARCHING = 250;
/** How long a row must have been on show before a key or a click can be meant for it. */
const GLANCE_MILLISECONDS = 350;

let current = null;
/** Whether the list was fetched before every row had been ranked. */
let isProvisional = true;
let wasRanking = true;
let unseenUntil = 0;
/** The kind of decision that the box under the sentence asks about. */
let asked = null;

const place = () => ({ row: current?.index, version: current?.version });
const list = new List((index) => inTurn(() => open(index)));
const sentences = new Sentences(byId("sentence"), (cell) => offer(cell, { ...place(), start: cell?.start }, choose));

/** Show a row, or none. It is always fetched, since a decision anywhere may have changed it. */
async function open(index) {
  current = index === undefined ? null : await get("row", { row: index });
  // The box stays open only if its key was pressed while this row was on its way.
  if (!current || document.activeElement !== byId("answer")) askAbout(null);
  else if (asked === "edit") byId("answer").value = current.text;
  cue(current);
  draw();
  list.mark(index);
  await sentences.selectNeediest();
}

async function relist(kept) {
  await updateStatus();
  isProvisional = status.waiting > 0 && (isProvisional || kept === undefined);
  await list.start(kept);
  if (kept === undefined) await open(list.rows[0]?.index);
}

async function refresh() {
  wasRanking = status.waiting > 0;
  if (!current || (isProvisional && !status.waiting)) await relist(current?.index);
  else await list.refresh();
  const fresh = current && (await get("row", { row: current.index }));
  const isChanged = JSON.stringify(fresh) !== JSON.stringify(current);
  current = fresh;
  offerUndo(stepName(status.last));
  if (isChanged || byId("chooser").hidden) await redraw();
}

async function redraw() {
  list.draw();
  draw();
  await sentences.reselect();
}

async function move(step) {
  if (step > 0 && list.neighbour(step) === undefined && list.next) await list.more();
  if (list.neighbour(step) !== undefined) await open(list.neighbour(step));
  else if (step > 0) await relist(); // the rows that were skipped come round again
}

async function decide(request) {
  try {
    const { row, listed, summary } = await post("decide", { ...place(), value: "", ...request });
    current = row;
    list.replace(listed);
    draw();
    say(stepName({ kind: request.kind, summary }));
  } catch (error) {
    if (error.code === "stale") await refresh();
    if (error.code === "unreadable") await sentences.selectNeediest().then(() => byId("typed").focus());
    throw error;
  }
}

async function choose(request) {
  await decide(request);
  await sentences.reselect();
  if (request.kind !== "role") await sentences.move(1, isDoubtful);
}

/** Decide about the whole row. The second of a double press is dropped, as it would act on what nobody has seen. */
async function decideOnSight(kind, value = "") {
  if (performance.now() < unseenUntil) return;
  unseenUntil = Infinity;
  await inTurn(async () => {
    if (!current) return;
    await decide({ kind, value }).catch((error) => {
      if (value) askAbout(kind, value);
      throw error;
    });
    await (kind === "accept" || kind === "exclude" ? move(1) : sentences.selectNeediest());
  });
  unseenUntil = performance.now() + GLANCE_MILLISECONDS;
}

function askAbout(kind, answer = "") {
  asked = current && kind;
  byId("asking").hidden = !asked;
  byId("actions").hidden = Boolean(asked);
  if (!asked) return byId("answer").blur();
  byId("question").textContent = strings().questions[kind];
  byId("answer").value = answer;
  byId("answer").focus();
}

function saveAnswer() {
  const kind = asked;
  askAbout(null);
  unseenUntil = 0;
  decideOnSight(kind, byId("answer").value);
}

async function undo() {
  const step = status.last;
  if (!step) return;
  const index = (await post("undo", { id: step.id })).index ?? current?.index;
  await list.refresh(index);
  await open(index);
  say(strings().undone(stepName(step)));
}

async function search() {
  const wanted = byId("search").value.trim();
  if (wanted === list.search) return;
  if (!wanted || !list.search) list.show = wanted ? "all" : "open";
  list.search = wanted;
  await relist();
}

function draw() {
  const text = strings();
  const isFiltered = list.search || list.show !== "open";
  byId("empty").textContent = text[status.waiting ? "reading" : isFiltered ? "noMatch" : "allDone"];
  byId("empty").hidden = Boolean(current);
  byId("row").hidden = !current;
  offerUndo(stepName(status.last));
  sentences.show(current ? [current] : [], byId("sandhi").checked ? "surface" : "pengim");
  if (!current) return;
  const { name, speaker, accent, state, label, original } = current;
  const facts = [name, speaker, text.accents[accent] ?? accent, state !== "open" && text.states[state]];
  const notes = [original !== null && text.original(original), label && text.label(label)];
  byId("row-facts").textContent = facts.filter(Boolean).join(" · ");
  byId("row-notes").textContent = notes.filter(Boolean).join(" · ");
  byId("reopen-what").textContent = text.reopen[state] ?? "";
  byId("reopen").hidden = state === "open";
  byId("exclude").hidden = byId("accept").hidden = state === "excluded";
  drawPlayer();
}

const keys = {
  enter: () => decideOnSight("accept"),
  r: () => decideOnSight("reopen"),
  e: () => askAbout("edit", current?.text),
  x: () => askAbout("exclude"),
  escape: () => askAbout(null),
  arrowdown: queued(() => move(1)),
  arrowup: queued(() => move(-1)),
  u: queued(undo),
  ctrlZ: queued(undo),
  " ": queued(playOrStop),
  "/": () => byId("search").select(),
};

const BUTTON_KEYS = { accept: "enter", reopen: "r", edit: "e", exclude: "x", cancel: "escape", skip: "arrowdown" };
for (const [id, key] of Object.entries(BUTTON_KEYS)) byId(id).onclick = keys[key];
byId("save").onclick = saveAnswer;
onEnter(byId("answer"), saveAnswer);
byId("more").onclick = queued(() => list.more());
onChoice(byId("show"), (show) =>
  inTurn(() => {
    list.show = show;
    return relist();
  }),
);
byId("search").oninput = debounced(queued(search), PAUSE_BEFORE_SEARCHING);
onEnter(byId("search"), ({ target }) => {
  target.blur();
  unseenUntil = performance.now() + GLANCE_MILLISECONDS;
  inTurn(search);
});
byId("tab-rows").textContent = setup.manifest?.name;

export const rowsView = {
  panel: byId("rows"),
  chooserHome: byId("work"),
  sentences,
  translate: () => (byId("files").textContent = strings().files(setup.files)),
  refresh,
  redraw,
  isRanking: () => wasRanking || status.waiting > 0,
  keys,
  help: ["row", "move", "doubt", "here", "everywhere", "type", "boundary", "search", "leave"],
};
