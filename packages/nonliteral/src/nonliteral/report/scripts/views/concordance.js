// Words and idioms in context.

const CONTEXT_LETTERS = 60;

const simplified = (text) => text.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

/** A test for whole words or phrases, in which * stands for any letters. */
function matcher(pattern) {
  if (pattern === "*") return () => true;
  const literal = (part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&");
  const expression = new RegExp(`^${pattern.split(/\*+/).map(literal).join(".*")}$`);
  const known = new Map();
  return (text) => known.get(text) ?? known.set(text, expression.test(simplified(text))).get(text);
}

/** Each hit has its `item`, and the `start` and `end` of all the words that matched. */
function wordHits({ tokens }, tests, isWanted) {
  const hits = [];
  for (let first = 0, end = tests.length; end <= tokens.length; first++, end++) {
    let item;
    for (let at = first; at < end && !item; at++) {
      if (tokens[at].isWord && isWanted(tokens[at])) item = tokens[at];
    }
    const fits = (test, step) => test(tokens[first + step].text) || test(tokens[first + step].lemma);
    if (item && tests.every(fits)) {
      hits.push({ item, start: tokens[first].start, end: tokens[end - 1].end });
    }
  }
  return hits;
}

function findHits(query, kind, group) {
  const words = simplified(query).trim().split(" ").map((word) => word || "*");
  const tests = words.map(matcher);
  const inIdiom = matcher(`*${words.join(" ")}*`);
  const isWanted = {
    metaphors: (token) => isCounted(token) && isFigurative(token),
    literal: (token) => isCounted(token) && !isFigurative(token),
    all: () => true,
  }[kind];
  return sentences.flatMap((sentence) => {
    if (group !== undefined && groupOf(sentence.document) !== group) return [];
    if (kind !== "idioms") return wordHits(sentence, tests, isWanted);
    const found = sentence.idioms.filter(({ name, text }) => inIdiom(name) || inIdiom(text));
    return found.map((item) => ({ item, start: item.start, end: item.end }));
  });
}

const stretch = ({ item }, start, end) => slicerOf(item.sentence)(start, end).replace(/\s+/g, " ");
const hitText = (hit) => stretch(hit, hit.start, hit.end);

function leftContext(hit) {
  const start = Math.max(0, hit.start - CONTEXT_LETTERS);
  return stretch(hit, start, hit.start).replace(start ? /^\S*/ : "", start ? "…" : "").trim();
}

function rightContext(hit) {
  const end = hit.end + CONTEXT_LETTERS;
  const isCut = stretch(hit, end, end + 1) !== "";
  return stretch(hit, hit.end, end).replace(isCut ? /\S*$/ : "", isCut ? "…" : "").trim();
}

function concordanceColumns() {
  const downloadOnly = true;
  const nearestFirst = (hit) => leftContext(hit).split(" ").reverse().join(" ");
  const showBefore = (hit) => element("span", {}, leftContext(hit));
  const show = (hit) => link(hitText(hit), () => textView.goTo(hit.item.sentence, hit.item));
  return [
    column("Document", ({ item }) => item.sentence.document.name, { style: "aside" }),
    ...groupColumns(({ item }) => item.sentence.document, { downloadOnly }),
    numberColumn("Sentence", ({ item }) => item.sentence.number, 0, { downloadOnly }),
    column("Before", leftContext, { style: "before", sortKey: nearestFirst, show: showBefore }),
    column("Match", hitText, { style: "match", show }),
    column("After", rightContext, { style: "after" }),
    column("Lemma or idiom", ({ item }) => item.name ?? item.lemma, { downloadOnly }),
    column("Label", ({ item }) => labelOf(item), { style: "aside" }),
    numberColumn("Score", ({ item }) => item.score, 2),
  ];
}

const concordanceView = {
  lines: new Exhibit("concordance-lines", 50),
  query: byId("query"),
  kind: byId("query-kind"),
  group: byId("query-group"),

  start() {
    for (const control of [this.query, this.kind, this.group]) {
      control.addEventListener("input", () => this.search());
    }
  },

  render() {
    if (!this.groups || this.grouping !== settings.grouping) {
      this.grouping = settings.grouping;
      this.groups = [...new Set(this.grouping?.values)].sort(byName);
      setOptions(this.group, ["All groups", ...this.groups]);
      this.group.closest("label").hidden = !this.grouping;
    }
    this.search();
  },

  search() {
    const rows = findHits(this.query.value, this.kind.value, this.groups[this.group.value - 1]);
    byId("hit-count").textContent = counted(rows.length, "line");
    const empty = "Nothing matches. Try “Every use”, or end a word with *.";
    this.lines.limit = this.lines.firstRows;
    this.lines.show({ rows, columns: concordanceColumns(), empty });
  },

  /** Show the uses of a lemma or an idiom from a table. */
  lookUp({ name, item }) {
    this.query.value = name;
    this.kind.value = item.kind === "idiom" ? "idioms" : "metaphors";
    this.group.value = 0;
    showView("concordance");
    this.query.focus();
  },
};
