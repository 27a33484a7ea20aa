// The service's lexicons and rules, and the menus that choose among them.

import { get } from "./api.js";
import { attempt } from "./notice.js";
import { remember, restoreForm } from "./storage.js";

const answers = new Map();

async function getOnce(path, query) {
  const name = JSON.stringify([path, query]);
  if (!answers.has(name)) answers.set(name, await get(path, query));
  return answers.get(name);
}

export const rulebookFor = (lexicon) => getOnce("rules", { lexicon });

/** All that drawing a board needs: a preset's size, layout, start and tiles, with the legend and the language. */
export async function rulesFor(lexicon, preset) {
  const { crossword, legend, language } = await rulebookFor(lexicon);
  return { ...crossword[preset], legend, language };
}

const titleOf = (name) => name.replaceAll("_", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

async function offerRules({ lexicon, rules }) {
  const { crossword } = await rulebookFor(lexicon.value);
  const chosen = rules.value;
  const presets = Object.keys(crossword).filter((name) => crossword[name].tiles);
  rules.replaceChildren(...presets.map((name) => new Option(titleOf(name), name, false, name === chosen)));
}

/** Fill a form's `lexicon` menu and any `rules` menu, and restore what was chosen. `changed` follows a new choice. */
export async function offerChoices(form, changed = () => {}) {
  const { lexicon, rules } = form.elements;
  const catalogue = await getOnce("lexicons");
  const names = catalogue.lexicons.filter(({ error }) => !error).map(({ name }) => name);
  lexicon.replaceChildren(...names.map((name) => new Option(name, name, false, name === catalogue.default)));
  remember(form);
  if (rules) {
    await offerRules(form.elements);
    restoreForm(form); // now that the saved lexicon's rules are on offer
  }
  const follow = async () => {
    if (rules) await offerRules(form.elements);
    await changed();
  };
  for (const menu of [lexicon, rules].filter(Boolean)) menu.onchange = () => attempt(follow);
}
