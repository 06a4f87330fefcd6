// The view for pasted text. The text and the choices for its single places are kept in this tab.

import { inTurn, post, queued, setup, status } from "./api.js";
import { offer } from "./chooser.js";
import { byId, debounced, offerUndo, say } from "./dom.js";
import { Sentences } from "./sentence.js";
import { EXAMPLES, stepName, strings } from "./strings.js";

const PAUSE_BEFORE_READING = 150;
/** A browser refuses to keep much more, and the server to read it. */
const MOST_KEPT = 1_000_000;

const box = byId("text");
const stored = JSON.parse(sessionStorage.getItem(setup.language)) ?? {};
/** Offsets count characters in the whole text. */
let draft = stored.draft ?? { text: "", corrections: [], roles: [] };
/** What was done in this tab, each with the draft before it and, if it saved a word, the server's `id`. */
const steps = [];
/** The request whose answer is on show. */
let shown = null;

const switches = () => ({
  accent: byId("accent").value,
  style: byId("style").value,
  sandhi: byId("sandhi").checked,
  mandarin: byId("mandarin").checked,
});

const sentences = new Sentences(byId("lines"), (cell) =>
  offer(cell, { ...shown, line: cell?.line, start: cell?.start }, decide),
);

async function read() {
  const request = { ...draft, ...switches() };
  let lines = [];
  try {
    ({ lines } = await post("read", request));
  } finally {
    shown = request;
    sentences.show(lines, "spelled");
    byId("reading").textContent = lines.map((line) => line.reading).join("\n");
    byId("copy").disabled = !byId("reading").textContent.trim();
    byId("result").hidden = !lines.length || !request.text.trim();
    offerUndo(stepName(latestStep() ?? status.last));
    await sentences.reselect();
  }
}

function setDraft(next) {
  draft = next;
  if (box.value !== draft.text) box.value = draft.text;
  const kept = JSON.stringify({ draft, switches: switches() });
  if (kept.length < MOST_KEPT) sessionStorage.setItem(setup.language, kept);
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

async function decide(request) {
  const { decision, summary } = await post("decide", request);
  const step = { kind: request.kind, summary, id: request.kind === "everywhere" ? status.last.id : null };
  steps.push({ ...step, draft });
  setDraft(withText({ text: request.text, ...decision }, draft.text));
  await read();
  say(stepName(step));
}

/** A draft with another text. Choices before and after the changed part move with their characters. */
function withText({ text, corrections, roles }, changed, caret = changed.length) {
  const [old, now] = [[...text], [...changed]];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  // Where the text repeats itself, only the caret tells which part came or went.
  tail = Math.min(tail, Math.max([...changed.slice(caret)].length, shorter - head));
  head = Math.min(head, shorter - tail);
  const shifts = (start, end) => (end <= head ? [0] : start >= old.length - tail ? [now.length - old.length] : []);
  return {
    text: changed,
    corrections: corrections.flatMap(([start, end, ...rest]) =>
      shifts(start, end).map((by) => [start + by, end + by, ...rest]),
    ),
    roles: roles.flatMap(([end, role]) => shifts(end - 1, end).map((by) => [end + by, role])),
  };
}

function changeText(text, isTyping) {
  if (!isTyping || steps.at(-1)?.kind !== "text") steps.push({ kind: "text", draft });
  sentences.selected = null;
  setDraft(withText(draft, text, box.selectionEnd));
  readSoon();
}

/** A saved word is this tab's to take back only while nothing has been saved after it. */
function latestStep() {
  while (steps.at(-1)?.id && steps.at(-1).id !== status.last?.id) steps.pop();
  return steps.at(-1);
}

async function undo(step) {
  if (!step) return;
  if (step.id) await post("undo", { id: step.id });
  if (step.draft) setDraft(steps.pop().draft);
  await read();
  say(strings().undone(stepName(step)));
}

async function copy() {
  await read(); // the text may have been typed a moment ago
  if (byId("copy").disabled) return;
  const isCopied = await navigator.clipboard.writeText(byId("reading").textContent).then(() => true, () => false);
  say(isCopied ? strings().copied : strings().notCopied, !isCopied);
}

function translate() {
  for (const name of ["accent", "style"]) {
    const select = byId(name);
    const chosen = select.value || (stored.switches?.[name] ?? setup[name]);
    const option = (value) => new Option(strings()[`${name}s`][value] ?? value, value, false, value === chosen);
    select.replaceChildren(...setup[`${name}s`].map(option));
  }
  byId("files").textContent = strings().pasteFiles(setup.files.at(-1));
  setDraft(draft);
}

const readSoon = debounced(queued(read), PAUSE_BEFORE_READING);

byId("mandarin").checked = stored.switches?.mandarin ?? setup.mandarin;
byId("example").hidden = !EXAMPLES[setup.language];
box.oninput = ({ inputType }) => changeText(box.value, !/Paste|Drop|Cut/.test(inputType));
byId("switches").onchange = () => {
  setDraft(draft);
  inTurn(read);
};
byId("example").onclick = () => {
  const example = EXAMPLES[switches().mandarin ? "mandarin" : setup.language];
  if (!box.value.includes(example)) changeText([box.value.trimEnd(), example].filter(Boolean).join("\n"));
};
byId("copy").onclick = queued(copy);

export const pasteView = {
  panel: byId("paste"),
  chooserHome: byId("beside"),
  sentences,
  translate,
  refresh: read,
  redraw: read,
  keys: {
    c: queued(copy),
    u: queued(() => undo(latestStep() ?? status.last)),
    ctrlZ: queued(() => undo(latestStep())), // never what was saved before this tab was opened
  },
  help: ["move", "doubt", "here", "everywhere", "type", "boundary", "copy", "leave"],
};
