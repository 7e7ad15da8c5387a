// The controls that every view shares: thresholds, word classes, grouping, undo and download.

const sliders = { word: byId("word-threshold"), idiom: byId("idiom-threshold") };
const classBoxes = () => [...byId("word-classes").querySelectorAll("input")];

function showProgress() {
  const { checked, corrected } = progress();
  byId("progress").textContent =
    `${counted(documents.length, "document")} · ${whole(checked)} of ` +
    `${counted(sentences.length, "sentence")} checked · ${counted(corrected, "correction")}`;
  byId("undo").setAttribute("aria-disabled", !undoSteps.length);
  byId("discard").hidden = !edits.size;
}

function showSettings() {
  for (const [kind, slider] of Object.entries(sliders)) {
    const threshold = settings.thresholds[kind];
    slider.value = threshold;
    byId(`${kind}-threshold-value`).textContent = threshold.toFixed(4).replace(/0{1,2}$/, "");
  }
  byId("reset-thresholds").hidden = sameThresholds(settings.thresholds, START);
  for (const box of classBoxes()) box.checked = settings.classes.has(box.value);
  byId("content-words").setAttribute("aria-pressed", countedClasses() === "content words");
  byId("all-words").setAttribute("aria-pressed", countedClasses() === "all words");
}

/** `onChange` draws the current view again. */
function startControls(onChange) {
  const set = (changes) => {
    Object.assign(settings, changes);
    saveWork();
    showSettings();
    onChange();
  };
  const on = (id, type, handle) => byId(id).addEventListener(type, handle);

  for (const [kind, slider] of Object.entries(sliders)) {
    slider.addEventListener("input", () =>
      set({ thresholds: { ...settings.thresholds, [kind]: slider.valueAsNumber } }),
    );
  }
  on("reset-thresholds", "click", () => {
    set({ thresholds: { ...START } });
    sliders.word.focus();
  });

  for (const name of ALL_WORDS) {
    const box = element("input", { type: "checkbox", value: name });
    byId("word-classes").append(element("label", {}, box, name[0].toUpperCase() + name.slice(1)));
  }
  const ticked = () => classBoxes().flatMap((box) => (box.checked ? box.value : []));
  on("word-classes", "change", () => set({ classes: new Set(ticked()) }));
  on("content-words", "click", () => set({ classes: new Set(CONTENT_WORDS) }));
  on("all-words", "click", () => set({ classes: new Set(ALL_WORDS) }));

  const chooser = byId("grouping");
  const names = ["Nothing", ...about.groupings.map(({ name }) => name)];
  setOptions(chooser, names, about.groupings.indexOf(settings.grouping) + 1);
  chooser.closest("label").hidden = !about.groupings.length;
  on("grouping", "change", () => set({ grouping: about.groupings[chooser.value - 1] }));

  on("undo", "click", undo);
  on("discard", "click", () => {
    discardEdits();
    byId("undo").focus();
  });
  on("download-corrections", "click", downloadCorrections);
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || event.target === concordanceView.query) return;
    event.preventDefault();
    undo();
  });
  byId("settings").open = matchMedia("(min-width: 56rem)").matches;
}
