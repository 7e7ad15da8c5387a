// A corpus folder's counts, in the shapes that the tables take. summary.py writes what this reads.

const about = JSON.parse(byId("about").textContent);

const clustersOf = ({ word_squares: wordSquares, metaphor_squares: metaphorSquares, ...sums }) =>
  Object.assign(new Clusters(), sums, { wordSquares, metaphorSquares });

function countsOf(group, index) {
  const clusters = clustersOf(group.documents);
  const interval = () =>
    clusters.count > 1
      ? clusters.interval(studentT(clusters.count - 1))
      : clustersOf(group.sentences).interval();
  return { ...group, index, clusters, interval };
}

const total = countsOf(about.total);
const groups = about.groups.map(countsOf);
const terms = [...about.lemmas, ...about.idioms];

/** The lemmas and idioms that are figurative more often in a group than in the rest. */
function keyTermsOf({ index, clusters: { words: size } }) {
  const rest = total.clusters.words - size;
  const keys = terms.flatMap((term) => {
    const [here, spread] = term.groups[index] ?? [0, 0];
    const elsewhere = term.uses - here;
    if (here * rest <= elsewhere * size) return [];
    const keyness = logLikelihood(here, size, elsewhere, rest);
    const ratio = logRatio(here, size, elsewhere, rest);
    return { term, here, elsewhere, size, rest, spread, keyness, ratio };
  });
  return keys.sort((a, b) => b.keyness - a.keyness);
}
