// Describes elements, and changes the page only where a new description differs, so that a refresh keeps the focus,
// the selection and what was typed. A string is always a text node: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();

/** Describes an element, as in h("a.button.small", { href }, "text"). The properties may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  return new Description(tag, { ...props, class: [...classes, props.class].filter(Boolean).join(" ") }, rest);
}

class Description {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

/** Makes the parent's children match. An element with a `key` is never reused for another key. */
export function render(parent, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child != null && child !== false);
  const spare = Map.groupBy(parent.childNodes, (node) => identity(described.get(node)));
  const nodes = wanted.map((child) => spare.get(identity(child))?.shift() ?? create(parent, child));
  [...spare.values()].flat().forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    update(node, wanted[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** If drawing takes the focused control away, the focus goes to what was around it and not to the top of the page. */
export function keepingFocus(draw) {
  const around = [];
  for (let node = document.activeElement; node && node !== document.body; node = node.parentElement) around.push(node);
  draw();
  const heir = around.find((node) => node.isConnected);
  if (!heir || document.activeElement !== document.body) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** The text that a description shows. */
export const textOf = (content) =>
  [content]
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Description ? textOf(child.children) : child))
    .join("");

function identity(child) {
  if (child === undefined) return "foreign";
  return child instanceof Description ? `${child.tag} ${child.props.key ?? ""}` : "#text";
}

function create(parent, child) {
  if (!(child instanceof Description)) return document.createTextNode("");
  const svg = child.tag === "svg" || parent.namespaceURI === SVG;
  return svg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, child) {
  const before = described.get(node);
  described.set(node, child);
  if (!(child instanceof Description)) {
    if (before !== child) node.data = child;
    return;
  }
  for (const name of Object.keys({ ...before?.props, ...child.props })) {
    if (name !== "key" && before?.props[name] !== child.props[name]) set(node, name, child.props[name]);
  }
  render(node, child.children);
  // The attribute is only a control's first value, and a select has none before it has its options.
  if (node.matches("input, select") && before?.props.value !== child.props.value) node.value = child.props.value ?? "";
}

function set(node, name, value) {
  if (name.startsWith("on")) node[name] = value ?? null;
  else if (name === "style") node.style.cssText = value ?? "";
  else if (value == null || value === false || (name === "class" && !value)) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
