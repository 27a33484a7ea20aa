// Requests to the service, with the API key if it wants one.

import { ask, byId } from "./dom.js";
import { load, save } from "./storage.js";

const PATIENCE_MS = 30_000;
let key = load("key");
let askingForKey = null;

/** A failure with a message fit for the player. */
export class RequestError extends Error {}

export const get = (path, query) => request(query ? `${path}?${new URLSearchParams(query)}` : path, {});
export const post = (path, body) => postText(path, JSON.stringify(body));
export const postText = (path, body) => request(path, { method: "POST", body });

async function request(path, options) {
  const keySent = key;
  const { response, answer } = await send(path, options);
  if (response.ok) return answer;
  if (response.status === 401 && (key !== keySent || (await askForKey()))) return request(path, options);
  throw new RequestError(answer.detail ?? `The service answered with error ${response.status}.`);
}

async function send(path, options) {
  try {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    const response = await fetch(`v1/${path}`, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { response, answer: await (isJson ? response.json() : response.text()) };
  } catch (cause) {
    throw new RequestError("The service could not be reached. Nothing is lost.", { cause });
  }
}

/** Requests that are refused together share one question. */
function askForKey() {
  byId("key-reason").textContent = key
    ? "The service refused that key. Enter another."
    : "This service needs a key. It is kept in this browser only.";
  askingForKey ??= ask(byId("key-dialog")).then((given) => {
    if (given) {
      key = byId("key").value.trim();
      save("key", key);
    }
    byId("key").value = "";
    askingForKey = null;
    return given;
  });
  return askingForKey;
}

/** Answers can arrive out of order. `claim()` returns a test of whether no claim has been made since. */
export function latestOnly() {
  let claims = 0;
  return function claim() {
    const mine = ++claims;
    return () => mine === claims;
  };
}
