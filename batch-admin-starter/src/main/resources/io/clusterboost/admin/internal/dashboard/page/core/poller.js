const INTERVAL_MILLIS = 2000;

/**
 * Calls `load` again and again, never twice at once and never while the tab is hidden. Returns a function that calls it
 * now. `load` gets a function that tells whether its call is still the latest.
 */
export function poll(load) {
  let timer;
  let latest = 0;

  async function now() {
    clearTimeout(timer);
    const call = ++latest;
    try {
      await load(() => call === latest);
    } finally {
      if (call === latest) timer = setTimeout(() => document.hidden || now(), INTERVAL_MILLIS);
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden || now());
  return now;
}

/** Asks the page to load its view again, after an action has changed something. */
export const refresh = () => dispatchEvent(new Event("refresh"));
