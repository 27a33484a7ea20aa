// Telling the player that a request failed.

import { RequestError } from "./api.js";
import { byId } from "./dom.js";

export function dismiss() {
  byId("notice").hidden = true;
}

/** Run `action`. If a request in it fails, say why, and offer `retry`. Resolves to whether it worked. */
export async function attempt(action, retry = () => attempt(action)) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    show(error.message, retry);
    return false;
  }
}

/** As `attempt`, for something that the player asked for, which makes any earlier failure old news. */
export function attemptAfresh(action, retry) {
  dismiss();
  alertInDialog()?.replaceChildren();
  return attempt(action, retry);
}

// An open dialog covers the notice, so it shows the message itself.
const alertInDialog = () => document.querySelector("dialog[open] [role=alert]");

function show(message, retry) {
  if (alertInDialog()) return alertInDialog().replaceChildren(message);
  byId("notice").hidden = false;
  byId("notice-text").textContent = message;
  byId("notice-close").onclick = dismiss;
  byId("notice-retry").onclick = () => {
    dismiss();
    retry();
  };
}
