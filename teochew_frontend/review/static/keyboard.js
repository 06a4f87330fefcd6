// The keys. A view adds its own to those that both have.

import { inTurn } from "./api.js";
import { chooseNumber } from "./chooser.js";
import { byId } from "./dom.js";
import { isDoubtful } from "./sentence.js";

export const KEY_NAMES = {
  accept: "Enter",
  row: "↑ ↓",
  play: "Space",
  move: "← →",
  doubt: "N",
  here: "1–9",
  everywhere: "Shift 1–9",
  type: "T",
  search: "/",
  copy: "C",
  leave: "Esc",
};

const BOXES = { t: "typed", "/": "search" };
const TAKES_ALL_KEYS = "textarea, select, audio, input:not([type=checkbox])";
const TAKES_ENTER_AND_SPACE = "button, input";

function actionFor(event, view) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? view.undo : null;
  // By position, because Shift turns a digit into another character.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  if (digit && !key.startsWith("arrow")) return () => chooseNumber(Number(digit), event.shiftKey);
  const shared = {
    arrowleft: () => view.sentences.move(-1),
    arrowright: () => view.sentences.move(1),
    n: () => view.sentences.move(event.shiftKey ? -1 : 1, isDoubtful),
    u: view.undo,
  };
  return shared[key] ?? view.keys[key];
}

export function handleKey(event, view) {
  const { target, key } = event;
  if (event.isComposing || event.altKey) return;
  if (key === "Escape") {
    event.preventDefault();
    return target.blur();
  }
  if (target.matches(TAKES_ALL_KEYS)) return;
  if ((key === "Enter" || key === " ") && target.matches(TAKES_ENTER_AND_SPACE)) return;
  const box = !event.ctrlKey && !event.metaKey && byId(BOXES[key.toLowerCase()]);
  if (box) {
    event.preventDefault();
    return box.focus(); // at once, or the letters that follow would be taken for commands
  }
  const action = actionFor(event, view);
  if (!action) return;
  event.preventDefault();
  // A key that is held down may move, but must not decide row after row unseen.
  if (!event.repeat || key.startsWith("Arrow")) inTurn(action);
}
