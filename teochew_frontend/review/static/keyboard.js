// The keys. A view adds its own to those that both have.

import { inTurn } from "./api.js";
import { chooseNumber, toggleBoundary } from "./chooser.js";
import { byId } from "./dom.js";
import { isDoubtful } from "./sentence.js";

export const KEY_NAMES = {
  row: "↑ ↓",
  move: "← →",
  doubt: "N",
  here: "1–9",
  everywhere: "Shift 1–9",
  type: "T",
  boundary: "B",
  search: "/",
  copy: "C",
  leave: "Esc",
};

/** By kind of control, the keys that are its own while it has the focus. */
const OWN_KEYS = {
  "textarea, input:not([type=checkbox])": /./,
  select: /^(ArrowUp|ArrowDown|Enter| )$/,
  "button, input": /^(Enter| )$/,
};

function actionFor(event, view) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? view.keys.ctrlZ : null;
  // By position, because Shift turns a digit into another character.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  if (digit && !key.startsWith("arrow")) return () => inTurn(() => chooseNumber(Number(digit), event.shiftKey));
  const move = (step, test) => () => inTurn(() => view.sentences.move(step, test));
  const shared = {
    arrowleft: move(-1),
    arrowright: move(1),
    n: move(event.shiftKey ? -1 : 1, isDoubtful),
    b: () => inTurn(toggleBoundary),
    t: () => byId("typed").focus(), // at once, or the letters that follow would be taken for commands
  };
  return shared[key] ?? view.keys[key];
}

export function handleKey(event, view) {
  const { target, key } = event;
  if (event.isComposing || event.altKey || !key) return;
  if (key === "Escape") {
    event.preventDefault();
    view.keys.escape?.();
    return target.blur();
  }
  if (Object.entries(OWN_KEYS).some(([control, keys]) => target.matches(control) && keys.test(key))) return;
  const action = actionFor(event, view);
  if (!action) return;
  event.preventDefault();
  // A key that is held down may move, but must not decide again and again.
  if (!event.repeat || key.startsWith("Arrow")) action();
}
