// Skip-gram with negative sampling in typed arrays, laid out as word2vec's own C program is.

/** Numbers the words of a text that has a sentence on each line, the commonest first. -1 ends a sentence. */
export function read(text) {
  const [places, seen, tokens] = [new Map(), [], []];
  for (const line of text.split("\n")) {
    for (const word of line.split(" ")) {
      let place = places.get(word);
      if (place === undefined) places.set(word, (place = seen.push({ word, count: 0, first: seen.length }) - 1));
      seen[place].count++;
      tokens.push(place);
    }
    tokens.push(-1);
  }
  const renamed = new Int32Array(seen.length);
  seen.sort((a, b) => b.count - a.count);
  seen.forEach(({ first }, place) => (renamed[first] = place));
  const ids = new Int32Array(tokens);
  for (let i = 0; i < ids.length; i++) if (ids[i] >= 0) ids[i] = renamed[ids[i]];
  return { words: seen.map(({ word }) => word), counts: seen.map(({ count }) => count), tokens: ids };
}

const tableBits = 17;

/** Holds each word as often as its count to the power of 3/4 says. */
export function noiseTable(counts) {
  const weights = counts.map((count) => count ** 0.75);
  const table = new Int32Array(1 << tableBits), total = weights.reduce((sum, weight) => sum + weight);
  for (let i = 0, word = 0, reached = weights[0]; i < table.length; i++) {
    while (reached < ((i + 0.5) / table.length) * total) reached += weights[++word];
    table[i] = word;
  }
  return table;
}

const sigmoids = Float32Array.from({ length: 1000 }, (_, i) => 1 / (1 + Math.exp(6 - (12 * (i + 0.5)) / 1000)));

const forms = {
  exact: { Numbers: "Float64Array", sigmoid: "1 / (1 + Math.exp(-dot))", unroll: 1 },
  table: { Numbers: "Float32Array", sigmoid: "dot >= 6 ? 1 : dot <= -6 ? 0 : sigmoids[((dot + 6) * (1000 / 12)) | 0]", unroll: 1 },
  unrolled: { Numbers: "Float64Array", sigmoid: "dot >= 6 ? 1 : dot <= -6 ? 0 : sigmoids[((dot + 6) * (1000 / 12)) | 0]", unroll: 4 },
};

/** Each form and size gets a function of its own, with its sizes as constants, so that none slows another. */
export function byHand(form, text, { dimensions, window, negatives, epochs, learningRate }) {
  const { Numbers, sigmoid, unroll } = forms[form];
  const each = (line, between = "\n") => Array.from({ length: unroll }, (_, k) => line(k)).join(between);
  const loop = (line) => `for (let d = 0; d < ${dimensions}; d += ${unroll}) { ${each(line)} }`;
  const sentence = new Function("sigmoids", `return (vectors, contexts, change, tokens, start, end, table, state, rate) => {
    let random = state[0], pairs = 0;
    for (let i = start; i < end; i++) {
      const v = tokens[i] * ${dimensions}, last = Math.min(i + ${window}, end - 1);
      for (let j = Math.max(i - ${window}, start); j <= last; j++) {
        if (j === i) continue;
        for (let n = 0; n <= ${negatives}; n++) {
          random = (Math.imul(random, 1664525) + 1013904223) | 0;
          const u = (n === 0 ? tokens[j] : table[random >>> ${32 - tableBits}]) * ${dimensions};
          ${each((k) => `let sum${k} = 0;`)}
          ${loop((k) => `sum${k} += vectors[v + d + ${k}] * contexts[u + d + ${k}];`)}
          const dot = ${each((k) => `sum${k}`, " + ")}, pull = rate * ((n === 0 ? 1 : 0) - (${sigmoid}));
          ${loop((k) => `const old${k} = contexts[u + d + ${k}]; change[d + ${k}] += pull * old${k}; contexts[u + d + ${k}] = old${k} + pull * vectors[v + d + ${k}];`)}
        }
        ${loop((k) => `vectors[v + d + ${k}] += change[d + ${k}]; change[d + ${k}] = 0;`)}
        pairs++;
      }
    }
    state[0] = random;
    return pairs;
  }`)(sigmoids);

  return () => {
    const { words, counts, tokens } = read(text), table = noiseTable(counts), state = Int32Array.of(1);
    const [vectors, contextVectors, change] = [words.length, words.length, 1].map((rows) => new globalThis[Numbers](rows * dimensions));
    for (const numbers of [vectors, contextVectors]) for (let i = 0; i < numbers.length; i++) numbers[i] = (2 * Math.random() - 1) / dimensions;
    let pairs = 0;
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (let start = 0, end; start < tokens.length; start = end + 1) {
        end = tokens.indexOf(-1, start);
        pairs += sentence(vectors, contextVectors, change, tokens, start, end, table, state, learningRate * (1 - (epoch + start / tokens.length) / epochs));
      }
    }
    return { words, vectors, contextVectors, pairs };
  };
}
