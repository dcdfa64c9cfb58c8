const INTERVAL_MILLIS = 2000;
const LONGEST_INTERVAL_MILLIS = 10_000;

/**
 * Calls `load` again and again, never twice at once and never while the tab is hidden. Returns a function that calls it
 * now. `load` gets a function that tells whether its call is still the latest. A slow one is called less often.
 */
export function poll(load) {
  let timer;
  let latest = 0;

  async function now() {
    clearTimeout(timer);
    const call = ++latest;
    const began = Date.now();
    let loaded;
    try {
      loaded = await load(() => call === latest);
    } finally {
      const rest = loaded ? Math.min(3 * (Date.now() - began), LONGEST_INTERVAL_MILLIS) : 0;
      if (call === latest) timer = setTimeout(() => document.hidden || now(), Math.max(INTERVAL_MILLIS, rest));
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden || now());
  return now;
}

/** Asks the page to load its view again, after an action has changed something. */
export const refresh = () => dispatchEvent(new Event("refresh"));

export const delay = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
