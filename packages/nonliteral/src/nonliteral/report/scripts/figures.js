// Figures as SVG. Each shape carries its colour for paper, which the page's styles override.

const INKS = { paper: "#ffffff", ink: "#22262b", faint: "#5d6570", rule: "#dcdfe3", mark: "#b4530a" };
const DENSITY_AXIS = "Metaphors per 1,000 words";
const ROW_HEIGHT = 26;
const LETTER_WIDTH = 7.5;

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const filled = (ink) => ({ fill: INKS[ink], class: `fill-${ink}` });
const stroked = (ink) => ({ fill: "none", stroke: INKS[ink], class: `stroke-${ink}` });
const segment = (x1, y1, x2, y2, style) => shape("line", { x1, y1, x2, y2, ...style });
const caption = (x, y, anchor, text, ink = "faint") =>
  shape("text", { x, y, "text-anchor": anchor, ...filled(ink) }, text);

function canvas(title, width, height, ...shapes) {
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 13 };
  const paper = shape("rect", { width, height, ...filled("paper") });
  return shape("svg", { ...frame, ...font }, shape("title", {}, title), paper, ...shapes);
}

/** Round whole numbers from nothing up to at least `largest`. */
function ticksTo(largest, most) {
  const rough = Math.max(1, largest / most);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough);
  return Array.from({ length: Math.ceil(largest / step || 1) + 1 }, (_, index) => index * step);
}

/** Names on the left, values along the foot, and for each row the shapes that `draw` gives. */
function rowFigure({ title, axis, rows, width, draw }) {
  const longest = Math.max(...rows.map(({ name }) => name.length));
  const letters = Math.min(longest, Math.floor((width * 0.4) / LETTER_WIDTH));
  const left = letters * LETTER_WIDTH + 20;
  const foot = rows.length * ROW_HEIGHT + 8;
  const largest = Math.max(...rows.map(({ value, high }) => high ?? value));
  const ticks = ticksTo(largest, Math.max(2, (width - left) / 90));
  const x = (value) => left + (value / ticks.at(-1)) * (width - left - 24);
  const grid = ticks.flatMap((tick) => [
    segment(x(tick), 4, x(tick), foot, stroked("rule")),
    caption(x(tick), foot + 16, "middle", whole(tick)),
  ]);
  const marks = rows.map((row, index) => {
    const y = 4 + (index + 0.5) * ROW_HEIGHT;
    const half = Math.floor((letters - 1) / 2);
    const { name } = row;
    const short = name.length > letters ? `${name.slice(0, half)}…${name.slice(-half)}` : name;
    const label = caption(left - 10, y + 4, "end", short, "ink");
    return shape("g", {}, shape("title", {}, name), label, draw(row, x, y));
  });
  const footing = caption(width - 12, foot + 36, "end", axis);
  return canvas(title, width, foot + 44, grid, marks, footing);
}

/** Rows have a `name` and a `value`. */
function barFigure(title, axis, rows, width) {
  const draw = ({ value }, x, y) =>
    shape("rect", { x: x(0), y: y - 7, width: x(value) - x(0), height: 14, ...filled("mark") });
  return rowFigure({ title, axis, rows, width, draw });
}

/** Rows have a `name`, a `value`, and the `low` and `high` ends of its interval. */
function intervalFigure(title, rows, width) {
  const draw = ({ value, low, high }, x, y) => [
    segment(x(low), y, x(high), y, { ...stroked("mark"), "stroke-width": 2 }),
    shape("circle", { cx: x(value), cy: y, r: 5, ...filled("mark") }),
  ];
  return rowFigure({ title, axis: `${DENSITY_AXIS}, with 95% intervals`, rows, width, draw });
}

/** Draw what `densityAlong` gives. A click on a place calls `onPick` with its point. */
function courseFigure(title, { points, words, share }, width, onPick) {
  const [left, top, foot, right] = [48, 28, 210, width - 24];
  const ticks = ticksTo(1000 * Math.max(...points.map((point) => point.share)), 4);
  const x = (word) => left + (word / words) * (right - left);
  const y = (part) => foot - ((1000 * part) / ticks.at(-1)) * (foot - top);
  const grid = ticks.flatMap((tick) => [
    segment(left, y(tick / 1000), right, y(tick / 1000), stroked("rule")),
    caption(left - 8, y(tick / 1000) + 4, "end", whole(tick)),
  ]);
  const places = ticksTo(words, width / 110)
    .filter((tick) => tick <= words)
    .map((tick) => caption(x(tick), foot + 18, "middle", whole(tick)));
  const xs = points.map(({ start, end }) => x((start + end) / 2));
  const course = points.map((point, index) => `${xs[index]},${y(point.share)}`).join(" ");
  const area = `${xs[0]},${foot} ${course} ${xs.at(-1)},${foot}`;
  const reach = (xs.at(-1) - xs[0]) / (xs.length - 1);
  const targets = points.map((point, index) => {
    const box = { x: xs[index] - reach / 2, y: top, width: reach, height: foot - top };
    return shape("rect", { ...box, opacity: 0, class: "target", onclick: () => onPick(point) });
  });
  return canvas(
    title,
    width,
    foot + 46,
    grid,
    places,
    shape("polygon", { points: area, opacity: 0.15, ...filled("mark") }),
    shape("polyline", { points: course, "stroke-width": 2, ...stroked("mark") }),
    segment(left, y(share), right, y(share), { ...stroked("faint"), "stroke-dasharray": "5 4" }),
    caption(4, 14, "start", DENSITY_AXIS),
    caption(right, foot + 38, "end", "Words from the start"),
    targets,
  );
}
