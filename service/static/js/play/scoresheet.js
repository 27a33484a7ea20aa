// The scores, the moves so far and the result.

import { byId, counted, element, say, signed } from "../dom.js";
import { moveTitle, row } from "../lists.js";
import { splitTiles } from "../tiles.js";

// Which tiles went back is the player's secret.
const tilesExchanged = ({ exchange }) => counted(splitTiles(exchange).length, "tile");
const publicTitle = (turn) => (turn.type === "exchange" ? `Exchange ${tilesExchanged(turn)}` : moveTitle(turn));

function scoreCard({ name, score }, seat, game) {
  const marks = { "aria-current": !game.over && seat === game.turn, class: seat === game.winner && "winner" };
  return element("li", marks, element("span", { title: name }, name), element("strong", {}, score));
}

function historyRows({ history, players, ending }) {
  const turns = history.map((turn) => {
    return { title: publicTitle(turn), figure: signed(turn.score), note: players[turn.player].name, aside: turn.total };
  });
  const racks = (ending?.adjustments ?? []).flatMap((points, seat) => {
    const { name, score } = players[seat];
    return points ? { title: "Tiles left on racks", figure: signed(points), note: name, aside: score } : [];
  });
  return [...turns, ...racks].reverse().map((parts) => row(parts));
}

function lastMove({ history, players }) {
  const turn = history.at(-1);
  return turn ? `${players[turn.player].name}: ${publicTitle(turn)}, ${counted(turn.score, "point")}.` : "";
}

export function drawScoresheet(game) {
  byId("scores").replaceChildren(...game.players.map((player, seat) => scoreCard(player, seat, game)));
  byId("history").replaceChildren(...historyRows(game));
  byId("bag").textContent = `${counted(splitTiles(game.bag).length, "tile")} in the bag`;
  say(byId("last-move"), lastMove(game));
}

export function result({ players, winner, ending }) {
  const how = ending.reason === "went_out" ? "The last tile is down." : "Too many turns went by without a score.";
  if (winner === null) return `It is a tie. ${how}`;
  return `The winner is ${players[winner].name}, with ${counted(players[winner].score, "point")}. ${how}`;
}
