// A paragraph for a paper. It follows the settings, and claims only what the report knows.

const countedNames = () => ALL_WORDS.filter((name) => settings.classes.has(name));

function countedClasses() {
  const names = countedNames();
  if (names.length === ALL_WORDS.length) return "all words";
  return names.join() === CONTENT_WORDS.join() ? "content words" : listed(names) || "no words";
}

function provenance(words) {
  const { model, version, labelled_documents: labelled } = about;
  const corpus = `${counted(documents.length, "document")} (${counted(words, "word")})`;
  const { word, idiom } = settings.thresholds;
  const rule = `A word counted as metaphorical if its score was at least ${word}, and an idiom
    as figurative if its score was at least ${idiom}.`;
  if (!model) {
    return [
      `Metaphors and idioms in ${corpus} were read from labelled files and summarised with
      nonliteral ${version}. [Say which model or coder labelled them.]`,
      !sameThresholds(settings.thresholds, START) && rule,
    ];
  }
  const isMixed = labelled > 0 && labelled < documents.length;
  return [
    `Metaphors and idioms in ${corpus} were identified automatically with nonliteral ${version},
    using the model “${model.name}”.`,
    isMixed && `The labels of ${whole(labelled)} of the documents were read from labelled files.`,
    rule,
  ];
}

function counting() {
  const names = countedNames();
  const scope = names.length === ALL_WORDS.length ? "all word classes" : listed(names) || "no words";
  const without =
    settings.classes.has("verbs") && !settings.classes.has("other words")
      ? " (without “be”, “have”, “do” and the modal verbs)"
      : "";
  const allowance =
    documents.length > 1
      ? "sentences (for a document) or documents (for several)"
      : "sentences";
  return `Metaphors were counted among ${scope}${without}, and densities are given per 1,000
    running words, with 95% Wilson intervals adjusted for the clustering of words in ${allowance}.`;
}

function checking() {
  const { checked, corrected } = progress();
  const isOwnDecision = (item) => defiesScore(item) && !(item.given & CORRECTED);
  const unchecked = about.model ? sentences.filter((sentence) => !isChecked(sentence)) : [];
  const kept = unchecked.reduce((sum, { items }) => sum + items.filter(isOwnDecision).length, 0);
  const share = `${whole(checked)} of ${counted(sentences.length, "sentence")}`;
  return [
    checked > 0 && `We checked ${share} by hand and changed ${counted(corrected, "label")}.`,
    kept > 0 && `In ${counted(kept, "case")}, a file's label was kept against this rule.`,
    !checked && !about.labelled_documents && "The labels were not checked by hand.",
  ];
}

function methodsParagraph() {
  const { words } = tally().total.clusters;
  const limits = about.model ? LIMITS : "The intervals do not allow for errors in the labels.";
  const parts = [provenance(words), checking(), counting(), accuracy(settings.thresholds), limits];
  return parts.flat().filter(Boolean).join(" ").replace(/\s+/g, " ");
}

const methodsView = {
  paragraph: byId("methods-paragraph"),

  start() {
    byId("unknown-model").hidden = Boolean(about.model);
    byId("copy-methods").addEventListener("click", async () => {
      getSelection().selectAllChildren(this.paragraph);
      try {
        await navigator.clipboard.writeText(this.paragraph.textContent);
        announce("Copied.");
      } catch {
        announce("The paragraph is selected. Copy it with Ctrl+C or ⌘C.");
      }
    });
  },

  render() {
    this.paragraph.textContent = methodsParagraph();
  },
};
