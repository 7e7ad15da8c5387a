// Handing files to the reader: tables, figures and corrections.

const CORRECTIONS_VERSION = 1;
// Text that a spreadsheet would open as a formula, a number or a date. cells.py has the rule.
const CONVERTED = new RegExp(about.cells.converted, "i");
const PLAIN_INTEGER = new RegExp(about.cells.plain_integer);

function download(name, type, parts) {
  const address = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function csvCell(value) {
  if (typeof value === "number") return Number.isFinite(value) ? String(+value.toFixed(4)) : "";
  const text = CONVERTED.test(value) && !PLAIN_INTEGER.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadTable(name, rows) {
  const lines = rows.map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  download(`${name}.csv`, "text/csv;charset=utf-8", ["\ufeff", lines.join("")]);
}

function downloadFigure(name, figure) {
  const markup = new XMLSerializer().serializeToString(figure).toWellFormed();
  const forbiddenInXml = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
  download(`${name}.svg`, "image/svg+xml", [markup.replace(forbiddenInXml, "\ufffd")]);
}

const markIfCorrected = (item) => (isCorrected(item) ? { corrected: true } : {});

/** The record that `tag` writes for the sentence, with the labels that the page shows. */
function correctedRecord(sentence) {
  const { record } = sentence;
  const tokens = sentence.tokens.map((token) => ({
    text: token.text,
    start: record.start + token.start,
    end: record.start + token.end,
    ...Object.fromEntries(about.token_layers.map((key) => [key, layerOf(token, key) ?? undefined])),
    metaphor: isFigurative(token),
    ...markIfCorrected(token),
  }));
  const idioms = sentence.idioms.map((idiom, place) => {
    const { corrected, ...use } = record.idioms[place];
    return { ...use, figurative: isFigurative(idiom), ...markIfCorrected(idiom) };
  });
  const marks = { corrections_version: CORRECTIONS_VERSION, checked: isChecked(sentence) };
  return { ...sentence.document.shared, ...record, tokens, idioms, ...marks };
}

function downloadCorrections() {
  // JSON allows these bare, but some readers take them for line ends, and terminals obey them.
  const controls = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
  const escaped = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lines = sentences.map(
    (sentence) => `${JSON.stringify(correctedRecord(sentence)).replace(controls, escaped)}\n`,
  );
  download("corrections.jsonl", "application/x-ndjson", [lines.join("")]);
  storage.unsaved = false;
}
