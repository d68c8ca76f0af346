import { centre, labeller } from "./label.js";
import { jaxjs, tensorflow } from "./libraries.js";
import { factorsOf, interpreter, javascriptOf, stepOf } from "./step.js";

/** A row of balls at a time, so that their steps overlap in the processor. Each case gets its own function. */
export async function byHand(surface, method) {
  const { size, steps } = method, step = await stepOf(surface, method), { state } = step;
  const { code, results } = await javascriptOf(step.text);
  const rollRow = new Function(`
    ${state.map((name) => `const ${name}s = new Float64Array(${size});`).join("\n")}
    const oldXs = new Float64Array(${size}), oldYs = new Float64Array(${size});
    return (startXs, startY, offset, label) => {
      ${state.map((name) => `${name}s.fill(0);`).join("\n")}
      xs.set(startXs);
      ys.fill(startY);
      ${step.before}
      for (let t = 1; t <= ${steps}; t++) {
        ${step.tick}
        if (t === ${steps}) oldXs.set(xs), oldYs.set(ys);
        for (let i = 0; i < ${size}; i++) {
          ${state.map((name) => `const ${name} = ${name}s[i];`).join("\n")}
          ${code}
          ${state.map((name) => `${name}s[i] = ${results[name]};`).join("\n")}
        }
      }
      label(offset, xs, ys, oldXs, oldYs);
    };`)();
  const newMap = await labeller(surface);
  return () => {
    const { map, label } = newMap(size), centres = Float64Array.from({ length: size }, (_, i) => centre(i, size));
    for (let row = 0; row < size; row++) rollRow(centres, centres[row], row * size, label);
    return map;
  };
}

/**
 * Steps all balls at once as float32 arrays. The library differentiates the cost, as its guide
 * advises, unless it is tuned with the gradient worked out by hand.
 */
async function withArrays(surface, method, tuned, library) {
  const { size, steps } = method, step = await stepOf(surface, method);
  const carryOut = await interpreter(tuned ? step.text : step.update), costOf = await interpreter(`cost = ${surface.cost}`);
  const slopes = library.differentiate((x, y) => library.apply("sum", costOf({ x, y }, library.apply).cost));
  const newMap = await labeller(surface), factors = factorsOf(step, steps), names = [...step.state, ...step.factors];
  const advance = library.compile((values) => {
    const scope = Object.fromEntries(names.map((name, i) => [name, values[i]]));
    if (!tuned) [scope.gx, scope.gy] = slopes(scope.x, scope.y);
    const results = carryOut(scope, library.apply);
    return step.state.map((name) => results[name]);
  });
  return async () => {
    const starts = step.state.map(() => new Float32Array(size * size));
    for (let i = 0; i < size * size; i++) {
      starts[0][i] = centre(i % size, size);
      starts[1][i] = centre(Math.floor(i / size), size);
    }
    let state = starts.map(library.array);
    const positions = () => Promise.all(state.slice(0, 2).map(library.read));
    for (let t = 0; t < steps - 1; t++) state = advance(state, factors[t]);
    const before = await positions();
    state = advance(state, factors[steps - 1]);
    const { map, label } = newMap(size);
    label(0, ...(await positions()), ...before);
    for (const array of state) array.dispose();
    return map;
  };
}

export async function inJax(surface, method, tuned) {
  const { numpy: np, grad, jit } = await jaxjs();
  const names = { sub: "subtract", mul: "multiply", div: "trueDivide", neg: "negative" };
  return withArrays(surface, method, tuned, {
    array: (values) => np.array(values),
    read: (array) => array.ref.data(),
    apply: (operation, ...args) => np[names[operation] ?? operation](...args.map((arg) => arg.ref ?? arg)),
    differentiate: (cost) => (x, y) => grad((point) => cost(...point))([x.ref, y.ref]),
    compile(step) {
      const fused = jit(step);
      return (state, factors) => fused([...state, ...factors]);
    },
  });
}

export async function inTensorFlow(surface, method, tuned) {
  const tf = await tensorflow();
  return withArrays(surface, method, tuned, {
    array: (values) => tf.tensor1d(values),
    read: (array) => array.data(),
    apply: (operation, ...args) => tf[operation](...args),
    differentiate: (cost) => (x, y) => tf.grads(cost)([x, y]),
    compile: (step) => (state, factors) => {
      const next = tf.tidy(() => step([...state, ...factors]));
      tf.dispose(state);
      return next;
    },
  });
}
