// The candidates for the selected cell, and a box for any other reading.

import { ask, inTurn } from "./api.js";
import { byId, debounced, make, say } from "./dom.js";
import { strings } from "./strings.js";

const KEYED_CANDIDATES = 9;
const PAUSE_BEFORE_COUNTING = 200;

/** What is on offer: the server's answer, and the `place`, `decide` and `counted` that `offer` was given. */
let shown = null;

/**
 * Show the candidates for a cell, or nothing. `place` names the cell to the server, `decide` is given the
 * request for a choice, and `counted` says whether there are other rows for a choice to change.
 */
export async function offer(cell, { place, decide, counted } = {}) {
  shown = null;
  if (cell) shown = { ...(await ask("candidates", place)), place, decide, counted };
  byId("chooser").hidden = !shown;
  if (!shown) return;
  byId("character").textContent = cell.spoken;
  byId("why").textContent = explain(cell).join(" · ");
  byId("candidates").replaceChildren(...shown.candidates.map(drawCandidate));
  if (document.activeElement !== byId("typed")) byId("typed").value = "";
  labelEverywhere(byId("typed-everywhere"));
  byId("typed-here").disabled = !shown.correctable;
  countCandidates(shown);
}

export async function chooseNumber(number, everywhere) {
  const candidate = shown?.candidates[number - 1];
  if (candidate) await choose(candidate.reading, everywhere);
}

async function choose(reading, everywhere) {
  const { place, decide } = shown;
  const saved = everywhere ? strings().savedEverywhere(shown) : strings().savedHere(reading);
  await decide({ ...place, reading, everywhere }, `${byId("character").textContent} ${reading}`);
  say(saved);
}

function chooseTyped(everywhere) {
  const box = byId("typed");
  const reading = box.value.trim();
  if (!reading) return box.focus();
  box.value = "";
  box.blur(); // at once, so that the next key is a command
  inTurn(async () => {
    try {
      await choose(reading, everywhere);
    } catch (error) {
      box.value = reading;
      box.focus();
      throw error;
    }
  });
}

function explain(cell) {
  const parts = [strings().reasons[shown.reason]];
  if (cell.state === "sure" || cell.state === "uncertain") parts.push(strings().sure(Math.floor(cell.confidence * 100)));
  if (cell.state === "disputed") parts.push(strings().ours(cell.ours));
  if (cell.written !== cell.spoken) parts.push(strings().writtenAs(cell.written));
  // A computer may have no font for a rare character, but its code can still be looked up.
  const code = cell.spoken.codePointAt(0);
  if (code > 0xffff || cell.state === "unknown") parts.push(`U+${code.toString(16).toUpperCase().padStart(4, "0")}`);
  return parts;
}

function drawCandidate(candidate, at) {
  const { reading, examples } = candidate;
  const register = strings().registers[candidate.register];
  const button = (properties, everywhere) =>
    make("button", { ...properties, onclick: () => inTurn(() => choose(reading, everywhere)) });
  candidate.button = labelEverywhere(button({}, true));
  return make(
    "li",
    { className: reading === shown.present ? "candidate present" : "candidate" },
    make("kbd", {}, at < KEYED_CANDIDATES && String(at + 1)),
    make("b", {}, reading),
    make("span", { lang: "zh" }, register && make("span", { className: "register" }, register), examples.join("、")),
    button({ className: "here", textContent: strings().here, disabled: !shown.correctable }, false),
    candidate.button,
  );
}

function labelEverywhere(button, effect) {
  const count = effect && make("span", { className: "effect" }, ` · ${strings().effect(effect)}`);
  button.replaceChildren(strings().everywhere(shown), count ?? "");
  return button;
}

/** Put on a button how many other rows it would change. A reading that is refused simply gets no count. */
async function count(button, reading, isWanted) {
  const effect = await ask("effect", { ...shown.place, reading }).catch(() => null);
  if (isWanted()) labelEverywhere(button, effect);
}

const countCandidates = debounced(async (offered) => {
  for (const { button, reading } of offered.counted ? offered.candidates : []) {
    if (offered === shown) await count(button, reading, () => offered === shown);
  }
}, PAUSE_BEFORE_COUNTING);

const countTyped = debounced((offered, reading) => {
  const isWanted = () => offered === shown && reading === byId("typed").value;
  if (offered.counted && isWanted()) count(byId("typed-everywhere"), reading, isWanted);
}, PAUSE_BEFORE_COUNTING);

byId("typed").oninput = ({ target }) => {
  if (!shown) return;
  labelEverywhere(byId("typed-everywhere"));
  countTyped(shown, target.value);
};
byId("typed").onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) chooseTyped(event.shiftKey);
};
byId("typed-here").onclick = () => chooseTyped(false);
byId("typed-everywhere").onclick = () => chooseTyped(true);
