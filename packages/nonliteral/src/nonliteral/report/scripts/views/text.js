// The text, a page at a time, so that its length does not slow the report.

const PAGE_TOKENS = 1500;

function paginate() {
  const pages = [];
  let size = Infinity;
  for (const sentence of sentences) {
    if (size >= PAGE_TOKENS) {
      pages.push([]);
      size = 0;
    }
    pages.at(-1).push(sentence);
    size += sentence.tokens.length + 5;
  }
  return pages;
}

function withHeadings(shown, options) {
  const nodes = document.createDocumentFragment();
  shown.forEach((sentence, place) => {
    const { document: doc } = sentence;
    if (doc !== shown[place - 1]?.document) {
      const details = [groupOf(doc), sentence !== doc.sentences[0] && "continued"].filter(Boolean);
      const aside = details.map((detail) => element("small", {}, detail));
      nodes.append(element("h3", {}, element("bdi", {}, doc.name), aside));
    }
    const isEmpty = !sentence.record.text.trim();
    nodes.append(isEmpty ? note("No text.") : sentenceNode(sentence, options));
  });
  return nodes;
}

const textView = {
  pages: paginate(),
  page: 0,
  passage: byId("passage"),

  start() {
    makeCorrectable(this.passage);
    const chooser = byId("text-document");
    const pageOpeners = new Set(this.pages.map(([first]) => first.document));
    this.stops = documents.length > MOST_OPTIONS ? [...pageOpeners] : documents;
    setOptions(chooser, this.stops.map(({ name }) => name));
    chooser.closest("label").hidden = documents.length < 2;
    chooser.addEventListener("change", () => this.reveal(this.stops[chooser.value].sentences[0]));
    for (const turner of document.querySelectorAll("[data-turn]")) {
      turner.addEventListener("click", () => this.turn(Number(turner.dataset.turn)));
    }
  },

  render() {
    this.passage.replaceChildren(withHeadings(this.pages[this.page]));
    setTabStop(this.passage);
    for (const pager of document.querySelectorAll(".pager")) {
      const [back, place, forward] = pager.children;
      pager.hidden = this.pages.length < 2;
      place.textContent = `Page ${whole(this.page + 1)} of ${whole(this.pages.length)}`;
      back.setAttribute("aria-disabled", this.page === 0);
      forward.setAttribute("aria-disabled", this.page === this.pages.length - 1);
    }
  },

  relabel(changed) {
    for (const sentence of changed) redrawSentence(this.passage, sentence);
  },

  turn(step) {
    if (!this.pages[this.page + step]) return;
    this.page += step;
    this.render();
    this.showPlace(this.pages[this.page][0]);
    scrollTo(0, 0);
  },

  showPlace({ document: { index } }) {
    byId("text-document").value = this.stops.findLastIndex((stop) => stop.index <= index);
  },

  reveal(sentence) {
    this.page = this.pages.findLastIndex(([first]) => first.index <= sentence.index);
    showView("text");
    this.showPlace(sentence);
    const node = this.passage.querySelector(`[data-sentence="${sentence.index}"]`);
    node?.classList.add("revealed");
    node?.scrollIntoView({ block: "center" });
  },

  /** Go to a word, an idiom or, without one, the start of the sentence. */
  goTo(sentence, item) {
    this.reveal(sentence);
    findNode(this.passage, sentence, item?.index ?? "check")?.focus({ preventScroll: true });
  },

  renderForPrint() {
    this.passage.replaceChildren(withHeadings(sentences, { live: false }));
  },
};
