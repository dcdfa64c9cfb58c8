import { h } from "../core/dom.js";
import { isSecret } from "../core/http.js";
import { button } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";

/** A form's rows of names and values, to which the user can add. `suggested` are names to begin with. */
export function parameterEditor(suggested = []) {
  let next = 0;
  let rows = (suggested.length ? suggested : [""]).map((name) => ({ name, key: next++ }));

  function describe(draw) {
    function change(changed, event) {
      const editor = event.target.closest(".parameters");
      rows = changed;
      draw();
      ([...editor.querySelectorAll("[name=name]")].at(-1) ?? editor.querySelector("button")).focus();
    }
    // A value stays hidden until the server has said that its name is no secret's.
    async function named(row, name) {
      Object.assign(row, { typed: name, plain: !name });
      const secret = name && (await isSecret(name).catch(() => true));
      if (row.typed === name) row.plain = !secret;
      draw();
    }
    rows.filter((row) => row.typed === undefined).forEach((row) => named(row, row.name));

    const line = (row) =>
      h(
        "div.parameter",
        { key: row.key },
        h("input", {
          name: "name",
          value: row.name,
          placeholder: "Name",
          "aria-label": "Parameter name",
          oninput: (event) => named(row, event.target.value.trim()),
        }),
        h("input", {
          name: "value",
          type: row.plain ? "text" : "password",
          autocomplete: row.plain ? "off" : "new-password",
          placeholder: "Value",
          "aria-label": "Parameter value",
        }),
        h(
          "button.button",
          {
            type: "button",
            "aria-label": "Remove parameter",
            onclick: (event) =>
              change(
                rows.filter((other) => other !== row),
                event,
              ),
          },
          icon("close"),
        ),
      );
    return h(
      "div.parameters",
      { key: "parameters", role: "group", "aria-label": "Parameters" },
      rows.map(line),
      button("Add parameter", "plus", (event) => change([...rows, { name: "", key: next++ }], event), {
        class: "small",
      }),
      h("p.muted.small", "A value is text, unless its name gives a type: day(date), count(long)."),
    );
  }

  /** A row with no value is left out, so that a suggested name need not be used. */
  function read(form) {
    const values = form.getAll("value");
    const given = form
      .getAll("name")
      .map((name, index) => [name.trim(), values[index]])
      .filter(([, value]) => value);
    for (const [index, [name]] of given.entries()) {
      if (!name) throw new Error("A parameter has a value but no name.");
      if (given.findIndex(([other]) => other === name) < index)
        throw new Error(`The parameter ${name} is given twice.`);
    }
    return Object.fromEntries(given);
  }

  /** The suggested names whose rows the user has taken away. */
  function removed(form) {
    const kept = form.getAll("name").map((name) => name.trim().replace(/\(\w+\)$/, ""));
    return suggested.filter((name) => !kept.includes(name));
  }

  return { describe, read, removed };
}
