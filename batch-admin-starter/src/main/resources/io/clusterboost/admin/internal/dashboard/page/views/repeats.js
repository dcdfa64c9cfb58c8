// Asks before a job is started with the parameters of one of its latest executions.
import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { get } from "../core/http.js";

const MOST_PAGES = 10;
const MASK = "******";
const untyped = (name) => name.replace(/\(\w+\)$/, "");

/** `check` throws until the person has ticked the box that `describe` shows from then on. */
export function repeatGuard(jobName) {
  let repeated;

  async function check(parameters, form) {
    const earlier = await latestWith(jobName, parameters);
    if (!earlier || form.get("repeat") === String(earlier.executionId)) return;
    repeated = earlier.executionId;
    throw new Error(`Execution #${repeated} had the same parameters (${words(earlier.batchStatus).toLowerCase()}).`);
  }

  const describe = () =>
    repeated != null &&
    h(
      "label.inline",
      { key: `repeat ${repeated}` },
      h("input", { type: "checkbox", name: "repeat", value: String(repeated) }),
      "Run it a second time",
    );

  return { check, describe };
}

async function latestWith(job, parameters) {
  const wanted = Object.entries(parameters).map(([name, value]) => [untyped(name), value]);
  function isSame({ jobParameters }) {
    const { "run.id": counter, ...had } = jobParameters ?? {};
    return (
      Object.keys(had).length === wanted.length && wanted.every(([name, value]) => [value, MASK].includes(had[name]))
    );
  }

  let cursor;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const { items, next } = await get("executions", { job, cursor });
    const found = items.find(isSame);
    if (found || !next) return found;
    cursor = next;
  }
}
