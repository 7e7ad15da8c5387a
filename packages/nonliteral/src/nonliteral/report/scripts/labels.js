// What each item's label is now: a person's decision if there is one, otherwise the threshold's.

/** The threshold, in hundredths, that best explains labels which came without one. */
function fittedThreshold(kind) {
  const gains = new Array(101).fill(0);
  for (const { items, record } of sentences) {
    for (const item of record.checked ? [] : items) {
      if (item.kind !== kind) continue;
      gains[Math.floor(item.score * 100 + 1e-9)] += item.given & FIGURATIVE ? 1 : -1;
    }
  }
  let best = { cut: 50, gain: -Infinity };
  for (let cut = 100, gain = 0; cut > 0; cut--) {
    gain += gains[cut];
    const plainer = Math.abs(cut - 50) < Math.abs(best.cut - 50);
    if (gain > best.gain || (gain === best.gain && plainer)) best = { cut, gain };
  }
  return best.cut / 100;
}

const START = about.model?.thresholds ?? {
  word: fittedThreshold("word"),
  idiom: fittedThreshold("idiom"),
};

/** Whether the label that came with an item is not the one that its score would give. */
const defiesScore = (item) => Boolean(item.given & FIGURATIVE) !== item.score >= START[item.kind];

// Labels that people chose before this report was made do not follow the sliders.
for (const { items, record } of sentences) {
  for (const item of items) {
    const decided = record.checked || item.given & CORRECTED || defiesScore(item);
    item.pinned = Boolean(decided) || item.isWord === false;
  }
}

const CONTENT_WORDS = WORD_CLASSES.filter((each) => each.content).map((each) => each.name);
const ALL_WORDS = WORD_CLASSES.map((each) => each.name);
const hasWordClasses = sentences.some(({ tokens }) => tokens.some((t) => CLASS_OF_TAG.has(t.pos)));

const settings = {
  thresholds: { ...START },
  classes: new Set(hasWordClasses ? CONTENT_WORDS : ALL_WORDS),
  grouping: about.groupings.find(({ name }) => name === about.group_by),
};

/** For each sentence checked on this page, a digit for each item: FIGURATIVE and CORRECTED. */
const edits = new Map();

function stateOf(item) {
  const edit = edits.get(item.sentence.index);
  if (edit !== undefined) return Number(edit[item.index]);
  if (item.pinned) return item.given;
  return item.score >= settings.thresholds[item.kind] ? FIGURATIVE : 0;
}

const isFigurative = (item) => Boolean(stateOf(item) & FIGURATIVE);
const isCorrected = (item) => Boolean(stateOf(item) & CORRECTED);
const isChecked = (sentence) => edits.has(sentence.index) || Boolean(sentence.record.checked);
const isCounted = (item) =>
  item.kind === "idiom" || (item.isWord && settings.classes.has(item.wordClass));
const groupOf = (doc) => settings.grouping?.values[doc.index];

function labelOf(item) {
  if (!isFigurative(item)) return "literal";
  return item.kind === "idiom" ? "figurative" : "metaphor";
}

/** How many sentences people have checked, and how many labels they have changed. */
function progress() {
  const checked = sentences.filter(isChecked);
  const corrected = checked.reduce((sum, { items }) => sum + items.filter(isCorrected).length, 0);
  return { checked: checked.length, corrected };
}
