// The views, of which the address's fragment picks one.

import { startBoggle } from "./boggle/view.js";
import { byId, setAttribute } from "./dom.js";
import { attempt } from "./notice.js";
import { startPlay } from "./play/view.js";
import { startSolve } from "./solve.js";
import { startTheme } from "./theme.js";
import { startWords } from "./words.js";

// A view starts when first shown. If a request fails it is started again, so it adds listeners only after its requests.
const VIEWS = { play: startPlay, solve: startSolve, boggle: startBoggle, words: startWords };
const started = new Set();

async function showView() {
  const shown = Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "play";
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== shown;
    setAttribute(document.querySelector(`nav a[href="#${name}"]`), "aria-current", name === shown && "page");
  }
  if (started.has(shown)) return;
  started.add(shown);
  const view = byId(`${shown}-view`);
  view.inert = true;
  if (await attempt(VIEWS[shown], showView)) view.inert = false;
  else started.delete(shown);
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close(""));
}
addEventListener("hashchange", showView);
startTheme();
showView();
