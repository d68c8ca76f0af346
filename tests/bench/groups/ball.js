import { assertClose } from "../agree.js";
import { mathjs } from "../peers/libraries.js";
import { factorsOf, javascriptOf, stepOf } from "../peers/step.js";
import { hills, himmelblau, otherCosts, randomSurface, rosenbrock } from "../surfaces.js";

export const title = "One ball, with its path";

const start = { x: -1.2, y: 1 };

export async function warmUp(downhill) {
  for (const cost of otherCosts) {
    for (const optimizer of ["gd", "momentum", "rmsprop"]) await downhill.minimize({ cost, start, optimizer, learningRate: 1e-5, steps: 100_000 });
  }
}

async function byHand(surface, method) {
  const step = await stepOf(surface, method), { code, results } = await javascriptOf(step.text);
  return new Function(`
    const path = new Float64Array(${2 * method.steps + 2});
    let ${step.state.map((name) => `${name} = ${start[name] ?? 0}`)};
    path[0] = x, path[1] = y;
    ${step.before}
    for (let t = 1; t <= ${method.steps}; t++) {
      ${step.tick}
      ${code}
      ${step.state.map((name) => `${name} = ${results[name]};`).join("\n")}
      path[2*t] = x, path[2*t + 1] = y;
    }
    return { path };`);
}

/** math.js evaluates the compiled derivatives, and plain JavaScript does the rest. */
async function inMathjs(surface, method) {
  const math = await mathjs(), step = await stepOf(surface, method), factors = factorsOf(step, method.steps);
  const { code, results } = await javascriptOf(step.update);
  const update = new Function("state", "gx", "gy", `[${step.factors}]`,
    `const { ${step.state} } = state; ${code} ${step.state.map((name) => `state.${name} = ${results[name]};`).join("")}`);
  const [byX, byY] = ["x", "y"].map((name) => math.derivative(surface.cost, name).compile());
  return () => {
    const state = Object.fromEntries(step.state.map((name) => [name, start[name] ?? 0])), scope = new Map();
    const path = new Float64Array(2 * method.steps + 2);
    path.set([state.x, state.y]);
    for (let t = 1; t <= method.steps; t++) {
      scope.set("x", state.x).set("y", state.y);
      update(state, byX.evaluate(scope), byY.evaluate(scope), factors[t - 1]);
      path[2 * t] = state.x;
      path[2 * t + 1] = state.y;
    }
    return { path };
  };
}

/** The rates keep the ball moving to the end. The targets are set for the usual number of steps. */
function ball(surface, optimizer, learningRate, steps = 100_000) {
  const method = { optimizer, learningRate, steps };
  const peer = (prepare, target) => ({ prepare: () => prepare(surface, method), target: steps === 100_000 ? target : undefined });
  return {
    name: `${surface.name}, ${optimizer}, ${steps.toLocaleString("en")} steps`,
    downhill: (downhill) => () => downhill.minimize({ cost: surface.cost, start, ...method }),
    peers: { "by hand": peer(byHand, 1), "math.js": peer(inMathjs, 20) },
    check: (ours, theirs) => assertClose(ours.path, theirs.path, 1e-8),
  };
}

export const cases = [
  ball(rosenbrock, "gd", 1e-4),
  ball(rosenbrock, "momentum", 1e-5),
  ball(himmelblau, "adam", 1e-5),
  ball(hills, "momentum", 1e-5),
  ball(randomSurface(3), "gd", 1e-4),
  { ...ball(himmelblau, "gd", 1e-4, 1000), compiles: false },
  ball(himmelblau, "momentum", 1e-7, 500_000),
];
