import { assertSameBasins } from "../agree.js";
import { byHand, inJax, inTensorFlow } from "../peers/basins.js";
import { hills, himmelblau, otherCosts, randomSurface, range, styblinskiTang } from "../surfaces.js";

export const title = "Basin map, 200 steps";

export async function warmUp(downhill) {
  for (const cost of otherCosts) {
    for (const optimizer of ["gd", "rmsprop"]) await downhill.basins({ cost, range, size: 128, optimizer, learningRate: 0.04, steps: 200 });
  }
}

/** The targets are set for the usual size. Other sizes show how the ratio moves. */
function basinMap(surface, settings) {
  const method = { size: 256, steps: 200, ...settings }, usual = method.size === 256;
  const options = { cost: surface.cost, range, ...method };
  const peer = (prepare, target, tuned) => ({ prepare: () => prepare(surface, method, tuned), target: usual ? target : undefined });
  return {
    name: `${surface.name}, ${method.optimizer}, ${method.size}²`,
    options,
    downhill: (downhill) => () => downhill.basins(options),
    peers: {
      "by hand": peer(byHand, 2),
      ...(method.size <= 256 && { "jax-js": peer(inJax, 5), "TensorFlow.js": peer(inTensorFlow, 5) }),
      ...(usual && surface.gradient && { "jax-js, tuned": peer(inJax, undefined, true), "TensorFlow.js, tuned": peer(inTensorFlow, undefined, true) }),
    },
    check: assertSameBasins,
  };
}

const momentum = { optimizer: "momentum", learningRate: 0.001 };

export const cases = [
  basinMap(himmelblau, momentum),
  basinMap(himmelblau, { optimizer: "gd", learningRate: 0.005 }),
  basinMap(himmelblau, { optimizer: "adam", learningRate: 0.1 }),
  {
    ...basinMap(himmelblau, { ...momentum, learningRate: 0.00001 }),
    name: "Himmelblau, momentum, 256², 99% never rest",
    session: 1,
    check(ours, theirs) {
      const early = ours.steps.filter((taken) => taken < 200).length;
      if (early > ours.steps.length / 100) throw new Error(`${early} balls stopped early.`);
      assertSameBasins(ours, theirs);
    },
  },
  basinMap(hills, { optimizer: "momentum", learningRate: 0.05 }),
  basinMap(randomSurface(1), { optimizer: "gd", learningRate: 0.2 }),
  basinMap(randomSurface(2), { optimizer: "adam", learningRate: 0.1 }),
  basinMap(styblinskiTang, { ...momentum, size: 64 }),
  { ...basinMap(styblinskiTang, { ...momentum, size: 1024 }), session: 1 },
];
