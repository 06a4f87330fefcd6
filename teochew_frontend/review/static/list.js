// The list of a manifest's rows. It keeps its order while it is worked through, so that nothing jumps.

import { get, post, setup, status } from "./api.js";
import { byId, make, markChoice, markCurrent } from "./dom.js";
import { strings } from "./strings.js";

const MOST_LISTED = 120;
const SIGNS = { accepted: "✓", excluded: "✕" };

export class List {
  show = "open";
  search = "";
  rows = [];
  /** Where the next page starts, if there is one. */
  next = null;
  #matches = {};
  #current = null;
  #onOpen;

  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /** List the rows afresh, below the one that has an index, if it is to be kept. */
  async start(kept) {
    await this.#addPage(this.rows.filter((row) => row.index === kept));
  }

  async more() {
    await this.#addPage(this.rows, this.next);
  }

  /** Show the listed rows as they are now, and at the top a row that is not among them. */
  async refresh(added) {
    const indexes = this.rows.map((row) => row.index);
    if (added !== undefined && !indexes.includes(added)) indexes.unshift(added);
    ({ rows: this.rows, matches: this.#matches } = await post("listed", { indexes, search: this.search }));
    this.draw();
  }

  replace(fresh) {
    this.rows = this.rows.map((row) => (row.index === fresh.index ? fresh : row));
    this.draw();
  }

  /** The index of the row that is some steps from the marked one. */
  neighbour(step) {
    return this.rows[this.#place + step]?.index;
  }

  mark(index) {
    this.#current = index;
    const list = byId("list");
    const item = list.children[this.#place];
    markCurrent(list, item);
    // Only the list scrolls: in a narrow window it is below the sentence, which must stay in view.
    if (item) list.scrollTop += item.getBoundingClientRect().top - list.getBoundingClientRect().top - 80;
  }

  draw() {
    const text = strings();
    byId("list").replaceChildren(...this.rows.map((row) => this.#drawRow(row)));
    markCurrent(byId("list"), byId("list").children[this.#place]);
    byId("more").hidden = !this.next;
    const counts = this.search ? this.#matches : status.counts;
    const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
    for (const button of byId("show").children) {
      const count = button.value === "all" ? all : (counts[button.value] ?? 0);
      button.replaceChildren(text.states[button.value], make("b", {}, count.toLocaleString("en")));
    }
    markChoice(byId("show"), this.show);
    const done = (status.counts.accepted ?? 0) + (status.counts.excluded ?? 0);
    const facts = [
      this.search ? text.matches(all) : text.progress(done, status.rows),
      status.waiting && text.ranking(Math.floor((100 * (status.rows - status.waiting)) / status.rows)),
      setup.manifest.broken && text.broken(setup.manifest.broken),
    ];
    byId("counts").textContent = facts.filter(Boolean).join(" · ");
    Object.assign(byId("progress"), { max: status.rows || 1, value: done });
  }

  get #place() {
    return this.rows.findIndex((row) => row.index === this.#current);
  }

  /** Rows are dropped from the top once the list is long. */
  async #addPage(above, after) {
    const page = await get("find", { show: this.show, search: this.search, ...after });
    const listed = new Set(above.map((row) => row.index));
    this.rows = [...above, ...page.rows.filter((row) => !listed.has(row.index))].slice(-MOST_LISTED);
    ({ next: this.next, matches: this.#matches } = page);
    this.draw();
  }

  #drawRow({ index, state, faulty, parts }) {
    const sign = SIGNS[state] ?? (faulty && "!");
    const text = parts.filter(([part]) => part).map(([part, className]) => make("span", { className }, part));
    return make(
      "li",
      { className: state, onclick: () => this.#onOpen(index) },
      sign && make("span", { className: faulty ? "sign faulty" : "sign" }, sign),
      make("span", { lang: "zh" }, ...text, !text.length && "—"),
    );
  }
}
