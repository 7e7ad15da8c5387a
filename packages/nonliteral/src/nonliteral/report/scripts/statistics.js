// Intervals and keyness. docs/report.md gives the formulas.

const Z = 1.959964;
const SMALL_T = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004];

/** The 97.5th percentile of Student's t: a table, then the Cornish-Fisher expansion. */
function studentT(degrees) {
  if (degrees <= SMALL_T.length) return SMALL_T[degrees - 1];
  const terms = [
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
    (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92160,
  ];
  return terms.reduce((sum, term, index) => sum + term / degrees ** (index + 1), Z);
}

/** Wilson's interval for a share of `size` independent trials. */
function wilson(share, size, quantile) {
  const pull = quantile ** 2 / size;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

/** Metaphors among words that come in clusters: sentences or documents. Only sums are kept. */
class Clusters {
  count = 0;
  words = 0;
  metaphors = 0;
  wordSquares = 0;
  metaphorSquares = 0;
  products = 0;

  add(words, metaphors) {
    if (!words) return;
    this.count += 1;
    this.words += words;
    this.metaphors += metaphors;
    this.wordSquares += words ** 2;
    this.metaphorSquares += metaphors ** 2;
    this.products += words * metaphors;
  }

  get share() {
    return this.metaphors / this.words;
  }

  /** How many independent words would fix the share as well as these clusters do. */
  get effectiveWords() {
    const { count, share, words } = this;
    const squares = this.metaphorSquares - 2 * share * this.products + share ** 2 * this.wordSquares;
    if (count < 2 || squares <= 0) return words;
    const variance = ((count / (count - 1)) * squares) / words ** 2;
    return Math.min(words, (share * (1 - share)) / variance);
  }

  interval(quantile = Z) {
    return wilson(this.share, this.effectiveWords, quantile);
  }
}

/** The log-likelihood G² of a term with count `a` in `sizeA` words and `b` in `sizeB`. */
function logLikelihood(a, sizeA, b, sizeB) {
  const rate = (a + b) / (sizeA + sizeB);
  const term = (count, size) => (count ? count * Math.log(count / (rate * size)) : 0);
  return 2 * (term(a, sizeA) + term(b, sizeB));
}

/** How many doublings separate the two rates. A count of nothing is taken as a half. */
const logRatio = (a, sizeA, b, sizeB) => Math.log2((a || 0.5) / sizeA / ((b || 0.5) / sizeB));
