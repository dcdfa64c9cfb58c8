const SHOWN_MILLIS = 5000;

export function toast(text, tone = "good") {
  const note = Object.assign(document.createElement("div"), { className: `toast ${tone}`, textContent: text });
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), tone === "good" ? SHOWN_MILLIS : 3 * SHOWN_MILLIS);
}
