import { h } from "../core/dom.js";
import { isSecret } from "../core/http.js";
import { button } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";

const MASK = "******";
const MOST_OPTIONAL_ROWS = 6;

/**
 * A form's rows of names and values, to which the user can add. It begins with the `initial` rows, each with a `name`, and
 * perhaps a `value` and a `hint`. `known` are the names that the job declares, which a new row suggests.
 */
export function parameterEditor(initial = [], known = []) {
  let next = 0;
  let rows = (initial.length ? initial : [{ name: "" }]).map((row) => ({ ...row, key: next++ }));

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
          list: "known-parameters",
          placeholder: "Name",
          "aria-label": "Parameter name",
          oninput: (event) => named(row, event.target.value.trim()),
        }),
        h("input", {
          name: "value",
          type: row.plain ? "text" : "password",
          autocomplete: row.plain ? "off" : "new-password",
          value: row.value,
          placeholder: row.hint ?? "Value",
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
    const strangers = rows.map((row) => withoutType(row.typed ?? "")).filter((name) => name && !known.includes(name));
    return h(
      "div.parameters",
      { key: "parameters", role: "group", "aria-label": "Parameters" },
      rows.map(line),
      known.length > 0 &&
        strangers.length > 0 &&
        h("p.toned.warn.small", { key: "strangers", role: "status" }, `The job does not declare ${strangers.join(", ")}.`),
      h(
        "datalist",
        { id: "known-parameters" },
        known.map((value) => h("option", { value })),
      ),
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

  /** The names that had a value at first, and whose rows the user has emptied or taken away. */
  function removed(form) {
    const kept = Object.keys(read(form)).map(withoutType);
    return initial.filter((row) => row.value && !kept.includes(withoutType(row.name))).map((row) => row.name);
  }

  return { describe, read, removed };
}

const withoutType = (name) => name.replace(/\(\w+\)$/, "");

/** An editor with a row for each parameter that the job declares. Of many optional ones, a new row suggests the names. */
export function editorFor({ requiredParameters: required, optionalParameters: optional }) {
  const rows = (names, hint) => names.map((name) => ({ name, hint }));
  const shown = optional.length > MOST_OPTIONAL_ROWS ? [] : optional;
  const editor = parameterEditor([...rows(required, "Required"), ...rows(shown, "Optional")], [...required, ...optional]);
  const others = shown !== optional && h("p.muted.small", `It also takes ${optional.join(", ")}.`);
  return { ...editor, describe: (draw) => [editor.describe(draw), others] };
}

/** The rows for a new instance with an execution's parameters. What was masked has to be typed again. */
export const copiedRows = (values, types) =>
  Object.entries(values).map(([name, value]) => ({
    name: Object.hasOwn(types, name) ? `${name}(${types[name]})` : name,
    ...(value.includes(MASK) ? { hint: "Holds a secret: type it again" } : { value }),
  }));
