export const title = "Growth from 100,000 rows to 1,000,000";

// The processor's cache favours the smaller table, so linear is taken to mean at most a quarter
// more for each row.
const target = 0.8;

const cases = [
  { name: "Batch, 100 epochs", settings: { learningRate: 0.1, epochs: 100 } },
  { name: "Batches of 32, shuffled, 10 epochs", settings: { learningRate: 0.001, epochs: 10, batchSize: 32 } },
  { name: "CSV, then 1 epoch", csv: true, settings: { learningRate: 0.1, epochs: 1 } },
];

/** Gives how far a fit grows a new engine's memory, and the time of a second, which compiles nothing. */
async function fit(page, { csv, settings }, rows) {
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    page.evaluate(async () => void (self.downhill = await (await import("/public/dist/downhill.js")).load())),
  ]);
  // Kernels import the engine's memory, which shows its size.
  await worker.evaluate(() => {
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Instance, args) => ((self.memory = args[1].go.mem), new Instance(...args)) });
  });
  const megabytes = () => worker.evaluate(() => self.memory.buffer.byteLength / 1e6);
  await page.evaluate(() => self.downhill.heights({ cost: "sin(x*y)", size: 256, range: { x: [0, 1], y: [0, 1] } }).then(() => {}));
  const before = await megabytes();
  await page.evaluate(async (job) => {
    const { columnsOf, csvOf } = await import("./tables.js");
    const data = job.csv ? csvOf(columnsOf(job.rows), (value) => value.toFixed(4)) : columnsOf(job.rows);
    self.timeFit = async () => {
      const began = performance.now(), result = await self.downhill.fit({ data, ...job.settings });
      if (result.rows !== job.rows || result.epochs !== job.settings.epochs) throw new Error(`The fit fell short: ${result.message}`);
      return performance.now() - began;
    };
    await self.timeFit();
  }, { csv, settings, rows });
  return { memory: (await megabytes()) - before, time: await page.evaluate(() => self.timeFit()) };
}

export async function measure(bench) {
  const rows = [];
  for (const benchmark of bench.chosen(cases)) {
    const small = [], large = [];
    for (let round = 0; round < Math.ceil(bench.rounds / 2); round++) {
      small.push(await bench.withPage((page) => fit(page, benchmark, 100_000)));
      large.push(await bench.withPage((page) => fit(page, benchmark, 1_000_000)));
    }
    for (const [quantity, unit] of [["time", "ms"], ["memory", "MB"]]) {
      const least = (runs) => Math.min(...runs.map((run) => run[quantity]));
      rows.push({ name: `${benchmark.name}: ${quantity}`, unit, ours: least(large), peer: "10 × a tenth of the rows", theirs: 10 * least(small), target });
    }
  }
  return rows;
}
