// What the server last said of the review as a whole.

import { byId } from "./dom.js";

export const status = { revision: null, last: null, rows: 0, accepted: 0, waiting: 0 };

/** Keep the status that comes with an answer, and pass the answer on. */
export function noteStatus(answer) {
  for (const name in status) status[name] = answer[name];
  return answer;
}

/** Show what undo would take back, or disable it. */
export function offerUndo(summary) {
  byId("undo").disabled = !summary;
  byId("undo-what").textContent = summary ?? "";
}
