// The one way to the server: `get` reads, `post` and `remove` change, and `outage` says which part does not answer.
import { withQuery } from "./route.js";

const PATIENCE_MILLIS = 20_000;
const PROBE_MILLIS = 4000;
const REPEAT_WITHIN_MILLIS = 600_000;
const NODE_SILENT = "This node does not answer.";
const NEEDS_ELECTION = /^(nodes|tasks|schedule)|\/schedule$/;
const REFUSALS = {
  401: "You are signed out. Reload the page to sign in.",
  403: "This is not allowed for you. If you have signed in again elsewhere, reload the page.",
};

/** Neither a yes nor a no: a change may have been made, or may be made yet. */
export class Unanswered extends Error {}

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

let reads = new AbortController();

export const get = (path, query) => send(address(path, query), { signal: reads.signal });

/** A browser opens only six connections, so reads that nobody waits for would soon hold up all else. */
export function dropReads() {
  reads.abort();
  reads = new AbortController();
}

/** A sentence that names the part that does not answer, of those that a path or a view needs; or null if all do. */
export async function outage(path = "") {
  try {
    const { database, pool, zooKeeper } = await send(address("availability"), {}, PROBE_MILLIS);
    if (!database) return "The database does not answer.";
    if (!pool) return "The database answers, but this node's connection pool has no free connection.";
    return zooKeeper === false && NEEDS_ELECTION.test(path) ? "ZooKeeper does not answer." : null;
  } catch (failure) {
    return failure.message;
  }
}

/** `condition` may give a query by which the server knows a repeat. It is asked once, before the first try. */
export const post = (path, body = {}, condition) => change("POST", path, JSON.stringify(body), condition);

export const remove = (path) => change("DELETE", path);

/** The changes whose fate is unknown. The same one again, from any dialog, is sent as a repeat of it. */
const unconfirmed = new Map();

async function change(method, path, body, condition) {
  const request = JSON.stringify([method, path, body]);
  if (Date.now() - unconfirmed.get(request)?.time > REPEAT_WITHIN_MILLIS) unconfirmed.delete(request);
  // Sent into an outage, it would wait on the server and take effect when nobody expects it. One slow probe is no outage.
  const down = (await outage(path)) && (await outage(path));
  if (down) throw unconfirmed.has(request) ? uncertain(down) : new Error(`${down} Nothing was changed.`);
  const attempt = unconfirmed.get(request) ?? {
    key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    query: await condition?.(),
    time: Date.now(),
  };
  const headers = { "Content-Type": "application/json", "Idempotency-Key": attempt.key };
  for (let repeated = false; ; repeated = true) {
    try {
      const reply = await send(address(path, attempt.query), { method, body, headers });
      unconfirmed.delete(request);
      return reply;
    } catch (failure) {
      if (!(failure instanceof Unanswered)) throw failure;
      unconfirmed.set(request, attempt);
      const cause = await outage(path);
      if (cause || repeated) throw uncertain(cause ?? failure.message);
    }
  }
}

const uncertain = (cause) =>
  new Unanswered(`${cause} This may have taken effect, or may yet. It is safe to try again: it is done only once.`);

async function send(url, request = {}, patience = PATIENCE_MILLIS) {
  // The header keeps the browser from asking for a password when a session has ended. Under HTTP Basic the browser
  // needs that challenge to send the password that it has.
  const script = settings.challenged ? {} : { "X-Requested-With": "XMLHttpRequest" };
  const silent = () => Promise.reject(new Unanswered(NODE_SILENT));
  // Not the page's own address, which may hold a user and a password.
  const response = await fetch(new URL(url, location.origin + location.pathname), {
    ...request,
    headers: { Accept: "application/json", ...script, ...request.headers },
    redirect: "manual",
    signal: AbortSignal.any([AbortSignal.timeout(patience), request.signal].filter(Boolean)),
  }).catch(silent);
  if (response.ok) return response.status === 204 ? null : response.json().catch(silent);
  // Only a login page redirects.
  throw failureOf(response.type === "opaqueredirect" ? 401 : response.status, await response.json().catch(() => null));
}

/** A 5xx that has no body of ours is a proxy's. One of a job's own refusals is a plain no. */
function failureOf(status, problem) {
  if (status >= 500 && !problem?.type?.startsWith("Job")) {
    return new Unanswered(problem?.type ? problem.message : NODE_SILENT);
  }
  const message = (problem?.type && problem.message) || REFUSALS[status];
  return Object.assign(new Error(message ?? `The server answered with status ${status}.`), { status, problem });
}
