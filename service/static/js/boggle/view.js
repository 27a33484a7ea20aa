// The Boggle view: a round against the clock, then the computer's words and the missed ones.

import { latestOnly } from "../api.js";
import { offerChoices } from "../catalogue.js";
import { byId, counted, element, onSubmit, say } from "../dom.js";
import { chips } from "../lists.js";
import { attempt, attemptAfresh } from "../notice.js";
import { load, save } from "../storage.js";
import { judge, outcomeOf, rollRound, scoreOf, secondsLeft, shortestWord } from "./round.js";
import { Tray } from "./tray.js";

const BEFORE_A_ROUND = ["WORD", "RACK", "ROLL", "DICE"].map((line) => [...line]);
const PROBLEMS = {
  too_short: "is too short",
  not_on_board: "cannot be traced on these dice",
  invalid_word: "is not a word",
  repeated: "was already found",
};

const entry = byId("boggle-entry").elements.word;
const tray = new Tray({ traced: setEntry, released: enterWord });
const claimPath = latestOnly();
let round = load("boggle");
let ticking = null;
let judging = Promise.resolve(); // words are judged in turn, so that a quick repeat is seen as one

const tell = (text, tone) => say(byId("boggle-status"), text, tone);
const saveRound = () => save("boggle", round && { ...round, entry: entry.value });

function setEntry(letters) {
  claimPath();
  entry.value = letters;
  saveRound();
}

function wordList(title, words) {
  const heading = `${title}: ${counted(words.length, "word")}, ${counted(scoreOf(words), "point")}`;
  const showPath = ({ path }) => {
    if (ticking) setEntry("");
    tray.show(path);
    byId("tray").scrollIntoView({ block: "nearest" });
  };
  return element("section", { "aria-label": title }, element("h2", {}, heading), chips(words, showPath));
}

function drawWords(...others) {
  const found = round?.found ?? [];
  byId("boggle-score").textContent = scoreOf(found);
  byId("boggle-lists").replaceChildren(wordList("Your words", found.toReversed()), ...others);
}

async function showTypedPath() {
  const isLatest = claimPath();
  const word = entry.value.trim();
  saveRound();
  const path = word && (await judge(round, word)).path;
  if (isLatest()) tray.show(path || []);
}

function undo() {
  if (tray.path.length) return tray.undo();
  setEntry(entry.value.slice(0, -1));
  attempt(showTypedPath);
}

function enterWord() {
  const word = entry.value.trim();
  if (!word || !ticking) return;
  setEntry("");
  tray.show([]);
  queueWord(round, word);
}

function queueWord(playing, word) {
  judging = judging.then(() =>
    attempt(
      () => scoreWord(playing, word),
      () => queueWord(playing, word),
    ),
  );
}

async function scoreWord(playing, typed) {
  const { word, score, path, problem } = await judge(playing, typed);
  if (playing !== round) return;
  if (problem) return tell(`${word} ${PROBLEMS[problem]}.`, "bad");
  round.found.push({ word, score, path });
  saveRound();
  drawWords();
  tell(`${word}: ${counted(score, "point")}.`, "good");
  if (byId("boggle-view").classList.contains("over")) attempt(showOutcome); // retried after the bell
}

async function showOutcome() {
  const ended = round;
  const { computer, missed } = await outcomeOf(ended);
  if (ended !== round) return;
  const [mine, theirs] = [round.found, computer].map(scoreOf);
  const verdict = mine === theirs ? "A tie" : mine > theirs ? "You win" : "The computer wins";
  tell(`${verdict}, ${Math.max(mine, theirs)} to ${Math.min(mine, theirs)}. Choose any word to see its path.`);
  drawWords(wordList(`The ${round.level} computer`, computer), wordList("Missed", missed));
  byId("boggle-view").classList.add("over");
}

function setRunning(running) {
  clearInterval(ticking);
  ticking = running ? setInterval(tick, 250) : null;
  byId("boggle-entry").hidden = byId("boggle-finish").hidden = !running;
  byId("boggle-setup").hidden = running;
  byId("boggle-view").classList.remove("over");
  tray.setFaces(round?.game.board ?? BEFORE_A_ROUND, running);
  drawWords();
}

function tick() {
  const left = secondsLeft(round);
  say(byId("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`, left <= 10 ? "bad" : "");
  if (left > 0) return;
  setEntry("");
  setRunning(false);
  judging.then(() => attempt(showOutcome));
}

function finishNow() {
  round.endsAt = Date.now();
  tick();
}

async function play(chosen) {
  const shortest = await shortestWord(chosen);
  round = chosen;
  setEntry(round.entry ?? "");
  setRunning(true);
  tell(`Find words of ${shortest} letters or more. Slide over the dice, tap them, or type.`);
  tick();
  if (entry.value) attempt(showTypedPath);
}

async function newRound(choices) {
  await play(await rollRound(choices));
  // On a touch screen this would raise a keyboard over the dice.
  if (matchMedia("(pointer: fine)").matches) entry.focus();
}

export async function startBoggle() {
  await offerChoices(byId("boggle-setup"));
  setRunning(false);
  tell("Join touching dice into words before the time runs out, using each die once in a word.");
  onSubmit(byId("boggle-setup"), (choices) => attemptAfresh(() => newRound(choices)));
  onSubmit(byId("boggle-entry"), enterWord);
  entry.oninput = () => attempt(showTypedPath);
  byId("boggle-undo").onclick = undo;
  byId("boggle-finish").onclick = finishNow;
  if (round) await attempt(() => play(round));
}
