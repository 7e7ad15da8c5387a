// Sentences with their marks, and correcting them by mouse or keyboard.

const scoreText = (item) => item.score.toFixed(2);

function wordNode(token) {
  const state = stateOf(token);
  const node = element("span", { class: "word", role: "button", tabindex: -1 }, token.text);
  node.dataset.item = token.index;
  node.setAttribute("aria-pressed", Boolean(state & FIGURATIVE));
  node.title = `${token.lemma} (${token.pos || "word"}): ${labelOf(token)}, score ${scoreText(token)}`;
  if (state & CORRECTED) node.classList.add("corrected");
  if (state & FIGURATIVE) {
    node.classList.add(isCounted(token) ? "metaphor" : "uncounted");
    node.style.setProperty("--score", state & CORRECTED ? 1 : token.score);
  }
  return node;
}

/** The sentence's words and what lies between them, with each idiom's stretch underlined. */
function markedText(sentence, { live }) {
  const slice = slicerOf(sentence);
  const line = element("p", { class: "line" });
  let underline = { idiom: undefined, node: line };
  const put = (piece, start, end) => {
    const idiom = sentence.idioms.find((use) => use.start <= start && end <= use.end);
    if (idiom !== underline.idiom) {
      const node = idiom ? line.appendChild(element("span", { class: labelOf(idiom) })) : line;
      underline = { idiom, node };
    }
    underline.node.append(piece);
  };
  let reached = 0;
  for (const token of sentence.tokens) {
    if (token.start > reached) put(slice(reached, token.start), reached, token.start);
    const hasNode = token.isWord && (live || stateOf(token));
    put(hasNode ? wordNode(token) : token.text, token.start, token.end);
    reached = Math.max(reached, token.end);
  }
  line.append(slice(reached));
  return line;
}

function idiomNode(idiom) {
  const label = labelOf(idiom);
  const gloss = idiom.gloss && (label === "literal" ? `here not “${idiom.gloss}”` : idiom.gloss);
  const attributes = {
    type: "button",
    class: `idiom is-${label}${isCorrected(idiom) ? " corrected" : ""}`,
    tabindex: -1,
    title: `Score ${scoreText(idiom)}. Click to change.`,
    "data-item": idiom.index,
    "aria-pressed": String(isFigurative(idiom)),
  };
  const tag = element("span", { class: "tag" }, label);
  return element("button", attributes, tag, " ", element("b", {}, idiom.name), " ", gloss);
}

/** `live: false` leaves out the elements that only clicking needs, as for print. */
function sentenceNode(sentence, { live = true } = {}) {
  const attributes = {
    type: "button",
    class: "check",
    tabindex: -1,
    title: "Mark this sentence as checked",
    "aria-label": `Sentence ${sentence.number} is checked`,
    "aria-pressed": String(isChecked(sentence)),
    "data-item": "check",
  };
  return element(
    "div",
    { class: "sentence", "data-sentence": sentence.index },
    element("button", attributes, String(sentence.number)),
    element("div", {}, markedText(sentence, { live }), sentence.idioms.map(idiomNode)),
  );
}

const sentenceAt = (node) => sentences[node.closest("[data-sentence]").dataset.sentence];
const findNode = (within, sentence, item) =>
  within.querySelector(`[data-sentence="${sentence.index}"] [data-item="${item}"]`);

/** A passage is one stop for the Tab key. Make this node that stop. */
function setTabStop(passage, node = passage.querySelector("[data-item]")) {
  passage.querySelector('[data-item][tabindex="0"]')?.setAttribute("tabindex", -1);
  node?.setAttribute("tabindex", 0);
}

/** Draw a sentence again where it stands, keeping the focus. */
function redrawSentence(passage, sentence) {
  const old = passage.querySelector(`[data-sentence="${sentence.index}"]`);
  if (!old) return;
  const hadFocus = old.contains(document.activeElement);
  const stop = old.querySelector('[tabindex="0"]')?.dataset.item;
  old.replaceWith(sentenceNode(sentence));
  if (stop === undefined) return;
  const node = findNode(passage, sentence, stop);
  setTabStop(passage, node);
  if (hadFocus) node.focus({ preventScroll: true });
}

function activate(node) {
  const sentence = sentenceAt(node);
  if (node.dataset.item === "check") toggleChecked(sentence);
  else flip(sentence.items[node.dataset.item]);
}

function neighbour(passage, node, key) {
  const bySentence = key === "ArrowUp" || key === "ArrowDown";
  const stops = [...passage.querySelectorAll(bySentence ? ".check" : "[data-item]")];
  const here = stops.indexOf(bySentence ? findNode(passage, sentenceAt(node), "check") : node);
  return stops[here + (key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1)];
}

/** Make the sentences inside this element answer clicks and keys. */
function makeCorrectable(passage) {
  const on = (type, handle) =>
    passage.addEventListener(type, (event) => {
      const node = event.target.closest("[data-item]");
      if (node) handle(node, event);
    });
  on("focusin", (node) => setTabStop(passage, node));
  on("click", (node) => {
    const selection = getSelection();
    const isSelectingText = !selection.isCollapsed && selection.containsNode(node, true);
    if (!isSelectingText || node.matches("button")) activate(node);
  });
  // A second click would select the word instead of changing it back.
  on("mousedown", (_, event) => event.detail > 1 && event.preventDefault());
  on("keydown", (node, event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith("Arrow")) neighbour(passage, node, event.key)?.focus();
    else if (event.key === "Enter" || event.key === " ") activate(node);
    else return;
    event.preventDefault();
  });
}
