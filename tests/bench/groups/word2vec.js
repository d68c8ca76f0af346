import { madeUpText } from "../../support/texts.js";
import { assertClose } from "../agree.js";
import { byHand, noiseTable, read } from "../peers/word2vec.js";
import { seeded } from "../random.js";

export const title = "word2vec, from text to vectors";

export const warmUp = (downhill) => downhill.word2vec({ text: madeUpText(60_000), dimensions: 6, negatives: 2, epochs: 12 });

/** The mean loss on the same pairs and negatives, for either side's vectors. */
function lossOf({ vectors, contextVectors }, text, { dimensions, negatives }) {
  const { counts, tokens } = read(text), table = noiseTable(counts), random = seeded(1);
  const softplus = (word, context, sign) => {
    let dot = 0;
    for (let d = 0; d < dimensions; d++) dot += vectors[word * dimensions + d] * contextVectors[context * dimensions + d];
    return Math.log1p(Math.exp(sign * dot));
  };
  let sum = 0, pairs = 0;
  for (let i = 0; i < 20_000; i++) {
    if (tokens[i] < 0 || tokens[i + 1] < 0) continue;
    sum += softplus(tokens[i], tokens[i + 1], -1);
    for (let n = 0; n < negatives; n++) sum += softplus(tokens[i], table[Math.floor(random() * table.length)], 1);
    pairs++;
  }
  return sum / pairs;
}

const peers = { "by hand": ["exact", 2], "by hand, Float32 and a table of σ": ["table", 2], "by hand, unrolled, with the table": ["unrolled"] };

// Each side draws its own start and negatives, so they agree only to within their noise.
function learn(dimensions, epochs) {
  const tokens = 60_000, settings = { dimensions, window: 5, negatives: 5, epochs, learningRate: 0.025 };
  return {
    name: `${dimensions} dimensions, ${((tokens / 12) * 90 * epochs).toLocaleString("en")} pairs`,
    downhill(downhill) {
      const text = madeUpText(tokens);
      return () => downhill.word2vec({ text, ...settings });
    },
    peers: Object.fromEntries(Object.entries(peers).map(([peer, [form, target]]) => [peer, { target, prepare: () => byHand(form, madeUpText(tokens), settings) }])),
    check(ours, theirs) {
      if (ours.pairs !== theirs.pairs || String(ours.words) !== String(theirs.words)) throw new Error("The words or the pairs differ.");
      assertClose([lossOf(ours, madeUpText(tokens), settings)], [lossOf(theirs, madeUpText(tokens), settings)], 0.01);
    },
  };
}

export const cases = [learn(16, 5), learn(100, 2)];
