// What the game has to ask a player. Each answer is falsy if they cancel.

import { ask, byId } from "../dom.js";
import { joinTiles, lettersOf, tileButton, tileNamed } from "../tiles.js";

export function askBlankLetter(rules) {
  const dialog = byId("blank-dialog");
  const buttons = lettersOf(rules).map((letter) => tileButton({ letter, blank: true }, rules, { value: letter }));
  byId("blank-letters").replaceChildren(...buttons);
  dialog.onkeydown = (event) => {
    const letter = !event.ctrlKey && !event.metaKey && tileNamed(event.key, rules);
    if (!letter) return;
    event.preventDefault();
    dialog.close(letter);
  };
  return ask(dialog);
}

export async function askExchange(tiles, rules) {
  const isChosen = (button) => button.ariaPressed === "true";
  const toggle = ({ currentTarget: button }) => {
    button.ariaPressed = !isChosen(button);
    byId("exchange-confirm").disabled = !buttons.some(isChosen);
  };
  const buttons = tiles.map((letter) =>
    tileButton({ letter }, rules, { type: "button", "aria-pressed": "false", click: toggle }),
  );
  byId("exchange-tiles").replaceChildren(...buttons);
  byId("exchange-confirm").disabled = true;
  const confirmed = await ask(byId("exchange-dialog"));
  return confirmed && joinTiles(tiles.filter((_, index) => isChosen(buttons[index])));
}

export const askPass = () => ask(byId("pass-dialog"));
