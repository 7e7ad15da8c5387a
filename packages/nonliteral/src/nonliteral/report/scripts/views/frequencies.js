// The commonest metaphors and idioms, and those that set a group or a document apart.

function termColumn(title, termOf = (row) => row) {
  const show = (row) => link(termOf(row).name, () => concordanceView.lookUp(termOf(row)));
  return column(title, (row) => termOf(row).name, { show });
}

const SPREAD_COLUMN = numberColumn("Documents", (term) => term.documents.size);

const frequenciesView = {
  lemmas: new Exhibit("commonest-metaphors", 10),
  idioms: new Exhibit("commonest-idioms", 10),
  keys: new Exhibit("keyness", 10),

  start() {
    byId("key-group").addEventListener("change", () => this.showKeys());
  },

  render() {
    this.counts = tally();
    const { total, groups, lemmas, idioms } = this.counts;
    const rate = ({ uses }) => (1000 * uses) / total.clusters.words;
    this.lemmas.show({
      rows: lemmas,
      empty: "No word is marked as a metaphor.",
      columns: [
        termColumn("Lemma"),
        numberColumn("Metaphorical uses", ({ uses }) => uses),
        numberColumn("Per 1,000 words", rate, 2),
        SPREAD_COLUMN,
      ],
      draw: drawBars("The commonest metaphorical lemmas", "Metaphorical uses", usesBar),
    });
    this.idioms.show({
      rows: idioms,
      empty: "No idiom was found.",
      columns: [
        termColumn("Idiom"),
        numberColumn("Figurative uses", ({ uses }) => uses),
        numberColumn("Literal uses", ({ literal }) => literal),
        SPREAD_COLUMN,
        column("Gloss", ({ item }) => item.gloss, { downloadOnly: true }),
      ],
      draw: drawBars("The commonest idioms", "Figurative uses", usesBar),
    });
    this.units = groups.length || documents.length > MOST_OPTIONS ? groups : total.members;
    const chooser = byId("key-group");
    const chosen = this.grouping === settings.grouping ? Number(chooser.value) : 0;
    this.grouping = settings.grouping;
    setOptions(chooser, this.units.map(({ name }) => name), chosen);
    this.keys.card.hidden = this.units.length < 2;
    if (this.units.length > 1) this.showKeys();
  },

  showKeys() {
    const unit = this.units[byId("key-group").value];
    const bar = ({ term, keyness }) => ({ name: term.name, value: keyness });
    this.keys.show({
      rows: keyTerms(unit.document ? [unit] : unit.members, this.counts),
      empty: "Nothing is figurative more often here than in the rest.",
      columns: [
        column("Group", () => unit.name, { downloadOnly: true }),
        termColumn("Lemma or idiom", ({ term }) => term),
        ...KEYNESS_COLUMNS,
      ],
      draw: drawBars(`What sets ${unit.name} apart`, "Log-likelihood", bar),
    });
  },
};
