import { seeded } from "./random.js";

/** Seeded columns x1 to x8, and y: a noisy linear function of them, or for logistic its sign. */
export function columnsOf(rows, model = "linear") {
  const random = seeded(7), columns = {}, y = Float64Array.from({ length: rows }, () => 2 * random() - 0.5);
  for (let j = 1; j <= 8; j++) {
    const weight = 2 * random() - 1;
    columns[`x${j}`] = Float64Array.from({ length: rows }, () => 2 * random() - 1);
    columns[`x${j}`].forEach((x, i) => (y[i] += weight * x));
  }
  return { ...columns, y: model === "logistic" ? y.map((value) => (value > 0 ? 1 : 0)) : y };
}

/** The columns as a file, with each number written by `format`. */
export function csvOf(columns, format) {
  const values = Object.values(columns);
  const lines = Array.from(values[0], (_, i) => values.map((column) => format(column[i])).join());
  return `${Object.keys(columns)}\n${lines.join("\n")}\n`;
}

/** What an engine fits before it is timed. No case has these numbers of features. */
export async function fitOthers(downhill) {
  for (const model of ["linear", "logistic"]) {
    const { x1, x2, x3, x4, x5, y } = columnsOf(50_000, model), settings = { model, learningRate: 0.01 };
    await downhill.fit({ data: csvOf({ x1, x2, x3, y }, (value) => value.toFixed(4)), ...settings, steps: 30 });
    await downhill.fit({ data: csvOf({ x1, x2, y }, String), ...settings, batchSize: 1, epochs: 2 });
    await downhill.fit({ data: { x1, x2, x3, x4, x5, y }, ...settings, batchSize: 16, epochs: 2 });
  }
}
