// Lines of text with readings above the characters, of which one cell may be selected.

import { inTurn } from "./api.js";
import { make, markCurrent } from "./dom.js";

export const isDoubtful = (cell) => ["uncertain", "disputed", "unknown"].includes(cell.state);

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

  show(lines) {
    this.#cells = [];
    const drawn = document.createDocumentFragment();
    lines.forEach((line, number) => drawn.append(this.#drawLine(line, number)));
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

  selectLeastConfident() {
    const first = this.#cells[0];
    return this.select(this.#cells.reduce((least, cell) => (cell.confidence < least.confidence ? cell : least), first));
  }

  /** Move by one cell, or to the next that passes a test, round the ends. */
  async move(step, test = () => true) {
    const at = this.#cells.indexOf(this.selected);
    const others = [...this.#cells.slice(at + 1), ...this.#cells.slice(0, Math.max(at, 0))];
    const cell = step > 0 ? others.find(test) : others.findLast(test);
    cell?.element.scrollIntoView({ block: "nearest" });
    if (cell) await this.select(cell);
  }

  #drawLine(line, number) {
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
      cell.element = make("ruby", properties, cell.spoken, make("rt", { lang: "nan-Latn" }, cell.reading || "?"));
      word.append(cell.element);
      this.#cells.push(cell);
    });
    addBetween(line.after);
    if (line.problem) drawn.append(make("p", { className: "problem", lang: "en" }, line.problem));
    return drawn;
  }

  #selectClicked(cell) {
    this.selected = cell; // the lines may have been drawn again since the click
    return this.reselect();
  }
}
