// Talking to the server, and doing one thing at a time.

import { say } from "./dom.js";
import { strings } from "./strings.js";

export class Refusal extends Error {
  constructor({ error, code }) {
    super(strings().refusals[code]?.(error) ?? error);
    this.code = code;
  }
}

/** GET a path or, with a body, POST to it. */
export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, body && post).catch(() => {
    throw new Refusal({ code: "offline" });
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

let lastAction = Promise.resolve();
let unfinished = 0;
let failures = 0;

/**
 * Run an action after those before it, so that keys pressed faster than the server answers still act in order.
 * If one fails, those behind it are dropped: a row must not be accepted when its correction was refused.
 */
export function inTurn(action) {
  document.body.ariaBusy = ++unfinished > 0;
  const failuresBefore = failures;
  lastAction = lastAction
    .then(() => failures === failuresBefore && action())
    .catch((error) => {
      failures++;
      say(error.message, true);
      if (!(error instanceof Refusal)) reportError(error);
    })
    .finally(() => (document.body.ariaBusy = --unfinished > 0));
  return lastAction;
}
