// The one way to run an action: `ask` with a question, `actionButton` without. An action may return a sentence that
// says what happened, and throws if it was refused or its fate is unknown.
import { h, render } from "../core/dom.js";
import { Unanswered } from "../core/http.js";
import { delay, refresh } from "../core/poller.js";
import { button, notice } from "./blocks.js";
import { toast } from "./toast.js";

const DOUBLE_CLICK_MILLIS = 600;

/** Reports how the action went, and returns whether it succeeded. */
async function run(action, onFailure = (failure) => toast(failure.message, toneOf(failure))) {
  try {
    const outcome = await action();
    if (typeof outcome === "string") toast(outcome);
    return true;
  } catch (failure) {
    onFailure(failure);
    return false;
  }
}

const toneOf = (failure) => (failure instanceof Unanswered ? "warn" : "bad");

/**
 * Asks before an action. `fields` describes the form, and gets a function that draws it again. `submit` gets the form's
 * data; if it throws, the dialog stays open and shows why.
 */
export function ask({ title, text, confirm, danger, fields, submit }) {
  closeDialog();
  const dialog = document.body.appendChild(document.createElement("dialog"));
  let failure;
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const form = new FormData(event.target);
    [busy, failure] = [true, null];
    draw();
    const onFailure = (cause) => (dialog.open ? (failure = cause) : toast(cause.message, toneOf(cause)));
    if (await run(() => submit(form), onFailure)) dialog.close();
    busy = false;
    draw();
    refresh();
  }

  function draw() {
    const style = danger ? "danger" : "primary";
    const buttons = [
      button("Close", null, () => dialog.close()),
      button(confirm, null, null, { type: "submit", class: style, "aria-disabled": busy && "true" }),
    ];
    const trouble = failure && notice(toneOf(failure), h("span.verbatim", failure.message));
    const content = [h("h2", title), text && h("p.muted", text), fields?.(draw), trouble];
    render(dialog, h("form", { onsubmit, autocomplete: "off" }, content, h("footer.actions", buttons)));
  }

  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => dialog.remove();
  draw();
  dialog.showModal();
}

const closeDialog = () => document.querySelector("dialog[open]")?.close();

// A question is about what the page showed when it was asked.
addEventListener("hashchange", closeDialog);

const acting = new Set();

/**
 * A button whose action needs no question. Those of one `subject` rest until the action is over and a double click has
 * passed, since the second click would hit the button that undoes the first.
 */
export function actionButton(subject, label, iconName, action, props) {
  async function onclick() {
    if (acting.has(subject)) return;
    acting.add(subject);
    await Promise.all([run(action), delay(DOUBLE_CLICK_MILLIS)]);
    acting.delete(subject);
    refresh();
  }
  return button(label, iconName, onclick, { ...props, "aria-disabled": acting.has(subject) && "true" });
}

export const field = (label, control, hint) =>
  h("label.field", { key: label }, h("span", label), control, hint && h("span.muted.small", hint));
