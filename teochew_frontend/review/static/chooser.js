// The candidates for the selected cell, a box for any other reading, and the cell's place in its tone group.

import { inTurn, post, setup, status } from "./api.js";
import { byId, debounced, make, markChoice, onChoice, onEnter } from "./dom.js";
import { strings } from "./strings.js";

const KEYED_CANDIDATES = 9;
const PAUSE_MILLISECONDS = 200;
const CHARACTERS = /^[\p{Ideographic}\p{Private_Use}]+$/u;

const box = byId("typed");
/** What is on offer: the server's answer, with the `cell`, `place` and `decide` that `offer` was given. */
let shown = null;

/** Show the candidates for a cell, or nothing. `place` names it to the server, and `decide` sends a request. */
export async function offer(cell, place, decide) {
  shown = null;
  try {
    if (cell) shown = { ...(await post("candidates", { ...place, typed: "" })), cell, place, decide };
  } finally {
    byId("chooser").hidden = !shown;
  }
  if (!shown) return;
  byId("character").textContent = cell.spoken;
  byId("why").textContent = explain(cell).join(" · ");
  byId("roles").hidden = !cell.role;
  markChoice(byId("roles"), cell.role);
  box.placeholder = box.ariaLabel = strings().typeHints[setup.language] ?? strings().typeHints.other;
  if (document.activeElement !== box) box.value = "";
  labelEverywhere(byId("typed-everywhere"));
  drawCandidates(shown.candidates);
}

export async function chooseNumber(number, everywhere) {
  await choose(shown?.listed[number - 1]?.reading, everywhere);
}

export const toggleBoundary = () => decide("role", shown?.cell.role === "citation" ? "sandhi" : "citation");

const choose = (reading, everywhere) => reading && decide(everywhere ? "everywhere" : "choose", reading);
const decide = (kind, value) => shown?.decide({ ...shown.place, kind, value });

function chooseTyped(everywhere) {
  const typed = box.value.trim();
  if (!typed) return box.focus();
  box.value = "";
  box.blur(); // at once, so that the next key is a command
  inTurn(async () => {
    try {
      await choose(typed, everywhere);
    } catch (error) {
      box.value = typed;
      box.focus();
      throw error;
    }
  });
}

function explain(cell) {
  const text = strings();
  const code = cell.spoken.codePointAt(0);
  return [
    text.reasons[cell.reason],
    cell.state === "uncertain" && text.sure(Math.floor(cell.confidence * 100)),
    cell.state === "disputed" && text.ours(cell.ours),
    cell.written !== cell.spoken && text.writtenAs(cell.written),
    // A computer may have no font for a rare character, but its code can still be looked up.
    (code > 0xffff || cell.state === "unknown") && `U+${code.toString(16).toUpperCase().padStart(4, "0")}`,
    byId("sandhi").checked && text.citationTones,
  ].filter(Boolean);
}

function drawCandidates(candidates) {
  shown.listed = candidates;
  byId("candidates").replaceChildren(...candidates.map(drawCandidate));
  countEffects(candidates);
}

function drawCandidate(candidate, at) {
  const { reading, examples, homophones } = candidate;
  const like = homophones.map(([text, word]) => make("span", {}, text, word && make("small", {}, `(${word})`)));
  const register = strings().registers[candidate.register];
  const button = (properties, everywhere) =>
    make("button", { ...properties, onclick: () => inTurn(() => choose(reading, everywhere)) });
  candidate.button = labelEverywhere(button({}, true));
  return make(
    "li",
    { className: reading === shown.cell.pengim ? "candidate present" : "candidate" },
    make("kbd", {}, at < KEYED_CANDIDATES && String(at + 1)),
    make("b", {}, reading),
    make("span", { className: "like", lang: "zh" }, like.length && make("small", {}, strings().like), ...like),
    make("span", { className: "examples", lang: "zh" }, register && make("small", {}, register), examples.join("、")),
    button({ className: "here", textContent: strings().here }, false),
    candidate.button,
  );
}

function labelEverywhere(button, effect) {
  const count = effect && make("span", { className: "effect" }, strings().effect(effect));
  button.replaceChildren(strings().everywhere(shown), count ?? "");
  return button;
}

/** Put on a button how many other rows it would change. A reading that is refused simply gets no count. */
async function countEffect(button, value, isWanted) {
  if (!status.rows || !isWanted()) return;
  const effect = await post("effect", { ...shown.place, value }).catch(() => null);
  if (isWanted()) labelEverywhere(button, effect);
}

const countEffects = debounced(async (candidates) => {
  for (const { button, reading } of candidates) await countEffect(button, reading, () => shown?.listed === candidates);
}, PAUSE_MILLISECONDS);

/** Typed characters put their own readings in the list, the one that Enter takes first. */
const followTyping = debounced(async (offered, typed) => {
  const isWanted = () => offered === shown && typed === box.value.trim();
  const own = CHARACTERS.test(typed) && (await post("candidates", { ...offered.place, typed }).catch(() => null));
  const candidates = (own || offered).candidates;
  if (isWanted() && candidates !== shown.listed) drawCandidates(candidates);
  if (typed) await countEffect(byId("typed-everywhere"), typed, isWanted);
}, PAUSE_MILLISECONDS);

box.oninput = () => {
  if (!shown) return;
  labelEverywhere(byId("typed-everywhere"));
  followTyping(shown, box.value.trim());
};
onEnter(box, (event) => chooseTyped(event.shiftKey));
onChoice(byId("roles"), (role) => inTurn(() => decide("role", role)));
byId("typed-here").onclick = () => chooseTyped(false);
byId("typed-everywhere").onclick = () => chooseTyped(true);
