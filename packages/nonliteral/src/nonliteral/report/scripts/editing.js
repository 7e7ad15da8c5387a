// Changing labels, and taking changes back.

const LONGEST_HISTORY = 500;

/** For each step, the edits as they were before it: pairs of a sentence's index and its edit. */
const undoSteps = [];

function applyEdits(changes) {
  for (const [index, edit] of changes) {
    if (edit === null) edits.delete(index);
    else edits.set(index, edit);
  }
  saveWork();
  const changed = changes.map(([index]) => sentences[index]);
  dispatchEvent(new CustomEvent("relabelled", { detail: changed }));
}

function edit(changes, message) {
  undoSteps.push(changes.map(([index]) => [index, edits.get(index) ?? null]));
  if (undoSteps.length > LONGEST_HISTORY) undoSteps.shift();
  applyEdits(changes);
  announce(message);
}

/** Reverse one label. The rest of its sentence counts as checked, as it stands. */
function flip(item) {
  const states = item.sentence.items.map(stateOf);
  const now = isFigurative(item) ? "literal" : item.kind === "idiom" ? "figurative" : "a metaphor";
  states[item.index] ^= FIGURATIVE | CORRECTED;
  edit([[item.sentence.index, states.join("")]], `“${item.text}” is now ${now}.`);
}

function check(sentence) {
  edit([[sentence.index, sentence.items.map(stateOf).join("")]], "Sentence checked.");
}

function toggleChecked(sentence) {
  if (!isChecked(sentence)) check(sentence);
  else if (sentence.record.checked) announce("This sentence was checked in an earlier report.");
  else if (sentence.items.some(isCorrected)) announce("A corrected sentence stays checked.");
  else edit([[sentence.index, null]], "Sentence no longer checked.");
}

function discardEdits() {
  const changes = Array.from(edits.keys(), (index) => [index, null]);
  edit(changes, "Your corrections are discarded. Undo brings them back.");
}

function undo() {
  const changes = undoSteps.pop();
  if (!changes) return;
  applyEdits(changes);
  const { number, document: doc } = sentences[changes[0][0]];
  const place = changes.length > 1 ? counted(changes.length, "sentence") : `sentence ${number}`;
  announce(`Undone: ${place}${changes.length > 1 ? "" : ` of ${doc.name}`}.`);
}
