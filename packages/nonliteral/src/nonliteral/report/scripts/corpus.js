// The text and its labels as the report was given them. contents.py writes what this reads.
// An "item" is a token or an idiom: anything that has a score and a label.

const about = JSON.parse(byId("about").textContent);
const documents = about.documents.map((entry, index) => ({ ...entry, index, sentences: [] }));

const WORD_CLASSES = [
  { name: "nouns", tags: ["NOUN"], content: true },
  { name: "verbs", tags: ["VERB"], content: true },
  { name: "adjectives", tags: ["ADJ"], content: true },
  { name: "adverbs", tags: ["ADV"], content: true },
  { name: "prepositions", tags: ["ADP", "PART", "SCONJ"] },
  { name: "determiners", tags: ["DET"] },
  { name: "other words", tags: [] },
];
const CLASS_OF_TAG = new Map(WORD_CLASSES.flatMap(({ name, tags }) => tags.map((t) => [t, name])));
const FIGURATIVE = 1;
const CORRECTED = 2;
const PUNCTUATION = 4;
const FUNCTION_WORD = 8; // Such as "have", whose tag is VERB.

// A token is packed as its start, end and flags, and then its value in each of the layers.
const LAYER_PLACES = new Map(about.token_layers.map((key, place) => [key, 3 + place]));
const VALUES_OF_TOKEN = 3 + LAYER_PLACES.size;

/** A token's value in a layer, or null. A list stands for the token's own text. */
function layerOf({ sentence, index, text }, key) {
  const value = sentence.record.tokens[index * VALUES_OF_TOKEN + LAYER_PLACES.get(key)];
  return Array.isArray(value) ? text : value;
}

function readTokens(sentence) {
  const values = sentence.record.tokens;
  const slice = slicerOf(sentence);
  const tokens = [];
  for (let at = 0; at < values.length; at += VALUES_OF_TOKEN) {
    const flags = values[at + 2];
    const token = {
      kind: "word",
      sentence,
      index: tokens.length,
      text: slice(values[at], values[at + 1]),
      start: values[at],
      end: values[at + 1],
      isWord: !(flags & PUNCTUATION),
      given: flags & (FIGURATIVE | CORRECTED),
      pinned: false,
    };
    token.lemma = layerOf(token, "lemma");
    token.pos = layerOf(token, "pos");
    token.score = layerOf(token, "score");
    token.wordClass = (!(flags & FUNCTION_WORD) && CLASS_OF_TAG.get(token.pos)) || "other words";
    tokens.push(token);
  }
  return tokens;
}

function readIdiom(use, index, sentence) {
  return {
    kind: "idiom",
    sentence,
    index,
    text: use.text,
    start: use.start - sentence.record.start,
    end: use.end - sentence.record.start,
    name: use.idiom,
    gloss: use.gloss,
    score: use.score,
    given: (use.figurative ? FIGURATIVE : 0) | (use.corrected ? CORRECTED : 0),
    pinned: false,
  };
}

function readSentence([documentIndex, record], index) {
  const sentence = { index, record, document: documents[documentIndex] };
  sentence.tokens = readTokens(sentence);
  sentence.idioms = record.idioms.map((use, place) =>
    readIdiom(use, sentence.tokens.length + place, sentence),
  );
  sentence.items = sentence.tokens.concat(sentence.idioms);
  sentence.number = record.sentence + 1;
  sentence.document.sentences.push(sentence);
  return sentence;
}

const sentences = JSON.parse(byId("sentences").textContent).map(readSentence);

/** A function that cuts the sentence's text at offsets, which count code points. */
function slicerOf({ record: { text } }) {
  if (!/[\ud800-\udfff]/.test(text)) return (start, end) => text.slice(start, end);
  const characters = Array.from(text);
  return (start, end) => characters.slice(start, end).join("");
}

/** The name under which a word is counted. */
const lemmaOf = (token) => (token.lemma || token.text).toLowerCase();
