// Building elements, and writing numbers. Text only ever becomes a text node, never markup.

const byId = (id) => document.getElementById(id);

/** Set attributes and `on…` listeners, and add children. Absent and false values are left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

const link = (label, onclick) => button(label, onclick, { class: "link" });
const note = (text) => element("p", { class: "note" }, text);

// A longer list is of no use to the eye, and takes the browser seconds to lay out.
const MOST_OPTIONS = 500;

/** Give a select one option for each name. The values are their positions. */
function setOptions(select, names, chosen = 0) {
  select.replaceChildren();
  names.forEach((name, index) => select.append(new Option(name, index, false, index === chosen)));
}

/** Say what just happened, to the eye and to screen readers. */
function announce(message) {
  const status = byId("status");
  status.textContent = message;
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => status.replaceChildren(), 4000);
}

const WHOLE_NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const whole = (number) => WHOLE_NUMBERS.format(number);
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
