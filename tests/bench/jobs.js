// Each feature as a job, at a usual size. None of these inputs has been used in tuning.
import { execFileSync } from "node:child_process";
import { madeUpText } from "../support/texts.js";
import { root } from "./bench.js";
import { seeded } from "./random.js";

const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const cost = "ln(1 + (x^2 - y)^2) + (x^2 + y^2)/15 + sin(2x + y)/2", range = { x: [-4, 4], y: [-4, 4] };
const starts = (count) => list(count, (i) => ({ x: 3.5 * Math.sin(i + 1), y: 3.5 * Math.cos(2 * i) }));
const chain = (links) => list(links, (i) => `(p${i + 1} - p${i} - 1)^2 + cos(p${i})/3`).join(" + ") + " + p0^2";

function table(rows, target) {
  const random = seeded(41);
  return `area,age,floor,y\n${list(rows, () => {
    const [area, age, floor] = [20 + 180 * random(), 90 * random(), Math.floor(12 * random())];
    return `${area.toFixed(1)},${age.toFixed(0)},${floor},${target(area, age, floor, random() + random() - 1)}\n`;
  }).join("")}`;
}
const price = (area, age, floor, noise) => (3 * area - age + 4 * floor + 50 * noise).toFixed(1);
const sold = (area, age, floor, noise) => Number(area - 2 * age + 120 * noise > 20);
const decay = (area, age, floor, noise) => (2 * area * Math.exp(-age / 60) + 9 * noise).toFixed(2);

const flags = (options) => Object.entries(options).map(([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`);

function fit(name, target, options = {}, method = {}) {
  return { name, unit: "rows", usual: 10_000, at(rows) {
    const data = table(rows, target);
    return {
      call: ["fit", { data, ...options, ...method }],
      command: [["fit", ...flags({ ...options, ...method })], data],
      scene: { data: { table: data, scale: true, ...options }, methods: [method], starts: [{}] },
    };
  } };
}

const drawn = (figure, scene) => ({ scene, command: [["render", "--figure", figure, "-o", "figure.png"], JSON.stringify(scene)] });

/** `at` gives a size's call or calls of the API, its command with its standard input, its scene and the results to mark, where the job has them. */
export const jobs = [
  { name: "A typed formula", unit: "parameters", usual: 5, at: (count) => ({
    call: ["minimize", { cost: chain(count - 1) }], command: [["minimize"], chain(count - 1)], scene: { cost: chain(count - 1), starts: [{}] },
  }) },
  { name: "A race of three", unit: "starts", usual: 6, at: (count) => drawn("landscape,loss", { cost, range, starts: starts(count), methods: ["gd", "momentum", "adam"].map((optimizer) => ({ optimizer })) }) },
  { name: "Basins", unit: "steps", usual: 500, at: (steps) => ({
    call: ["basins", { cost, range, steps, size: 256, optimizer: "momentum" }], ...drawn("map", { cost, range, steps, methods: [{ optimizer: "momentum" }], show: { basins: true } }),
  }) },
  { name: "Sweeps of rate and momentum", unit: "steps", usual: 2000, at: (steps) => drawn("sweep,momentum-map", { cost, range, steps, starts: starts(1), show: { sweep: true } }) },
  fit("A linear fit", price),
  fit("A logistic fit", sold, { model: "logistic" }),
  fit("A typed model", decay, { model: "a*area*exp(-b*age/100)" }),
  fit("A network in batches of 32", price, { model: "network", batchSize: 32, epochs: 5 }, { optimizer: "adam" }),
  { name: "Sweeps of a logistic fit", unit: "rows", usual: 1000, at: (rows) => drawn("sweep", { data: { table: table(rows, sold), model: "logistic", scale: true }, starts: [{}], show: { sweep: true } }) },
  { name: "Marking a fit of 1,000 rows", unit: "results", usual: 50, at(students) {
    const scene = { data: { table: table(1000, price), scale: true }, starts: [{ theta0: 0, theta1: 0, theta2: 0, theta3: 0 }], exercise: { goal: "converge", steps: 20 } };
    const results = JSON.parse(execFileSync("go", ["run", "./tests/bench/class", `-students=${students}`], { cwd: root, input: JSON.stringify(scene) }));
    return { scene, results, calls: results.map((result) => ["verify", { scene, result }]), command: [["check", "scene.json", "results"], ""] };
  } },
  { name: "word2vec, 5 epochs", unit: "tokens", usual: 100_000, at(tokens) {
    const text = madeUpText(tokens, 7000);
    return { call: ["word2vec", { text, epochs: 5 }], command: [["word2vec", "--epochs=5"], text], scene: { word2vec: { text, epochs: 5 } } };
  } },
];
