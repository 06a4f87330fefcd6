// Lines of text with readings above the characters, of which one cell may be selected.

import { inTurn } from "./api.js";
import { make, markCurrent } from "./dom.js";
import { explain } from "./strings.js";

export const isDoubtful = (cell) => !["sure", "decided"].includes(cell.state);
const need = (cell) => (cell.state === "heard" ? -1 : isDoubtful(cell) ? cell.confidence : 1 + cell.confidence);

export class Sentences {
  /** Every cell, with its line's number and its element. */
  #cells = [];
  #container;
  #onSelect;
  selected = null;

  constructor(container, onSelect) {
    this.#container = container;
    this.#onSelect = onSelect;
  }

  /** `above` names the field that stands above each cell. */
  show(lines, above) {
    this.#cells = [];
    const drawn = document.createDocumentFragment();
    lines.forEach((line, number) => drawn.append(this.#drawLine(line, number, above)));
    this.#container.replaceChildren(drawn);
  }

  /** Select a cell, or none. */
  async select(cell) {
    this.selected = cell ?? null;
    markCurrent(this.#container, cell?.element);
    await this.#onSelect(this.selected);
  }

  /** After the lines are drawn anew, select the cell at the same place as before. */
  reselect() {
    const { line, start } = this.selected ?? {};
    return this.select(this.#cells.findLast((cell) => cell.line === line && cell.start <= start));
  }

  selectNeediest() {
    return this.#goTo(this.#cells.reduce((most, cell) => (need(cell) < need(most) ? cell : most), this.#cells[0]));
  }

  /** Move by one cell, or to the next that passes a test, round the ends. */
  async move(step, test = () => true) {
    const at = this.#cells.indexOf(this.selected);
    const others = [...this.#cells.slice(at + 1), ...this.#cells.slice(0, Math.max(at, 0))];
    const cell = step > 0 ? others.find(test) : others.findLast(test);
    if (cell) await this.#goTo(cell);
  }

  async #goTo(cell) {
    await this.select(cell);
    cell?.element.scrollIntoView({ block: "nearest" });
  }

  #drawLine(line, number, above) {
    const drawn = make("div", { className: "line", lang: "zh" });
    let word = null;
    // Punctuation joins the word before it, so that it never starts a line on the screen.
    const addBetween = (text) => text.trim() && (word ?? drawn).append(make("span", { className: "between" }, text));
    line.cells.forEach((plain, at) => {
      addBetween(plain.before);
      if (plain.word !== line.cells[at - 1]?.word) word = drawn.appendChild(make("span", { className: "word" }));
      const cell = { ...plain, line: number };
      const properties = { className: `cell ${cell.state}`, onclick: () => inTurn(() => this.#selectClicked(cell)) };
      if (cell.spoken !== cell.written) properties.title = cell.written;
      cell.element = make("ruby", properties, cell.spoken, make("rt", { lang: "nan-Latn" }, cell[above] || "?"));
      word.append(cell.element);
      if (cell.endsGroup && !line.cells[at + 1]?.before.trim()) word.append(make("span", { className: "boundary" }));
      this.#cells.push(cell);
    });
    addBetween(line.after);
    if (line.problem) drawn.append(make("p", { className: "problem" }, explain(line.problem)));
    return drawn;
  }

  #selectClicked(cell) {
    this.selected = cell; // the lines may have been drawn again since the click
    return this.reselect();
  }
}
