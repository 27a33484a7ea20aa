// Choosing the players, rules and lexicon of a new game.

import { offerChoices } from "../catalogue.js";
import { ask, byId, element, onSubmit } from "../dom.js";
import { attemptAfresh } from "../notice.js";

const PERSON = "person";
const COMPUTERS = {
  beginner: "Beginner",
  casual: "Casual",
  score: "Greedy",
  equity: "Expert",
  deep: "Master",
};
const SEATS = [1, 2, 3, 4];
const FIRST_SEATING = { kind1: PERSON, kind2: "casual" };
const form = byId("setup-form");

function seatFields(seat) {
  const computers = Object.entries(COMPUTERS).map(([strategy, title]) => [strategy, `${title} computer`]);
  const kinds = [...(seat > 2 ? [["", "Nobody"]] : []), [PERSON, "Person"], ...computers];
  const options = kinds.map(([kind, title]) => new Option(title, kind, false, kind === FIRST_SEATING[`kind${seat}`]));
  const name = element("input", {
    name: `name${seat}`,
    "aria-label": `Name ${seat}`,
    placeholder: "Optional",
    autocomplete: "off",
  });
  return [
    element("label", {}, `Player ${seat}`, element("select", { name: `kind${seat}` }, options)),
    element("label", {}, "Name", name),
  ];
}

function playersOf(choices) {
  const seats = SEATS.filter((seat) => choices[`kind${seat}`]);
  const kinds = seats.map((seat) => choices[`kind${seat}`]);
  return kinds.map((kind, index) => {
    const isOnlyOne = kinds.indexOf(kind) === kinds.lastIndexOf(kind);
    const alone = kind === PERSON ? "You" : `${COMPUTERS[kind]} computer`;
    const numbered = `${COMPUTERS[kind] ?? "Player"} ${index + 1}`;
    const name = choices[`name${seats[index]}`]?.trim() || (isOnlyOne ? alone : numbered);
    return kind === PERSON ? { name } : { name, strategy: kind };
  });
}

export const FIRST_GAME = { players: playersOf(FIRST_SEATING) };

/** `start` gets the request for a new game. If it fails, the dialog stays open and says why. */
export function connectSetup(start) {
  byId("seats").replaceChildren(...SEATS.flatMap(seatFields));
  byId("new-game").onclick = () =>
    attemptAfresh(async () => {
      await offerChoices(form);
      ask(byId("setup-dialog"));
    });
  onSubmit(form, (choices) =>
    attemptAfresh(async () => {
      await start({ players: playersOf(choices), lexicon: choices.lexicon, rules: choices.rules });
      byId("setup-dialog").close();
    }),
  );
}
