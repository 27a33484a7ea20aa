// A crossword board of any rules, with a cursor that the pointer and the keyboard move.

import { element } from "./dom.js";
import { BLANK, along, columnName, drawTile, sameSquare, squareName, tileAt, tileLabel, tileNamed } from "./tiles.js";

const ARROWS = { ArrowLeft: [false, -1], ArrowRight: [false, 1], ArrowUp: [true, -1], ArrowDown: [true, 1] };
const TIMES = { 2: "double", 3: "triple", 4: "quadruple" };

function premiumAt({ row, col }, rules) {
  const { letter, word } = rules.legend[rules.layout[row][col]];
  if (word > 1) return { label: `${word}W`, name: `${TIMES[word]} word` };
  return letter > 1 ? { label: `${letter}L`, name: `${TIMES[letter]} letter` } : null;
}

const coordinate = (label) => element("span", { class: "coordinate", "data-label": label, "aria-hidden": "true" });

/**
 * The `editor` says what input means:
 *   type(letter, square, joined)  put a tile down, and return whether it went; `joined` if two keys made the letter
 *   erase(square)                 take a tile up, and return whether there was one
 *   blank(square), enter()        the ? and Enter keys
 *   escape(), pick(square)        optional; `pick` returns true to keep a click from moving the cursor
 *   isFixed(square)               optional: whether typing skips this square
 */
export class Board {
  cursor = null;
  down = false;
  #squares = [];
  #lastKey = null;

  constructor(holder, editor) {
    this.editor = editor;
    this.grid = element("div", { class: "board", role: "grid", "aria-label": "Board" });
    this.grid.addEventListener("click", (event) => this.#click(this.squareOf(event.target)));
    this.grid.addEventListener("keydown", (event) => this.#press(event));
    const zoom = element("button", { class: "zoom", click: () => this.#zoom(holder, zoom) }, "Zoom in");
    this.frame = element("div", { class: "board-frame" }, element("div", { class: "board-sizer" }, this.grid));
    holder.replaceChildren(this.frame, zoom);
  }

  setRules(rules) {
    this.rules = rules;
    const indexes = [...Array(rules.size).keys()];
    this.#squares = indexes.map((row) => indexes.map((col) => this.#makeSquare({ row, col })));
    this.grid.style.setProperty("--size", rules.size);
    this.grid.replaceChildren(
      element(
        "div",
        { "aria-hidden": "true" },
        coordinate(""),
        indexes.map((col) => coordinate(columnName(col))),
      ),
      ...this.#squares.map((squares, row) => element("div", { role: "row" }, coordinate(row + 1), squares)),
    );
    this.setCursor(null);
  }

  draw(tiles) {
    this.#eachSquare((node, square) => {
      const tile = tileAt(tiles, square);
      const content = tile ? [tileLabel(tile, this.rules), tile.look] : [premiumAt(square, this.rules)?.name];
      const start = !tile && sameSquare(this.rules.start, square) && "start";
      const label = [squareName(square), ...content, start].filter(Boolean).join(", ");
      if (node.getAttribute("aria-label") === label) return; // a tile that is being dragged must stay put
      node.setAttribute("aria-label", label);
      node.replaceChildren(...(tile ? [drawTile(tile, this.rules)] : []));
    });
  }

  /** Give the named squares, and no others, a class. */
  mark(name, squareNames) {
    this.#eachSquare((node) => node.classList.toggle(name, squareNames.includes(node.dataset.square)));
  }

  squareOf(target) {
    const node = target?.closest(".square");
    return node && this.grid.contains(node) ? { row: Number(node.dataset.row), col: Number(node.dataset.col) } : null;
  }

  setCursor(square) {
    const hadFocus = this.grid.contains(document.activeElement);
    this.cursor = square;
    this.#lastKey = null;
    this.grid.classList.toggle("down", this.down);
    this.grid.setAttribute("aria-label", `Board, typing ${this.down ? "down" : "across"}`);
    this.mark("cursor", square ? [squareName(square)] : []);
    this.#eachSquare((node, other) => (node.tabIndex = sameSquare(square ?? this.rules.start, other) ? 0 : -1));
    if (hadFocus && square) this.focus();
  }

  focus() {
    this.#nodeAt(this.cursor ?? this.rules.start).focus();
  }

  /** Move the cursor to the next square that can be typed on, if there is one. */
  advance(from, steps = 1) {
    let next = along(from, this.down, steps);
    while (this.editor.isFixed?.(next)) next = along(next, this.down, steps);
    this.setCursor(this.#nodeAt(next) ? next : from);
    return !sameSquare(this.cursor, from);
  }

  /** Type one character at the cursor. With the one before, it may spell a tile such as CH. */
  type(key) {
    const last = this.#lastKey;
    const joined = last && tileNamed(last.key + key, this.rules);
    if (joined && this.editor.type(joined, last.square, true)) return void this.advance(last.square);
    if (!this.cursor) this.setCursor(this.rules.start);
    if (this.editor.isFixed?.(this.cursor) && !this.advance(this.cursor)) return;
    const square = this.cursor;
    const letter = tileNamed(key, this.rules);
    const full = last?.atEdge; // typing on past the edge would overwrite the last tile
    const placed = !full && letter && this.editor.type(letter, square, false);
    const atEdge = full || (placed && !this.advance(square));
    this.#lastKey = { key, square, atEdge };
  }

  backspace() {
    if (!this.cursor) return;
    this.#lastKey = null;
    if (!this.editor.erase(this.cursor) && this.advance(this.cursor, -1)) this.editor.erase(this.cursor);
  }

  #makeSquare(square) {
    const label = premiumAt(square, this.rules)?.label;
    return element("div", {
      class: sameSquare(this.rules.start, square) ? "square start" : "square",
      role: "gridcell",
      "data-square": squareName(square),
      "data-row": square.row,
      "data-col": square.col,
      "data-premium": label,
      "data-label": label,
    });
  }

  #nodeAt({ row, col }) {
    return this.#squares[row]?.[col];
  }

  #eachSquare(visit) {
    this.#squares.forEach((nodes, row) => nodes.forEach((node, col) => visit(node, { row, col })));
  }

  #zoom(holder, button) {
    button.textContent = holder.classList.toggle("zoomed") ? "Zoom out" : "Zoom in";
    this.#nodeAt(this.cursor ?? this.rules.start).scrollIntoView({ block: "center", inline: "center" });
  }

  #click(square) {
    if (!square || this.editor.pick?.(square)) return;
    if (sameSquare(this.cursor, square)) this.down = !this.down;
    this.setCursor(square);
  }

  #press(event) {
    const square = this.squareOf(event.target);
    const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const action = square && !shortcut && this.#actionFor(event.key, square);
    if (!action) return;
    event.preventDefault();
    if (!this.cursor) this.setCursor(square);
    action();
  }

  #actionFor(key, square) {
    if (key in ARROWS) {
      const next = along(square, ...ARROWS[key]);
      return () => this.#nodeAt(next) && this.setCursor(next);
    }
    if (/^\p{L}$/u.test(key)) return () => this.type(key);
    return {
      " ": () => this.#click(square),
      [BLANK]: () => this.editor.blank(square),
      Backspace: () => this.backspace(),
      Delete: () => this.editor.erase(square),
      Enter: () => this.editor.enter(),
      Escape: () => this.editor.escape?.(),
    }[key];
  }
}
