// A surface is a cost, and its gradient worked out by hand as assignments to gx and gy.
// Without one, math.js derives it before any clock starts.
import { seeded } from "./random.js";

export const range = { x: [-5, 5], y: [-5, 5] };

export const himmelblau = {
  name: "Himmelblau",
  cost: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
  gradient: "a = x*x + y - 11; b = x + y*y - 7; gx = 4*x*a + 2*b; gy = 2*a + 4*y*b",
};

export const styblinskiTang = {
  name: "Styblinski–Tang",
  cost: "(x^4 - 16*x^2 + 5*x + y^4 - 16*y^2 + 5*y)/2",
  gradient: "gx = x*(2*x*x - 16) + 2.5; gy = y*(2*y*y - 16) + 2.5",
};

export const rosenbrock = {
  name: "Rosenbrock",
  cost: "(1 - x)^2 + 100*(y - x^2)^2",
  gradient: "a = y - x*x; gx = 2*(x - 1) - 400*x*a; gy = 200*a",
};

export const hills = {
  name: "Sine hills",
  cost: "sin(x)*cos(y) + sin(x/2 - y)/3 + (x^2 + y^2)/24",
  gradient: "c = cos(0.5*x - y)*(1/3); gx = cos(x)*cos(y) + 0.5*c + x*(1/12); gy = y*(1/12) - sin(x)*sin(y) - c",
};

/** A bowl with three random features on it. */
export function randomSurface(seed) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)]();
  const number = () => (0.3 + 0.9 * random()).toFixed(2);
  const sign = () => (random() < 0.5 ? "+" : "-");
  const line = () => pick([() => `${number()}*x ${sign()} ${number()}`, () => `${number()}*y ${sign()} ${number()}`, () => `${number()}*x ${sign()} ${number()}*y`]);
  const wave = () => pick([() => `sin(${line()})`, () => `cos(${line()})`, () => `tanh(${line()})`]);
  const feature = () =>
    pick([
      wave,
      () => `${wave()}*${wave()}`,
      () => `exp(-(${line()})^2)`,
      () => `log(1 + (${line()})^2)/4`,
      () => `(${line()})^2*(${line()})/90`,
    ]);
  const features = Array.from({ length: 3 }, () => ` ${sign()} ${number()}*${feature()}`);
  return { name: `Random ${seed}`, cost: `(x^2 + y^2)/8${features.join("")}` };
}

/** What an engine runs before it is timed. No case uses these. */
export const otherCosts = [
  "(x^2 - 4)^2/9 + (y^2 - 9)^2/20 + x*y/5",
  "x^2/5 + y^2/7 + cos(2x) + sin(y)",
  "(x - y)^2/4 + (x + y - 1)^4/200",
  "sqrt(1 + x^2 + y^2) - exp(-(x - 2)^2 - y^2)",
];
