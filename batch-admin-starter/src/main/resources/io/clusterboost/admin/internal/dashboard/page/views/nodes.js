import { h } from "../core/dom.js";
import { bytes, counted, nodeName, percent, roughly } from "../core/format.js";
import { get } from "../core/http.js";
import { badge, card, heading, meter, searchBox, tile, twoLines } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";
import { searchedTable } from "../parts/table.js";

const HIGH = 0.9;

export const title = () => "Nodes";

export const load = () => get("nodes");

export function describe({ nodes, leader }, { query }) {
  const live = nodes.filter((node) => node.state === "UP");
  const silent = nodes.filter((node) => node.state === "SILENT").length;
  const loads = nodes.map((node) => node.load).filter(Boolean);
  const sum = (part) => loads.reduce((total, load) => total + part(load), 0);
  const gone = nodes.length - live.length - silent;
  const leading = nodes.find((node) => node.leader)?.name ?? leader;
  return [
    heading("Nodes", "The instances of this application"),
    h(
      "section.tiles",
      h(
        "dl",
        tile("Live nodes", live.length, `${silent ? `${silent} silent, ` : ""}${gone || "none"} recently gone`),
        tile("Leader", nodeName(leading ?? "–"), leading ? "fires the schedules" : "none is elected"),
        tile("Processor", percent(loads.length ? sum((load) => load.cpu) / loads.length : null), "mean of the nodes"),
        tile("Heap in use", bytes(sum((load) => load.heapUsed)), `of ${bytes(sum((load) => load.heapMax))}`),
      ),
    ),
    card(
      "All nodes",
      searchBox("Search nodes", "nodes", query),
      searchedTable(
        "node",
        query.q,
        COLUMNS,
        nodes,
        (node) => node.id,
        (node) => node.state === "GONE" && "faded",
      ),
    ),
  ];
}

const gauge = (label, fraction, text) =>
  h("div.gauge", h("span.small", text), meter(label, fraction, fraction > HIGH && "warn"));

const ofLoad = (cell) => (node) => (node.load ? cell(node.load) : h("span.muted", "–"));

const COLUMNS = [
  {
    title: "Node",
    class: "wrap",
    cell: (node) =>
      h(
        "div.inline",
        h("span.strong", nodeName(node.name)),
        node.leader && h("span.tag.warn", icon("star"), "Leader"),
        node.local && h("span.tag", "Serves this page"),
      ),
  },
  {
    title: "State",
    cell: (node) =>
      twoLines(
        badge(node.state),
        node.state !== "UP" && node.silentMillis != null && `last heard ${roughly(node.silentMillis)} ago`,
      ),
  },
  {
    title: "Processor",
    cell: ofLoad((load) => gauge("Processor", load.cpu, `${percent(load.cpu)} of ${counted(load.processors, "core")}`)),
  },
  {
    title: "Heap",
    cell: ofLoad((load) =>
      gauge("Heap", load.heapUsed / load.heapMax, `${bytes(load.heapUsed)} of ${bytes(load.heapMax)}`),
    ),
  },
  { title: "Machine load", class: "number", cell: ofLoad((load) => load.loadAverage?.toFixed(2) ?? "–") },
  { title: "Threads", class: "number", cell: ofLoad((load) => load.threads) },
  { title: "Up for", class: "number", cell: ofLoad((load) => roughly(load.uptimeMillis)) },
];
