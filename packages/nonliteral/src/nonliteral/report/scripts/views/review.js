// Unchecked sentences, beginning with the one whose score lies nearest to the threshold.

const QUEUE_LENGTH = 8;

function leastCertain({ items }) {
  let least;
  for (const item of items) {
    if (!isCounted(item)) continue;
    const margin = Math.abs(item.score - settings.thresholds[item.kind]);
    if (!least || margin < least.margin) least = { item, margin };
  }
  return least;
}

const reviewView = {
  queue: byId("queue"),
  /** Sentences stay while they are being corrected, although that has already checked them. */
  inHand: new Set(),

  start() {
    makeCorrectable(this.queue);
  },

  render() {
    const doubts = sentences.map(leastCertain).filter(Boolean);
    this.ranked = doubts.sort((a, b) => a.margin - b.margin).map(({ item }) => item);
    this.inHand.clear();
    this.showQueue();
  },

  showQueue() {
    const isWaiting = ({ sentence }) => !isChecked(sentence) || this.inHand.has(sentence);
    const waiting = this.ranked.filter(isWaiting);
    this.shown = waiting.slice(0, QUEUE_LENGTH);
    this.queue.replaceChildren(...this.shown.map((item) => this.card(item)));
    byId("waiting").textContent = waiting.length
      ? `${counted(waiting.length, "sentence")} to go.`
      : "Nothing is left to review.";
    this.pointOutDoubts();
    const [first] = this.shown;
    if (first) setTabStop(this.queue, findNode(this.queue, first.sentence, first.index));
  },

  card(item) {
    const { sentence } = item;
    const context = (step) => {
      const other = sentences[sentence.index + step];
      const isNear = other?.document === sentence.document;
      return isNear && element("p", { class: "context" }, other.record.text);
    };
    const doubt = `Least certain: “${item.text}”, score ${scoreText(item)}`;
    const footing = element(
      "div",
      { class: "actions" },
      note(doubt),
      link(sentence.document.name, () => textView.goTo(sentence, item)),
      button("Done", () => this.finish(item), { class: "done" }),
    );
    const parts = [context(-1), sentenceNode(sentence), context(1), footing];
    return element("li", { class: "card" }, parts);
  },

  pointOutDoubts() {
    for (const { sentence, index } of this.shown) {
      findNode(this.queue, sentence, index).classList.add("doubt");
    }
  },

  finish(item) {
    const place = this.shown.indexOf(item);
    if (!isChecked(item.sentence)) check(item.sentence);
    this.inHand.delete(item.sentence);
    this.showQueue();
    const next = this.shown[place] ?? this.shown.at(-1);
    (next ? findNode(this.queue, next.sentence, next.index) : byId("review-tab")).focus();
  },

  relabel(changed) {
    const isShown = (sentence) => this.shown.some((item) => item.sentence === sentence);
    if (!changed.every(isShown)) return this.showQueue();
    for (const sentence of changed) {
      this.inHand.add(sentence);
      redrawSentence(this.queue, sentence);
    }
    this.pointOutDoubts();
  },
};
