// The rows, columns and figures that a report and a corpus's summary share.

function densityRow(counts) {
  const [low, high] = counts.interval().map((share) => 1000 * share);
  return { counts, name: counts.name, value: 1000 * counts.clusters.share, low, high };
}

const intervalText = ({ low, high }) => (high ? `${low.toFixed(1)}–${high.toFixed(1)}` : "–");

const DENSITY_COLUMNS = [
  numberColumn("Words", ({ counts }) => counts.clusters.words),
  numberColumn("Metaphors", ({ counts }) => counts.clusters.metaphors),
  numberColumn("Per 1,000 words", ({ value }) => value, 1),
  numberColumn("95% interval from", ({ low }) => low, 1),
  numberColumn("95% interval to", ({ high }) => high, 1),
  numberColumn("Figurative idioms", ({ counts }) => counts.figurative),
  numberColumn("Literal idioms", ({ counts }) => counts.literal),
];

const drawIntervals = (title) => (rows, width) => {
  const worded = rows.filter(({ value }) => !Number.isNaN(value));
  return worded.length && intervalFigure(title, worded, width);
};

const tile = (figure, meaning) =>
  element("div", { class: "card" }, element("strong", {}, figure), " ", note(meaning));

const drawBars = (title, axis, bar) => (rows, width) => barFigure(title, axis, rows.map(bar), width);
const usesBar = ({ name, uses }) => ({ name, value: uses });

// The chi-squared distribution's upper points, with one degree of freedom.
const SIGNIFICANCE = [[15.137, "< 0.0001"], [10.828, "< 0.001"], [6.635, "< 0.01"], [3.841, "< 0.05"]];
const level = ({ keyness }) => SIGNIFICANCE.find(([point]) => keyness >= point)?.[1] ?? "≥ 0.05";

const KEYNESS_COLUMNS = [
  numberColumn("Uses here", ({ here }) => here),
  numberColumn("Words here", ({ size }) => size, 0, { downloadOnly: true }),
  numberColumn("Documents here", ({ spread }) => spread),
  numberColumn("Uses in the rest", ({ elsewhere }) => elsewhere),
  numberColumn("Words in the rest", ({ rest }) => rest, 0, { downloadOnly: true }),
  numberColumn("Log-likelihood", ({ keyness }) => keyness, 2),
  column("p", level, { style: "number", sortKey: ({ keyness }) => keyness }),
  numberColumn("Log ratio", ({ ratio }) => ratio, 2),
];
