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
/** The choices made for single places, each with its line's text and the id of the latest saved step after it. */
const choices = [];

const settings = () => ({
  accent: byId("accent").value,
  style: byId("style").value,
  sandhi: byId("sandhi").checked,
  mandarin: byId("mandarin").checked,
  corrections: correctionsByLine(),
});

function correctionsByLine() {
  const byLine = Object.create(null);
  for (const { text, corrections } of choices) (byLine[text] ??= []).push(...corrections);
  return byLine;
}

const sentences = new Sentences(byId("lines"), (cell) => {
  const place = cell && { ...settings(), text: lines[cell.line].text, start: cell.start };
  return offer(cell, { place, decide, counted: status.rows > 0 });
});

async function read() {
  try {
    ({ lines } = await ask("read", { ...settings(), text: box.value }));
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
  const { corrections } = noteStatus(await ask("choose", choice));
  choices.push({ text: choice.text, corrections, summary, step: status.last?.id, isSaved: choice.everywhere });
  await read();
}

/** The choice that undo would take back, unless a decision has been saved since. */
const latestChoice = () => (choices.at(-1)?.step === status.last?.id ? choices.at(-1) : undefined);

function showStatus() {
  offerUndo(latestChoice()?.summary ?? status.last?.summary);
}

async function undo() {
  const choice = latestChoice();
  if (choice ? choice.isSaved : status.last) noteStatus(await ask("undo", { id: status.last.id }));
  if (choice) choices.pop();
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

box.oninput = () => {
  sentences.selected = null;
  readSoon();
};
byId("switches").onchange = () => inTurn(read);
byId("example").onclick = () => {
  sentences.selected = null;
  box.value = EXAMPLES[settings().mandarin ? "mandarin" : "teochew"];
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
