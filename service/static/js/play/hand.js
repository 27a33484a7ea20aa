// A player's tiles as they have arranged them: their order on the rack, and which are out on the board.

import { BLANK, sameSquare, splitTiles } from "../tiles.js";

export class Hand {
  /** A slot is {tile}, and while it is on the board also {square, letter}. */
  constructor(slots = []) {
    this.slots = slots;
  }

  /** Hold the tiles of `rack`, with those that were kept in their old order. */
  refill(rack) {
    const drawn = splitTiles(rack);
    const takeKept = ({ tile }) => drawn.includes(tile) && drawn.splice(drawn.indexOf(tile), 1);
    const kept = this.slots.filter((slot) => !slot.square).filter(takeKept);
    this.slots = [...kept, ...drawn.map((tile) => ({ tile }))];
  }

  /** The tiles on the board, as the API takes them. */
  get pending() {
    const out = this.slots.filter(({ square }) => square);
    return out.map(({ tile, square, letter }) => ({ row: square.row, col: square.col, letter, blank: tile === BLANK }));
  }

  slotAt(square) {
    return this.slots.find((slot) => sameSquare(slot.square, square));
  }

  /** A slot with this tile that could go on `square`: one that is on the rack, or there already. */
  spare(tile, square) {
    return this.slots.find((slot) => slot.tile === tile && (!slot.square || sameSquare(slot.square, square)));
  }

  place(slot, square, letter) {
    this.takeBack(this.slotAt(square));
    Object.assign(slot, { square, letter });
  }

  takeBack(slot) {
    if (slot) Object.assign(slot, { square: null, letter: null });
  }

  recall() {
    for (const slot of this.slots) this.takeBack(slot);
  }

  moveTo(slot, index) {
    this.slots.splice(this.slots.indexOf(slot), 1);
    this.slots.splice(index, 0, slot);
  }

  shuffle() {
    const left = this.slots;
    this.slots = [];
    while (left.length) this.slots.push(...left.splice(Math.floor(Math.random() * left.length), 1));
  }
}
