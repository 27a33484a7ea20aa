// Building the page. Strings only ever become text nodes, so nothing that a user or a lexicon wrote can become markup.

export const byId = (id) => document.getElementById(id);

/** Attributes and children that are null, undefined or false are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else setAttribute(made, name, value);
  }
  made.append(...children.flat().filter(isPresent));
  return made;
}

const isPresent = (value) => value != null && value !== false;

export function setAttribute(target, name, value) {
  if (isPresent(value)) target.setAttribute(name, value);
  else target.removeAttribute(name);
}

/** Write to a live region, which would be read aloud again if the same text were rewritten. */
export function say(region, text, tone = "") {
  if (region.textContent !== text) region.textContent = text;
  for (const name of ["good", "bad"]) region.classList.toggle(name, tone === name);
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const valuesOf = (form) => Object.fromEntries(new FormData(form));

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(valuesOf(form));
  });
}

/** Open a dialog, and resolve to the value of the button that closed it: "" if it was cancelled. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.querySelector("[role=alert]")?.replaceChildren();
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
