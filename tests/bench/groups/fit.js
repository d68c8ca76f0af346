import { assertClose } from "../agree.js";
import { byHand, inTensorFlow, tunedTensorFlow, unrolled } from "../peers/fit.js";
import { columnsOf } from "../tables.js";

export const title = "Descent on a table of 8 features";

export { fitOthers as warmUp } from "../tables.js";

const peers = { "by hand": byHand, "by hand, unrolled": unrolled, "TensorFlow.js": inTensorFlow, "TensorFlow.js, tuned": tunedTensorFlow };

function fit(name, rows, settings, targets, tolerance = 1e-9) {
  return {
    name: `${name}, ${rows.toLocaleString("en")} rows, ${settings.epochs} epochs`,
    downhill(downhill) {
      const data = columnsOf(rows, settings.model);
      return () => downhill.fit({ data, ...settings });
    },
    peers: Object.fromEntries(Object.entries(targets).map(([peer, target]) => [peer, { target, prepare: () => peers[peer](rows, settings) }])),
    check: (ours, { params }) => assertClose(Object.values(ours.params), params, params instanceof Float32Array ? 1e-4 : tolerance),
  };
}

const whole = { model: "linear", learningRate: 0.1, epochs: 100 };
const batches = (batchSize, sampling) => ({ model: "linear", learningRate: 1e-5 * batchSize, epochs: 10, batchSize, sampling });

// Each side shuffles in its own way, so those runs agree only to within their noise.
const noise = 0.01;

export const cases = [
  fit("Batch", 100_000, whole, { "by hand": 3, "by hand, unrolled": undefined, "TensorFlow.js": 5, "TensorFlow.js, tuned": undefined }),
  fit("Logistic", 100_000, { ...whole, model: "logistic" }, { "by hand": 2, "by hand, unrolled": undefined }),
  { ...fit("Batches of 1, shuffled", 100_000, batches(1, "shuffle"), { "by hand": 1 }, noise), session: 1 },
  { ...fit("Batches of 32, shuffled", 100_000, batches(32, "shuffle"), { "by hand": 1 }, noise), session: 2 },
  { ...fit("Batches of 1, in order", 100_000, batches(1, "ordered"), { "by hand": 1 }), session: 3 },
  { ...fit("Batches of 32, in order", 100_000, batches(32, "ordered"), { "by hand": 1 }), session: 4 },
  { ...fit("Batches of 1, in order", 100_000, { ...batches(1, "ordered"), epochs: 100 }, { "by hand": 1 }), session: 6 },
  { ...fit("Batches of 32, in order", 100_000, { ...batches(32, "ordered"), epochs: 100 }, { "by hand": 1 }), session: 7 },
  { ...fit("Batch", 1000, whole, { "by hand": undefined, "TensorFlow.js": undefined }), session: 5 },
];
