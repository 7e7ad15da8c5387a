// Keeping a person's work in the browser, so that it survives a reload.

const STORAGE_VERSION = 1;
// Reports share their work only if they began with the same text and the same labels.
const STORAGE_KEY = `nonliteral-report:${about.fingerprint}`;
const KEEP_IT = "Download your corrections before you close this page.";

const storage = { usable: true, unsaved: false };

function giveUpStorage(reason) {
  storage.usable = false;
  byId("storage-warning").textContent = `${reason} ${KEEP_IT}`;
}

function saveWork() {
  const work = {
    version: STORAGE_VERSION,
    thresholds: settings.thresholds,
    classes: [...settings.classes],
    edits: [...edits],
    undo: undoSteps,
  };
  try {
    if (storage.usable) localStorage.setItem(STORAGE_KEY, JSON.stringify(work));
  } catch {
    giveUpStorage("This browser has no room to keep your work.");
  }
  storage.unsaved = !storage.usable && edits.size > 0;
}

function fitsSentence([index, states]) {
  const { items } = sentences[index];
  return states === null || (/^[0-3]*$/.test(states) && states.length === items.length);
}

/** Take over stored work. What cannot be understood is left as it is, and never overwritten. */
function adoptWork(work) {
  if (work.version !== STORAGE_VERSION) {
    giveUpStorage("Another version of nonliteral keeps work on this text here, so this one cannot.");
    return;
  }
  const { word, idiom } = work.thresholds;
  const classes = new Set(work.classes);
  const sound = [work.edits, ...work.undo].every((changes) => changes.every(fitsSentence));
  if (!sound || ![word, idiom].every(Number.isFinite)) throw new RangeError("damaged work");
  Object.assign(settings, { thresholds: { word, idiom }, classes });
  edits.clear();
  for (const [index, states] of work.edits) edits.set(index, states);
  undoSteps.splice(0, Infinity, ...work.undo);
}

function restoreWork() {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored !== null) adoptWork(JSON.parse(stored));
  } catch {
    giveUpStorage("This browser's storage cannot be read, so your work will not be kept.");
  }
}

/** Follow the same report in other tabs, whose work this one would otherwise overwrite. */
function watchStorage(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key !== STORAGE_KEY) return;
    restoreWork();
    onChange();
  });
  addEventListener("beforeunload", (event) => {
    if (storage.unsaved) event.preventDefault();
  });
}
