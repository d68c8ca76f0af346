// Gradient descent on a table. Each peer is handed its rows in its favourite layout, off the clock.
import { columnsOf } from "../tables.js";
import { tensorflow } from "./libraries.js";

function rowMajor(columns) {
  const values = new Float64Array(columns.length * columns[0].length);
  columns.forEach((column, j) => column.forEach((value, i) => (values[i * columns.length + j] = value)));
  return values;
}

/** Loops over typed arrays, for any number of features. A row is its features and then its target. */
function descend(table, features, { model, learningRate, epochs, batchSize, sampling }) {
  const width = features + 1, rows = table.length / width, size = batchSize ?? rows, logistic = model === "logistic";
  const theta = new Float64Array(width), slope = new Float64Array(width), order = new Int32Array(rows);
  for (let i = 0; i < rows; i++) order[i] = i;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (let i = sampling === "shuffle" ? rows - 1 : 0; i > 0; i--) {
      const j = (Math.random() * (i + 1)) | 0, row = order[i];
      order[i] = order[j];
      order[j] = row;
    }
    for (let first = 0; first < rows; first += size) {
      const end = Math.min(first + size, rows), rate = learningRate / (end - first);
      for (let i = first; i < end; i++) {
        const at = order[i] * width;
        let sum = theta[0];
        for (let j = 0; j < features; j++) sum += theta[j + 1] * table[at + j];
        const error = (logistic ? 1 / (1 + Math.exp(-sum)) : sum) - table[at + features];
        slope[0] += error;
        for (let j = 0; j < features; j++) slope[j + 1] += error * table[at + j];
      }
      for (let j = 0; j < width; j++) {
        theta[j] -= rate * slope[j];
        slope[j] = 0;
      }
    }
  }
  return { params: theta };
}

export function byHand(rows, settings) {
  const columns = Object.values(columnsOf(rows, settings.model)), table = rowMajor(columns);
  const own = new Function(`return ${descend}`)(); // so that V8 tunes it to this case alone
  return () => own(table, columns.length - 1, settings);
}

/** Whole batches, written out for exactly this many features, with every sum in a variable. */
export function unrolled(rows, { model, learningRate, epochs }) {
  const columns = Object.values(columnsOf(rows, model)), table = rowMajor(columns), width = columns.length;
  const each = (line, between = "\n") => columns.slice(1).map((_, j) => line(j + 1)).join(between);
  const run = new Function("table", `
    let w0 = 0, ${each((j) => `w${j} = 0`, ",")};
    for (let epoch = 0; epoch < ${epochs}; epoch++) {
      let g0 = 0, ${each((j) => `g${j} = 0`, ",")};
      for (let at = 0; at < ${table.length}; at += ${width}) {
        ${each((j) => `const x${j} = table[at + ${j - 1}];`)}
        const sum = w0 + ${each((j) => `w${j}*x${j}`, "+")};
        const error = ${model === "logistic" ? "1/(1 + Math.exp(-sum))" : "sum"} - table[at + ${width - 1}];
        g0 += error;
        ${each((j) => `g${j} += error*x${j};`)}
      }
      w0 -= ${learningRate / rows}*g0;
      ${each((j) => `w${j} -= ${learningRate / rows}*g${j};`)}
    }
    return { params: [w0, ${each((j) => `w${j}`, ",")}] };`);
  return () => run(table);
}

/** Whole batches of a linear model, as its guide to training advises: variables and an optimizer. */
export async function inTensorFlow(rows, { learningRate, epochs }) {
  const tf = await tensorflow(), { y, ...features } = columnsOf(rows), columns = Object.values(features);
  const inputs = tf.tensor2d(Float32Array.from(rowMajor(columns)), [rows, columns.length]), targets = tf.tensor2d(Float32Array.from(y), [rows, 1]);
  return async () => {
    const bias = tf.variable(tf.zeros([1])), weights = tf.variable(tf.zeros([columns.length, 1])), optimizer = tf.train.sgd(learningRate);
    for (let epoch = 0; epoch < epochs; epoch++) optimizer.minimize(() => inputs.matMul(weights).add(bias).sub(targets).square().mean().mul(0.5));
    const params = Float32Array.of(...(await bias.data()), ...(await weights.data()));
    tf.dispose([bias, weights]);
    optimizer.dispose();
    return { params };
  };
}

/** The same with the gradient worked out, as two products with matrices laid out to suit it. */
export async function tunedTensorFlow(rows, { learningRate, epochs }) {
  const tf = await tensorflow(), { y, ...features } = columnsOf(rows);
  const columns = [new Float64Array(rows).fill(1), ...Object.values(features)];
  const inputs = tf.tensor2d(Float32Array.from(rowMajor(columns)), [rows, columns.length]);
  const transposed = tf.transpose(inputs), targets = tf.tensor2d(Float32Array.from(y), [1, rows]);
  return async () => {
    const theta = tf.variable(tf.zeros([1, columns.length]));
    for (let epoch = 0; epoch < epochs; epoch++) {
      tf.tidy(() => {
        const errors = tf.sub(tf.matMul(theta, transposed), targets);
        theta.assign(tf.sub(theta, tf.mul(tf.matMul(errors, inputs), learningRate / rows)));
      });
    }
    const params = await theta.data();
    theta.dispose();
    return { params };
  };
}
