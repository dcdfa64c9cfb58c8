import { h } from "../core/dom.js";

const PATHS = {
  jobs: "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5",
  executions: "M3 12h4l3-8 4 16 3-8h4",
  nodes: "M4 4h16v7H4zM4 13h16v7H4zM8 7.5h.01M8 16.5h.01",
  routines: "M4 5h16v15H4zM4 10h16M4 15h16M9.5 10v10M14.5 10v10M8 3v4M16 3v4",
  inboxes: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  schedules: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3.5 2",
  audit: "M6 3h9l4 4v14H6zM9.5 12h6M9.5 16h6M14 3v5h5",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  restart: "M4 4v6h6M4.5 10a8 8 0 11.5 5.5",
  abandon: "M12 3a9 9 0 100 18 9 9 0 000-18zM5.7 5.7l12.6 12.6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  warning: "M12 3.5L22 20H2zM12 10v4.5M12 17.2h.01",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5.5M12 7.8h.01",
  star: "M12 3l2.7 6 6.3.6-4.8 4.4 1.5 6.5L12 17l-5.7 3.5L7.8 14 3 9.6 9.3 9z",
  code: "M9 7l-5 5 5 5M15 7l5 5-5 5",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
