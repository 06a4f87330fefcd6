// Talking to the server, and doing one thing at a time.

import { byId, say } from "./dom.js";
import { explain } from "./strings.js";

/** What does not change while this run of the command lasts. */
export const setup = await (await fetch("/api/setup")).json();
/** What the server last said of the review as a whole. */
export const status = { revision: null, last: null, rows: 0, counts: {}, waiting: 0 };

class Refusal extends Error {
  constructor(cause) {
    super(explain(cause));
    this.code = cause.code;
  }
}

export const address = (path, query) => `/api/${path}?${new URLSearchParams({ ...query, run: setup.run })}`;

async function ask(url, options) {
  let response, answer;
  try {
    response = await fetch(url, options);
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "offline" });
  }
  if (answer.code === "restarted") location.reload(); // the rows may be others now
  if (!response.ok) throw new Refusal(answer);
  Object.assign(status, answer.status);
  return answer;
}

export const get = (path, query) => ask(address(path, query));
export const post = (path, body) =>
  ask(address(path), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const updateStatus = async () => Object.assign(status, await get("status"));

/** Show an error. One that stops all work stays on the page until it is over. */
export function report(error) {
  if (!(error instanceof Refusal)) reportError(error);
  else if (["offline", "file"].includes(error.code)) byId("trouble").textContent = error.message;
  else say(error.message, true);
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
      report(error);
      if (error.code === "file") say(error.message, true); // a save may fail although polling goes on
    })
    .finally(() => (document.body.ariaBusy = --unfinished > 0));
  return lastAction;
}

/** A handler that runs an action in its turn. */
export const queued = (action) => () => inTurn(action);
