// A game's record: as a GCG file, and gone over turn by turn.

import { post, postText } from "../api.js";
import { byId, element } from "../dom.js";
import { moveTitle, row } from "../lists.js";

const gcgOf = (game) => post("games/gcg", { game });

export async function download(game) {
  const href = URL.createObjectURL(new Blob([await gcgOf(game)], { type: "text/plain" }));
  element("a", { href, download: "wordrack.gcg" }).click();
  URL.revokeObjectURL(href);
}

export async function reviewOf(game) {
  return postText(`games/review?${new URLSearchParams({ lexicon: game.lexicon })}`, await gcgOf(game));
}

/** `choose` gets the number of turns before the chosen one, and its best move. */
export function drawReview({ turns, equity_lost: lost, strategy }, { players }, choose) {
  const totals = players.map(({ name }, seat) => `${name} ${lost[seat].toFixed(1)}`).join(", ");
  const measure = strategy === "equity" ? "Equity" : "Points";
  byId("review-summary").textContent = `${measure} lost: ${totals}. Choose a turn to see its best move.`;
  const turnRow = (turn, index) => {
    const best =
      turn.equity_lost > 0 && turn.best ? `best: ${moveTitle(turn.best)}, ${turn.best.score}` : "the best move";
    const note = `${players[turn.player].name} · ${turn.rack} · ${best}`;
    const aside = turn.equity_lost > 0 && `lost ${turn.equity_lost.toFixed(1)}`;
    return row({ title: moveTitle(turn), figure: turn.score, note, aside }, () => choose(index, turn.best));
  };
  byId("review-turns").replaceChildren(...turns.map(turnRow));
}
