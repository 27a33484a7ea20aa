// What survives a reload. A browser may refuse storage, and the page then works without it.

import { valuesOf } from "./dom.js";

export function load(name) {
  try {
    return JSON.parse(localStorage.getItem(`wordrack.${name}`));
  } catch {
    return null;
  }
}

export function save(name, value) {
  try {
    localStorage.setItem(`wordrack.${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`The ${name} could not be saved.`, error);
  }
}

/** Fill a form as it was left, where its menus still offer the same choices. */
export function restoreForm(form) {
  for (const [name, value] of Object.entries(load(form.id) ?? {})) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = true;
    else if (field && offers(field, value)) field.value = value;
  }
}

const offers = (field, value) => !field.options || [...field.options].some((option) => option.value === value);

export const saveForm = (form) => save(form.id, valuesOf(form));

export function remember(form) {
  restoreForm(form);
  form.oninput = () => saveForm(form);
}
