// How dense the metaphors are: in all, by group, by document, and along one document.

const densityView = {
  groups: new Exhibit("density-by-group", 30),
  documents: new Exhibit("density-by-document"),
  course: new Exhibit("density-along-document"),

  start() {
    byId("course-document").addEventListener("change", () => this.showCourse());
  },

  render() {
    const { total, groups } = tally();
    this.showTotals(total);
    this.showGroups(groups);
    this.showDocuments(total.members);
    if (!this.long) {
      this.long = total.members.filter(({ clusters }) => clusters.words > SHORTEST_WINDOW);
      setOptions(byId("course-document"), this.long.map(({ name }) => name));
    }
    this.course.card.hidden = !this.long.length;
    if (this.long.length) this.showCourse();
  },

  showTotals(total) {
    const all = densityRow(total);
    const { words, metaphors } = total.clusters;
    byId("totals").replaceChildren(
      tile(whole(words), `words in ${counted(documents.length, "document")}`),
      tile(whole(metaphors), `metaphors among ${countedClasses()}`),
      tile(words ? all.value.toFixed(1) : "–", `per 1,000 words (95%: ${intervalText(all)})`),
      tile(whole(total.figurative), `figurative idioms, and ${whole(total.literal)} literal`),
    );
  },

  showGroups(groups) {
    this.groups.card.hidden = !groups.length;
    const name = column(settings.grouping?.name ?? "Group", (row) => row.name);
    const size = numberColumn("Documents", ({ counts }) => counts.members.length);
    const columns = [name, size, ...DENSITY_COLUMNS];
    const draw = drawIntervals(`Metaphor density by ${name.title}`);
    byId("lone-groups").hidden = !groups.some(({ clusters }) => clusters.count === 1);
    this.groups.show({ rows: groups.map(densityRow), columns, draw });
  },

  showDocuments(members) {
    const open = ({ counts }) => textView.goTo(counts.document.sentences[0]);
    const show = (row) => link(row.name, () => open(row));
    const columns = [
      column("Document", (row) => row.name, { show }),
      ...groupColumns(({ counts }) => counts.document),
      ...DENSITY_COLUMNS,
    ];
    const draw = drawIntervals("Metaphor density by document");
    this.documents.show({ rows: members.map(densityRow), columns, draw });
  },

  showCourse() {
    const doc = this.long[byId("course-document").value].document;
    const along = densityAlong(doc);
    const goTo = ({ middle }) => textView.goTo(middle.sentence, middle);
    byId("course-note").textContent =
      `A moving window of ${whole(along.width)} words. The dashed line is the whole document.`;
    this.course.show({
      rows: along.points,
      tabulate: false,
      columns: [
        numberColumn("First word", ({ start }) => start + 1),
        numberColumn("Last word", ({ end }) => end),
        numberColumn("Per 1,000 words", ({ share }) => 1000 * share),
      ],
      draw: (_, width) => courseFigure(`Metaphor density along ${doc.name}`, along, width, goTo),
    });
  },
};

/** A column for the group of each row's document, if the report is grouped. */
const groupColumns = (documentOf, options) =>
  settings.grouping ? [column("Group", (row) => groupOf(documentOf(row)), options)] : [];
