// The view for pasted text.

import { ask, inTurn } from "./api.js";
import { offer } from "./chooser.js";
import { byId, debounced, say } from "./dom.js";
import { Sentences } from "./sentence.js";
import { noteStatus, offerUndo, status } from "./status.js";
import { strings } from "./strings.js";

const EXAMPLES = {
  teochew: "食饱未？来阮内食杯工夫茶。\n伊今日去银行，行了30分钟。",
  mandarin: "他们在哪里？我们明天一起去喝茶。",
};
const PAUSE_BEFORE_READING = 150;

const box = byId("text");
let lines = [];
/** The choices that changed the text in the box, each with the id of the saved step that was latest after it. */
const edits = [];

const switches = () => ({
  accent: byId("accent").value,
  style: byId("style").value,
  sandhi: byId("sandhi").checked,
  mandarin: byId("mandarin").checked,
});

const sentences = new Sentences(byId("lines"), (cell) => {
  const place = cell && { ...switches(), text: lines[cell.line].text, start: cell.start };
  return offer(cell, { place, decide, counted: status.rows > 0 });
});

async function read() {
  try {
    ({ lines } = await ask("read", { ...switches(), text: box.value }));
  } catch (error) {
    lines = [{ text: "", cells: [], after: "", reading: "", problem: error.message }];
  }
  sentences.show(lines);
  byId("reading").textContent = lines.map((line) => line.reading).join("\n");
  byId("result").hidden = !box.value.trim();
  showStatus();
  await sentences.reselect();
}

async function decide(choice, summary) {
  const { line } = sentences.selected;
  const { text } = noteStatus(await ask("choose", choice));
  const texts = box.value.split("\n");
  if (texts[line] === choice.text && text !== choice.text) {
    edits.push({ before: box.value, summary, step: status.last?.id, saved: choice.everywhere });
    box.value = texts.with(line, text).join("\n");
  }
  await read();
}

/** The edit that undo would take back, unless a decision has been saved since. */
const latestEdit = () => (edits.at(-1)?.step === status.last?.id ? edits.at(-1) : undefined);

function showStatus() {
  offerUndo(latestEdit()?.summary ?? status.last?.summary);
}

async function undo() {
  const edit = latestEdit();
  if (edit ? edit.saved : status.last) noteStatus(await ask("undo", { id: status.last.id }));
  if (edit) box.value = edits.pop().before;
  await read();
}

function translate({ accents, styles }) {
  for (const [select, values, names] of [
    [byId("accent"), accents, strings().accents],
    [byId("style"), styles, strings().styles],
  ]) {
    const chosen = select.value;
    select.replaceChildren(...values.map((value) => new Option(names[value] ?? value, value, false, value === chosen)));
  }
}

function start(setup) {
  translate(setup);
  byId("accent").value = setup.accent;
  byId("mandarin").checked = setup.mandarin;
}

const readSoon = debounced(() => inTurn(read), PAUSE_BEFORE_READING);

function forgetText() {
  edits.length = 0;
  sentences.selected = null;
}

box.oninput = () => {
  forgetText();
  readSoon();
};
byId("switches").onchange = () => inTurn(read);
byId("example").onclick = () => {
  forgetText();
  box.value = EXAMPLES[switches().mandarin ? "mandarin" : "teochew"];
  inTurn(read);
};
byId("copy").onclick = () =>
  inTurn(async () => {
    await navigator.clipboard.writeText(byId("reading").textContent);
    say(strings().copied);
  });

export const pasteView = {
  panel: byId("paste"),
  chooserHome: byId("paste"),
  sentences,
  start,
  translate,
  refresh: read,
  showStatus,
  undo,
  keys: { c: () => byId("copy").click() },
  help: ["move", "doubt", "here", "everywhere", "type", "copy", "leave"],
};
