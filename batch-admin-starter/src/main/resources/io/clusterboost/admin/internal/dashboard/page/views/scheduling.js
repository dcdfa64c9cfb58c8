import { h } from "../core/dom.js";
import { timeZone } from "../core/format.js";
import { get, post } from "../core/http.js";
import { ask, field } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { editorFor } from "./parameters.js";

const KINDS = {
  cron: "By a cron expression",
  interval: "At a fixed interval",
  afterDelay: "With a delay after each end",
  initialDelay: "Once",
};

export async function newSchedule() {
  const jobs = await get("catalog").catch((failure) => toast(failure.message, "bad"));
  if (!jobs) return;
  const launchable = jobs.filter((job) => job.launchable);
  if (!launchable.length) return toast("This node has no job to schedule.", "bad");
  let [job] = launchable;
  let parameters = editorFor(job);
  let kind = "cron";

  function fields(draw) {
    const onchange = (event) => {
      kind = event.target.value;
      draw();
    };
    const choose = (event) => {
      job = launchable[event.target.selectedIndex];
      parameters = editorFor(job);
      draw();
    };
    const names = launchable.map(({ jobName }) => h("option", { value: jobName }, jobName));
    const kinds = Object.entries(KINDS).map(([value, text]) => h("option", { value }, text));
    return [
      h(
        "div.pair",
        field("Job", h("select", { name: "job", required: true, onchange: choose }, names)),
        field("Fires", h("select", { onchange }, kinds)),
      ),
      h("div.pair", timing(kind)),
      h("div.parameters", { key: job.jobName }, parameters.describe(draw)),
    ];
  }

  async function submit(form) {
    const minutes = (name) => Number(form.get(name));
    const when =
      kind === "cron"
        ? { cron: form.get("cron").trim(), timezone: form.get("timezone").trim() }
        : { initialDelay: minutes("initialDelay"), [kind]: minutes(kind) };
    await post(`jobs/${encodeURIComponent(form.get("job"))}/schedule`, {
      ...when,
      jobParameters: parameters.read(form),
    });
    return `${form.get("job")} is scheduled`;
  }

  ask({ title: "New schedule", confirm: "Schedule", fields, submit });
}

function timing(kind) {
  const minutes = (name, min) => h("input", { name, type: "number", min, required: true, value: min });
  if (kind === "cron") {
    return [
      field(
        "Expression",
        h("input", { name: "cron", required: true, placeholder: "0 0 2 * * *" }),
        "Five fields, or six with seconds first",
      ),
      field("Time zone", h("input", { name: "timezone", required: true, value: timeZone(), list: "zones" })),
      h(
        "datalist",
        { id: "zones" },
        ["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => h("option", { value })),
      ),
    ];
  }
  return [
    field("Minutes until the first fire", minutes("initialDelay", 0)),
    kind !== "initialDelay" && field("Minutes between", minutes(kind, 1)),
  ];
}
