// The Play view: whose turn it is, what they may do, and the requests that follow.

import { latestOnly, post } from "../api.js";
import { rulesFor } from "../catalogue.js";
import { ask, byId, counted, say } from "../dom.js";
import { connectLookUp } from "../entry.js";
import { attempt, attemptAfresh } from "../notice.js";
import { withLook } from "../tiles.js";
import { hintButtonText, hintedSquares, hintedTiles, hintText, isSpent, nextHint, placeHint } from "./hint.js";
import { Match, savedMatch } from "./match.js";
import { Placing } from "./placing.js";
import { askExchange, askPass } from "./questions.js";
import { download, drawReview, reviewOf } from "./review.js";
import { drawScoresheet, result } from "./scoresheet.js";
import { connectSetup, FIRST_GAME } from "./setup.js";

// The computer answers at once. A pause lets each move be seen.
const PAUSE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 600;

const placing = new Placing({ changed: refresh, enter: submit });
const { board } = placing;
const claimStatus = latestOnly();
let match = null;
let waiting = false; // for the answer to a turn
let reviewing = false;

const mayMove = () => match.personToMove && !match.handingOver && !waiting;

function drawBoard() {
  const { game, hand, handingOver } = match;
  const hint = handingOver || hand.pending.length ? null : match.hint;
  const hinted = withLook(hintedTiles(hint), "preview");
  board.draw([...match.tilesAfter(game.history.length), ...withLook(hand.pending, "pending"), ...hinted]);
  board.mark("hinted", hintedSquares(hint));
}

function drawControls() {
  const { game, hand, handingOver, computerToMove, mover } = match;
  const shown = {
    rack: !handingOver,
    handover: handingOver,
    "turn-actions": !game.over,
    resume: computerToMove && !waiting,
    review: game.over,
    history: !reviewing,
    "review-panel": reviewing,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  for (const id of ["shuffle", "hint", "exchange", "pass"]) byId(id).disabled = !mayMove();
  for (const id of ["submit", "recall"]) byId(id).disabled = !mayMove() || !hand.pending.length;
  byId("hint").textContent = hintButtonText(match.hint);
  byId("reveal").textContent = `Show the rack for ${mover.name}`;
  byId("review").textContent = reviewing ? "Close the review" : "Review the game";
}

function tell(text, tone, faultySquares = []) {
  say(byId("play-status"), text, tone);
  board.mark("faulty", faultySquares);
}

const tellProblem = ({ message, squares }) => tell(message, "bad", squares);

function situation() {
  const { game, mover } = match;
  if (game.over) return result(game);
  if (match.computerToMove) return waiting ? `${mover.name} is thinking…` : `${mover.name} could not move.`;
  if (match.handingOver) return `Pass the screen to ${mover.name}.`;
  if (match.hint) return hintText(match.hint);
  const whose = match.people.length > 1 ? `${mover.name}, it is your turn.` : "Your turn.";
  return `${whose} Drag tiles to the board, or pick a square and type.`;
}

async function drawStatus() {
  const isLatest = claimStatus();
  const tiles = match.hand.pending;
  byId("submit").textContent = "Submit";
  if (!tiles.length) return tell(situation());
  if (waiting) return;
  const { problem, score, words, bonus } = await post("score", { ...match.position, tiles });
  if (!isLatest()) return;
  if (problem) return tellProblem(problem);
  const parts = [...words.map((word) => `${word.word} ${word.score}`), ...(bonus ? [`bonus ${bonus}`] : [])];
  tell(`${counted(score, "point")}: ${parts.join(" + ")}`, "good");
  byId("submit").textContent = `Submit for ${score}`;
}

function refresh() {
  match.save();
  drawScoresheet(match.game);
  drawBoard();
  drawControls();
  placing.show(match, mayMove());
  attempt(drawStatus);
}

/** Send a person's `move`, or with none have the computer move. A failure leaves the game as it was. */
async function takeTurn(move) {
  const playing = match;
  const { game } = match;
  let answer = null;
  waiting = true;
  refresh();
  if (!move) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const send = async () => (answer = await post("games/turn", { game, move }));
  const retry = () => match.game === game && !waiting && (move?.tiles ? submit() : takeTurn(move));
  await attemptAfresh(send, retry);
  if (match !== playing) return;
  waiting = false;
  if (answer && !answer.problem) return nextTurn(answer.game);
  refresh();
  if (answer) {
    claimStatus();
    tellProblem(answer.problem);
  }
}

function nextTurn(game) {
  match.follow(game);
  board.setCursor(null);
  carryOn();
}

function carryOn() {
  if (match.computerToMove) return void takeTurn();
  refresh();
  if (match.handingOver) byId("reveal").focus({ preventScroll: true });
}

function submit() {
  const tiles = match.hand.pending;
  if (mayMove() && tiles.length) takeTurn({ type: "play", tiles });
}

async function exchange() {
  const tiles = await askExchange(
    match.hand.slots.map(({ tile }) => tile),
    match.rules,
  );
  if (tiles) giveUpTurn({ type: "exchange", exchange: tiles });
}

function giveUpTurn(move) {
  match.hand.recall();
  takeTurn(move);
}

async function giveHint() {
  const { game } = match;
  if (!mayMove()) return;
  if (isSpent(match.hint)) placeHint(match);
  else {
    const hint = await nextHint(match);
    if (match.game !== game || !mayMove()) return;
    match.hint = hint;
    match.hand.recall(); // to clear the view of it
  }
  refresh();
}

async function toggleReview() {
  const { game } = match;
  if (!reviewing) drawReview(await reviewOf(game), game, showTurn);
  reviewing = !reviewing && match.game === game;
  refresh();
}

function showTurn(turnsBefore, best) {
  board.draw([...match.tilesAfter(turnsBefore), ...withLook(best?.tiles ?? [], "preview")]);
  board.frame.scrollIntoView({ block: "nearest" });
}

async function open(saved) {
  const rules = await rulesFor(saved.game.lexicon, saved.game.rules);
  match = new Match(saved, rules);
  waiting = reviewing = false;
  board.setRules(rules);
  byId("check").disabled = byId("download").disabled = false;
  carryOn();
}

const newGame = async (request) => open(await post("games", request));

const ACTIONS = {
  submit,
  exchange,
  recall: () => placing.escape(),
  shuffle() {
    match.hand.shuffle();
    refresh();
  },
  pass: async () => (await askPass()) && giveUpTurn({ type: "pass" }),
  hint: () => attemptAfresh(giveHint),
  check: () => ask(byId("check-dialog")),
  resume: () => takeTurn(),
  review: () => attemptAfresh(toggleReview),
  download: () => attemptAfresh(() => download(match.game)),
  reveal() {
    match.revealed = true;
    refresh();
    board.focus();
  },
};

/** This never fails as a whole, so that New game works even if the saved game's lexicon has gone. */
export async function startPlay() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
  for (const button of document.querySelectorAll("#turn-actions button, #download")) button.disabled = true;
  connectSetup(newGame);
  connectLookUp(byId("check-form"), byId("check-result"), () => match.game.lexicon, "definitions,suggestions");
  await attempt(() => (savedMatch() ? open(savedMatch()) : newGame(FIRST_GAME)));
}
