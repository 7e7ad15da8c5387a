// From labelled sentences to counts. The tables of densities and of words need only these.

/** The counts of a document, of a group, or of everything. */
class Counts {
  clusters = new Clusters();
  figurative = 0;
  literal = 0;
  members = [];

  constructor(name) {
    this.name = name;
  }

  /** Take in a document's counts, as one cluster. */
  include(member) {
    this.clusters.add(member.clusters.words, member.clusters.metaphors);
    this.figurative += member.figurative;
    this.literal += member.literal;
    this.members.push(member);
  }

  /** The 95% interval of the share of metaphors. A group of one document gets that document's. */
  interval() {
    const worded = this.members.filter(({ clusters }) => clusters.words);
    if (worded.length > 1) return this.clusters.interval(studentT(worded.length - 1));
    return (worded[0] ?? this).clusters.interval();
  }
}

/** Count a use of a lemma or an idiom. `documents` maps a document's index to its uses. */
function countUse(terms, name, item) {
  if (!terms.has(name)) terms.set(name, { name, item, uses: 0, literal: 0, documents: new Map() });
  const term = terms.get(name);
  if (isFigurative(item)) {
    const { index } = item.sentence.document;
    term.uses += 1;
    term.documents.set(index, (term.documents.get(index) ?? 0) + 1);
  } else {
    term.literal += 1;
  }
}

function countDocument(doc, lemmas, idioms) {
  const counts = Object.assign(new Counts(doc.name), { document: doc });
  for (const sentence of doc.sentences) {
    let words = 0;
    let metaphors = 0;
    for (const token of sentence.tokens) {
      if (token.isWord) words += 1;
      if (!isCounted(token) || !isFigurative(token)) continue;
      metaphors += 1;
      countUse(lemmas, lemmaOf(token), token);
    }
    counts.clusters.add(words, metaphors);
    for (const idiom of sentence.idioms) {
      counts[labelOf(idiom)] += 1;
      countUse(idioms, idiom.name, idiom);
    }
  }
  return counts;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;
const commonestFirst = (terms) =>
  [...terms.values()].sort((a, b) => b.uses - a.uses || byName(a.name, b.name));

function tally() {
  const [lemmas, idioms, groups] = [new Map(), new Map(), new Map()];
  const total = new Counts("All documents");
  for (const doc of documents) {
    const counts = countDocument(doc, lemmas, idioms);
    total.include(counts);
    const group = groupOf(doc);
    if (group === undefined) continue;
    if (!groups.has(group)) groups.set(group, new Counts(group));
    groups.get(group).include(counts);
  }
  return {
    total,
    groups: [...groups.values()].sort((a, b) => byName(a.name, b.name)),
    lemmas: commonestFirst(lemmas),
    idioms: commonestFirst(idioms),
  };
}

/** The lemmas and idioms that are figurative more often in these documents than in the rest. */
function keyTerms(members, { total, lemmas, idioms }) {
  const inside = new Set(members.map((member) => member.document.index));
  const size = members.reduce((sum, { clusters }) => sum + clusters.words, 0);
  const rest = total.clusters.words - size;
  const keys = [];
  for (const term of size && rest ? [...lemmas, ...idioms] : []) {
    const found = [...term.documents].filter(([index]) => inside.has(index));
    const here = found.reduce((sum, [, uses]) => sum + uses, 0);
    const elsewhere = term.uses - here;
    if (here * rest <= elsewhere * size) continue;
    const keyness = logLikelihood(here, size, elsewhere, rest);
    const ratio = logRatio(here, size, elsewhere, rest);
    keys.push({ term, here, elsewhere, size, rest, spread: found.length, keyness, ratio });
  }
  return keys.sort((a, b) => b.keyness - a.keyness);
}

const SHORTEST_WINDOW = 50;

/** The share of metaphors in a window that moves along a document, which must be longer. */
function densityAlong(doc) {
  const words = doc.sentences.flatMap(({ tokens }) => tokens.filter((token) => token.isWord));
  const before = [0];
  for (const word of words) before.push(before.at(-1) + (isCounted(word) && isFigurative(word)));
  const width = Math.max(SHORTEST_WINDOW, 50 * Math.round(words.length / 1000));
  const steps = Math.min(200, words.length - width);
  const points = Array.from({ length: steps + 1 }, (_, step) => {
    const start = Math.round((step * (words.length - width)) / steps);
    const share = (before[start + width] - before[start]) / width;
    return { start, end: start + width, share, middle: words[start + (width >> 1)] };
  });
  return { points, width, words: words.length, share: before.at(-1) / words.length };
}
