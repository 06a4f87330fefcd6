// Starts the page, switches views and languages, and follows what other tabs do.

import { ask, inTurn } from "./api.js";
import { byId, make, markCurrent } from "./dom.js";
import { handleKey, KEY_NAMES } from "./keyboard.js";
import { pasteView } from "./paste.js";
import { rowsView } from "./rows.js";
import { noteStatus, status } from "./status.js";
import { strings, switchLanguage } from "./strings.js";

const POLL_MILLISECONDS = 1000;

const setup = await ask("setup");
const views = setup.manifest ? { rows: rowsView, paste: pasteView } : { paste: pasteView };
let view;

function translate() {
  const text = strings();
  document.documentElement.lang = text.tag;
  document.title = text.title;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = text[element.dataset.text];
  for (const element of document.querySelectorAll("[data-hint]")) {
    element.placeholder = element.ariaLabel = text[element.dataset.hint];
  }
  const help = view.help.map((name) => make("span", {}, make("kbd", {}, KEY_NAMES[name]), ` ${text.keys[name]}`));
  byId("keys").replaceChildren(...help);
  byId("files").textContent = text.files(setup.files);
  pasteView.translate(setup);
}

async function show(name) {
  view = views[name];
  for (const each of Object.values(views)) each.panel.hidden = each !== view;
  byId("audio").pause();
  byId("chooser").hidden = true;
  view.chooserHome.append(byId("chooser"));
  markCurrent(byId("tabs"), byId(`tab-${name}`));
  translate();
  noteStatus(await ask("status"));
  await view.refresh();
}

async function follow() {
  const { revision } = status;
  const now = noteStatus(await ask("status"));
  if (now.subject !== setup.subject) return location.reload(); // the command was run again, on something else
  if (now.revision !== revision) await view.refresh();
  await view.showStatus();
}

async function poll() {
  if (!document.hidden) await inTurn(follow);
  setTimeout(poll, POLL_MILLISECONDS);
}

byId("tabs").hidden = !setup.manifest;
byId("tabs").onclick = ({ target }) => target.dataset.view && inTurn(() => show(target.dataset.view));
byId("undo").onclick = () => inTurn(view.undo);
byId("language").onclick = () => {
  switchLanguage();
  translate();
  inTurn(() => view.refresh());
};
document.onkeydown = (event) => handleKey(event, view);
// After a click with the mouse, Enter and Space should be commands again, not press that control a second time.
document.onclick = ({ detail: clicks }) => {
  if (clicks) setTimeout(() => document.querySelector("button:focus, [type=checkbox]:focus")?.blur());
};

for (const each of Object.values(views)) each.start(setup);
await inTurn(() => show(Object.keys(views)[0]));
if (view === pasteView) byId("text").focus();
poll();
