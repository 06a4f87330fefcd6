// Starts the page, switches views and languages, and follows what other tabs do.

import { inTurn, report, setup, status, updateStatus } from "./api.js";
import { byId, make, markChoice, onChoice } from "./dom.js";
import { handleKey, KEY_NAMES } from "./keyboard.js";
import { pasteView } from "./paste.js";
import { stop } from "./player.js";
import { rowsView } from "./rows.js";
import { strings, switchLanguage } from "./strings.js";

const POLL_MILLISECONDS = 1000;

const views = setup.manifest ? { rows: rowsView, paste: pasteView } : { paste: pasteView };
let view;
/** The revision of the files that all of the view reflects. A tab's own decision may come on top of another's. */
let shownRevision = null;

function translate() {
  const text = strings();
  document.documentElement.lang = text.tag;
  document.title = byId("title").textContent = text.titles[setup.language] ?? setup.language;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = text[element.dataset.text];
  for (const element of document.querySelectorAll("[data-hint]")) {
    element.placeholder = element.ariaLabel = text[element.dataset.hint];
  }
  const help = view.help.map((name) => make("span", {}, make("kbd", {}, KEY_NAMES[name]), ` ${text.keys[name]}`));
  byId("keys").replaceChildren(...help);
  view.translate();
}

async function refresh() {
  shownRevision = null;
  const { revision } = await updateStatus();
  await view.refresh();
  shownRevision = revision;
}

function show(name) {
  view = views[name];
  for (const each of Object.values(views)) each.panel.hidden = each !== view;
  stop();
  byId("chooser").hidden = true;
  view.chooserHome.append(byId("chooser"));
  markChoice(byId("tabs"), name);
  translate();
  return refresh();
}

async function poll() {
  try {
    if (!document.hidden) {
      await updateStatus();
      byId("trouble").replaceChildren();
      if (status.revision !== shownRevision || view.isRanking?.()) await inTurn(refresh);
    }
  } catch (error) {
    shownRevision = null;
    report(error);
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

byId("tabs").hidden = !setup.manifest;
onChoice(byId("tabs"), (name) => inTurn(() => show(name)));
byId("undo").onclick = () => view.keys.u();
byId("sandhi").onchange = () => inTurn(view.redraw);
byId("language").onclick = () => {
  switchLanguage();
  translate();
  inTurn(view.redraw);
};
document.onkeydown = (event) => handleKey(event, view);
document.addEventListener(
  "click",
  (event) => {
    // The second click of a double one would land on whatever the first has put there.
    if (event.detail > 1 && event.target.closest("button:not(.repeats)")) event.stopPropagation();
    // After a click with the mouse, Enter and Space should be commands again, not press that control a second time.
    if (event.detail) setTimeout(() => document.querySelector("button:focus, [type=checkbox]:focus")?.blur());
  },
  { capture: true },
);

await inTurn(() => show(Object.keys(views)[0]));
if (view === pasteView) byId("text").focus();
poll();
