import { withQuery } from "./route.js";

const PATIENCE_MILLIS = 20_000;
const REFUSALS = {
  401: "You are signed out. Reload the page to sign in.",
  403: "This is not allowed for you. If you have signed in again elsewhere, reload the page.",
};

/** What the server told the page about itself: see PageController. */
export const settings = {};

export async function loadSettings() {
  Object.assign(settings, await send("settings.json"));
  settings.clockOffset = settings.now - Date.now();
}

/** The time on the server, as the browser's clock may be wrong. */
export const serverNow = () => Date.now() + settings.clockOffset;

export const isSecret = (name) => send(withQuery("secret.json", { name }));

export const offers = (operation) => settings.operations.includes(operation);

export const address = (path, query) => withQuery(`${settings.api}/${path}`, query);

export const get = (path, query) => send(address(path, query));

export const post = (path, body = {}) => change("POST", path, JSON.stringify(body));

/** Returns a `post` with which the same request again, after a lost reply, takes effect only once. */
export function postingOnce() {
  const keys = new Map();
  return (path, body) => {
    const request = JSON.stringify([path, body]);
    if (!keys.has(request)) keys.set(request, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    return change("POST", path, JSON.stringify(body), { "Idempotency-Key": keys.get(request) });
  };
}

export const remove = (path) => change("DELETE", path);

function change(method, path, body, headers) {
  return send(address(path), { method, body, headers: { "Content-Type": "application/json", ...headers } });
}

async function send(url, request = {}) {
  const response = await fetch(url, {
    ...request,
    headers: { Accept: "application/json", "X-Requested-With": "XMLHttpRequest", ...request.headers },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  }).catch(() => {
    throw new Error("This node does not answer.");
  });
  // Only a login page redirects.
  const status = response.type === "opaqueredirect" ? 401 : response.status;
  if (response.ok) return status === 204 ? null : response.json();
  const problem = await response.json().catch(() => null);
  throw new Error(problem?.message ?? REFUSALS[status] ?? `The server answered with status ${status}.`);
}
