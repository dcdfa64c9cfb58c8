// The address after the # says what is shown, so that every view and filter can be bookmarked.

export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, id] = path.split("/");
  return { section: section || "jobs", id, query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Adds the values that are set to a path. */
export function withQuery(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  return given.size ? `${path}?${given}` : path;
}

export const link = (path, query) => withQuery(`#/${path}`, query);

export function go(path, query) {
  location.hash = link(path, query);
}

/** A login form drops what follows the #. The browser's history still has it, in the form's own address. */
export function restoreRoute() {
  if (location.hash || !window.navigation?.currentEntry) return;
  const earlier = navigation.entries().slice(0, navigation.currentEntry.index);
  const last = earlier
    .map((entry) => new URL(entry.url ?? "about:blank"))
    .findLast((url) => url.hash.startsWith("#/") || url.pathname === location.pathname);
  if (last && last.pathname !== location.pathname) history.replaceState(null, "", last.hash);
}
