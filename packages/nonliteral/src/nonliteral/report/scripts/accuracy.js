// What a methods paragraph says of the model's measured accuracy, and of its limits.

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const sameThresholds = (a, b) => a.word === b.word && a.idiom === b.idiom;
const thresholdsText = ({ word, idiom }) => `${word} for words and ${idiom} for idioms`;

function accuracy(thresholds) {
  const { scores, default_thresholds: defaults } = about.model ?? { scores: {} };
  if (!Object.keys(scores).length) {
    return `The accuracy of ${about.model ? "this model" : "these labels"} is not measured here.`;
  }
  const elsewhere = sameThresholds(thresholds, defaults)
    ? ""
    : "Accuracy at the thresholds used here is not measured.";
  return `At its default thresholds (${thresholdsText(defaults)}), the model has a precision of
    ${percent(scores.vua_precision)}, a recall of ${percent(scores.vua_recall)} and an F1 of
    ${percent(scores.vua_f1)} over all tokens of the VU Amsterdam Metaphor Corpus's test set. It
    labels ${percent(scores.magpie_accuracy)} of the uses of unseen idioms in MAGPIE correctly
    (${percent(scores.magpie_literal_recall)} of the literal ones); in SemEval-2013 it finds
    ${percent(scores.semeval_found)} of the idioms and labels ${percent(scores.semeval_accuracy)}
    of those correctly. ${elsewhere} The model follows MIPVU, which counts conventional metaphors,
    and learned mostly from British English. Its accuracy is lower for content words than over all
    tokens, and was not measured on these texts.`;
}

const LIMITS = `Each sentence is judged without its neighbours, only idioms in the tool's inventory
  are found, and the intervals do not allow for errors in the labels.`;
