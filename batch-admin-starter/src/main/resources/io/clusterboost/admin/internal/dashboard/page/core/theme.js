const KEY = "cluster-boost-theme";
const root = document.documentElement;

export function restoreTheme() {
  root.dataset.theme = localStorage.getItem(KEY) ?? "system";
}

/** A choice that agrees with the system's is forgotten, so that the page follows the system again. */
export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (root.dataset.theme === "system" || root.dataset.theme === system) {
    localStorage.setItem(KEY, system === "dark" ? "light" : "dark");
  } else {
    localStorage.removeItem(KEY);
  }
  restoreTheme();
}
