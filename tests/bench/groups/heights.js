import { assertClose } from "../agree.js";
import { mathjs } from "../peers/libraries.js";
import { hills, himmelblau, otherCosts, randomSurface, range, rosenbrock } from "../surfaces.js";

export const title = "From a formula to its heights";

export async function warmUp(downhill) {
  for (const cost of otherCosts) {
    for (const size of [64, 128, 256]) await downhill.heights({ cost, range, size });
  }
}

async function inMathjs(cost, size) {
  const math = await mathjs(), [low, high] = range.x;
  const corner = (i) => low + (i / (size - 1)) * (high - low);
  return () => {
    const compiled = math.compile(cost), scope = new Map(), values = new Float64Array(size * size);
    for (let row = 0; row < size; row++) {
      scope.set("y", corner(row));
      for (let i = 0; i < size; i++) values[row * size + i] = compiled.evaluate(scope.set("x", corner(i)));
    }
    return { values };
  };
}

function heights({ name, cost }, size = 128) {
  return {
    name: `${name}, ${size}²`,
    downhill: (downhill) => () => downhill.heights({ cost, range, size }),
    peers: { "math.js": { prepare: () => inMathjs(cost, size), target: size === 128 ? 5 : undefined } },
    check: (ours, theirs) => assertClose(ours.values, theirs.values, 1e-12),
  };
}

// Work as small as some of these may rightly go to the portable evaluator.
export const cases = [heights(himmelblau), heights(hills), heights(randomSurface(4)), heights(randomSurface(5)), heights(rosenbrock, 32), heights(randomSurface(6), 512)]
  .map((benchmark) => ({ ...benchmark, compiles: false }));
