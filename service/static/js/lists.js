// The two kinds of list: rows for moves, and chips for words.

import { counted, element, setAttribute } from "./dom.js";

/** With `choose`, the row is a button, and choosing it marks it as the current one. */
export function row({ title, figure, note, aside }, choose) {
  const parts = [
    element("strong", {}, title),
    element("strong", {}, figure),
    element("span", { class: "muted" }, note),
    element("span", { class: "muted" }, aside),
  ];
  if (!choose) return element("li", { class: "row" }, parts);
  return element("li", {}, element("button", { class: "row", click: marking(choose) }, parts));
}

/** `words` are strings, or objects with a `word` and a `score`. */
export function chips(words, choose) {
  const chip = (entry) => {
    const scored = entry.score != null;
    const label = scored && `${entry.word}, ${counted(entry.score, "point")}`;
    const score = scored && element("small", {}, entry.score);
    const attributes = { "aria-label": label, click: marking(() => choose(entry)) };
    return element("li", {}, element("button", attributes, entry.word, score));
  };
  return element(
    "ul",
    { class: "chips" },
    words.map((word) => chip(typeof word === "string" ? { word } : word)),
  );
}

function marking(choose) {
  return ({ currentTarget: chosen }) => {
    for (const button of chosen.closest(".card, dialog").querySelectorAll("li > button")) {
      setAttribute(button, "aria-current", button === chosen);
    }
    choose();
  };
}

/** A move, or a turn of the history, in a few words. */
export function moveTitle({ type, at, word, exchange }) {
  if (type === "play") return `${at} ${word}`;
  return type === "pass" ? "Pass" : `Exchange ${exchange}`;
}
