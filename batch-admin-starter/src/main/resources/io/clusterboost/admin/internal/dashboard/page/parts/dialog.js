import { h, render } from "../core/dom.js";
import { refresh } from "../core/poller.js";
import { button, notice } from "./blocks.js";
import { toast } from "./toast.js";

/**
 * Asks before an action. `fields` describes the form, and gets a function that draws it again. `submit` gets the form's
 * data; if it throws, the dialog stays open and shows why.
 */
export function ask({ title, text, confirm, danger, fields, submit }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  let failure;
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    draw();
    try {
      await submit(new FormData(event.target));
      dialog.close();
      refresh();
    } catch (refusal) {
      failure = refusal.message;
    }
    busy = false;
    draw();
  }

  function draw() {
    const style = danger ? "danger" : "primary";
    const buttons = [
      button("Close", null, () => dialog.close()),
      button(confirm, null, null, { type: "submit", class: style, "aria-disabled": busy && "true" }),
    ];
    const content = [h("h2", title), text && h("p.muted", text), fields?.(draw), failure && notice("bad", failure)];
    render(dialog, h("form", { onsubmit, autocomplete: "off" }, content, h("footer.actions", buttons)));
  }

  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => dialog.remove();
  draw();
  dialog.showModal();
}

/** Runs an action that needs no question, and says how it went. */
export async function act(action, done) {
  try {
    await action();
    toast(done);
  } catch (refusal) {
    toast(refusal.message, "bad");
  }
  refresh();
}

export const field = (label, control, hint) =>
  h("label.field", { key: label }, h("span", label), control, hint && h("span.muted.small", hint));
