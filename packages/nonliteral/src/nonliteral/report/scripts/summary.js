// The one view of a corpus folder's report.

const exhibits = {
  groups: new Exhibit("density-by-group", 30),
  lemmas: new Exhibit("commonest-metaphors", 10),
  idioms: new Exhibit("commonest-idioms", 10),
  examples: new Exhibit("examples"),
  keys: new Exhibit("keyness", 10),
};

function termColumn(title, termOf = (row) => row) {
  const lookUp = (name) => {
    byId("query").value = name;
    showExamples();
    byId("query").focus();
  };
  const show = (row) => link(termOf(row).name, () => lookUp(termOf(row).name));
  return column(title, (row) => termOf(row).name, { show });
}

function showDensity() {
  const all = densityRow(total);
  const { words, metaphors } = total.clusters;
  byId("totals").replaceChildren(
    tile(whole(words), `words in ${counted(total.size, "document")}`),
    tile(whole(metaphors), "metaphors among content words"),
    tile(words ? all.value.toFixed(1) : "–", `per 1,000 words (95%: ${intervalText(all)})`),
    tile(whole(total.figurative), `figurative idioms, and ${whole(total.literal)} literal`),
  );
  exhibits.groups.card.hidden = !groups.length;
  exhibits.groups.show({
    rows: groups.map(densityRow),
    columns: [
      column(about.group_by, ({ name }) => name),
      numberColumn("Documents", ({ counts }) => counts.size),
      ...DENSITY_COLUMNS,
    ],
    draw: drawIntervals(`Metaphor density by ${about.group_by}`),
  });
}

function showFrequencies() {
  const spread = numberColumn("Documents", ({ documents }) => documents);
  exhibits.lemmas.show({
    rows: about.lemmas,
    empty: "No word is marked as a metaphor.",
    columns: [
      termColumn("Lemma"),
      numberColumn("Metaphorical uses", ({ uses }) => uses),
      numberColumn("Per 1,000 words", ({ uses }) => (1000 * uses) / total.clusters.words, 2),
      spread,
    ],
    draw: drawBars("The commonest metaphorical lemmas", "Metaphorical uses", usesBar),
  });
  if (about.lemma_count > about.lemmas.length) {
    byId("lemmas-left-out").textContent =
      `This page has the commonest ${whole(about.lemmas.length)} of ${whole(about.lemma_count)}.`;
  }
  exhibits.idioms.show({
    rows: about.idioms,
    empty: "No idiom was found.",
    columns: [
      termColumn("Idiom"),
      numberColumn("Figurative uses", ({ uses }) => uses),
      numberColumn("Literal uses", ({ literal }) => literal),
      spread,
      column("Gloss", ({ gloss }) => gloss, { downloadOnly: true }),
    ],
    draw: drawBars("The commonest idioms", "Figurative uses", usesBar),
  });
}

function showExamples() {
  const query = byId("query").value.trim().toLowerCase();
  const named = terms.filter(({ name }) => name.toLowerCase() === query);
  const place = ([, , , source, doc]) => (source.endsWith(doc) ? source : `${source}: ${doc}`);
  exhibits.examples.show({
    rows: named.flatMap(({ examples }) => examples),
    empty: "This page has no figurative use of that.",
    columns: [
      column("Before", ([before]) => before, {
        style: "before",
        show: ([before]) => element("span", {}, before),
      }),
      column("Match", ([, match]) => match, { style: "match" }),
      column("After", ([, , after]) => after, { style: "after" }),
      column("Document", place),
    ],
  });
}

function showKeys() {
  exhibits.keys.card.hidden = groups.length < 2;
  if (groups.length < 2) return;
  const group = groups[byId("key-group").value];
  const bar = ({ term, keyness }) => ({ name: term.name, value: keyness });
  exhibits.keys.show({
    rows: keyTermsOf(group),
    empty: "Nothing is figurative more often here than in the rest.",
    columns: [
      column("Group", () => group.name, { downloadOnly: true }),
      termColumn("Lemma or idiom", ({ term }) => term),
      ...KEYNESS_COLUMNS,
    ],
    draw: drawBars(`What sets ${group.name} apart`, "Log-likelihood", bar),
  });
}

function methodsParagraph() {
  const { name, thresholds } = about.model;
  return `Metaphors and idioms in ${counted(total.size, "document")}
    (${counted(total.clusters.words, "word")}) were identified automatically with nonliteral
    ${about.version}, using the model “${name}”. A word counted as metaphorical if its score was at
    least ${thresholds.word}, and an idiom as figurative if its score was at least
    ${thresholds.idiom}. The labels were not checked by hand. Metaphors were counted among nouns,
    verbs, adjectives and adverbs (without “be”, “have”, “do” and the modal verbs), and densities
    are given per 1,000 running words, with 95% Wilson intervals adjusted for the clustering of
    words in sentences (for a document) or documents (for several). ${accuracy(thresholds)}
    ${LIMITS}`.replace(/\s+/g, " ");
}

document.title = `${about.title} · nonliteral`;
byId("title").textContent = about.title;
byId("gaps").textContent = about.gaps.join(" ");
byId("methods-paragraph").textContent = methodsParagraph();
byId("query").value = terms[0]?.name ?? "";
byId("query").addEventListener("input", showExamples);
byId("key-group").addEventListener("change", showKeys);
groups.sort((a, b) => byName(a.name, b.name));
setOptions(byId("key-group"), groups.map(({ name }) => name));
// Figures are drawn to the width that they have, so the page must be showing first.
document.body.classList.add("ready");
const showAll = () => [showDensity, showFrequencies, showExamples, showKeys].forEach((f) => f());
addEventListener("resize", showAll);
showAll();
