// One step of descent as assignments, which every peer turns into its own code.
import { mathjs } from "./libraries.js";

// Each rule is written for x. Whatever depends on the step t alone goes in `factors`.
const rules = {
  gd: { memory: [], update: ({ learningRate }) => `x = x - ${learningRate}*gx` },
  momentum: { memory: ["v"], update: ({ learningRate, momentum = 0.9 }) => `vx = ${momentum}*vx + gx; x = x - ${learningRate}*vx` },
  adam: {
    memory: ["m", "v"],
    factors: { rate: ({ learningRate }) => `${learningRate}/(1 - decay1)`, unbias: () => "1/(1 - decay2)" },
    update: () => "mx = 0.9*mx + 0.1*gx; vx = 0.999*vx + 0.001*(gx*gx); x = x - rate*mx/(sqrt(vx*unbias) + 1e-8)",
  },
};

export async function gradientOf({ cost, gradient }) {
  const math = await mathjs();
  return gradient ?? `gx = ${math.derivative(cost, "x")}; gy = ${math.derivative(cost, "y")}`;
}

/**
 * Returns the names of the state, the step's `text`, its `update` alone, and the names of its
 * factors with the JavaScript that declares them (`before` the loop) and moves them on (at each `tick`).
 */
export async function stepOf(surface, method) {
  const { memory, update, factors = {} } = rules[method.optimizer];
  const lines = Object.entries(factors).map(([name, value]) => `const ${name} = ${value(method)};`);
  const both = `${update(method)}; ${update(method).replaceAll("x", "y")}`;
  return {
    state: ["x", "y", ...memory.flatMap((name) => [`${name}x`, `${name}y`])],
    text: `${await gradientOf(surface)}; ${both}`,
    update: both,
    factors: Object.keys(factors),
    before: "let decay1 = 1, decay2 = 1;",
    tick: lines.length > 0 ? `decay1 *= 0.9; decay2 *= 0.999; ${lines.join(" ")}` : "",
  };
}

/** Returns, for each step, the values of its factors. */
export const factorsOf = ({ before, tick, factors }, steps) =>
  new Function("steps", `${before} return Array.from({ length: steps }, () => { ${tick} return [${factors}]; });`)(steps);

const operators = { add: "add", subtract: "sub", multiply: "mul", divide: "div", unaryMinus: "neg" };
const onNumbers = { ...Object.fromEntries(["sin", "cos", "exp", "log", "sqrt"].map((name) => [name, Math[name]])),
  add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b, div: (a, b) => a / b, neg: (a) => -a };

/**
 * Returns a function that carries out assignments on a scope, through apply(operation, ...values).
 * As a careful programmer would, it computes each term once, folds constants, and multiplies
 * where the text has a power or divides by a number.
 */
export async function interpreter(text) {
  const math = await mathjs();
  const plan = [], slots = new Map(), names = new Map();
  const emit = (operation, ...args) => {
    if (args.every((arg) => typeof arg === "number")) return onNumbers[operation](...args);
    if (operation === "div" && typeof args[1] === "number") return emit("mul", args[0], 1 / args[1]);
    const key = `${operation} ${args}`;
    if (!slots.has(key)) slots.set(key, `t${plan.push({ operation, args }) - 1}`);
    return slots.get(key);
  };
  const visit = (node) => {
    if (node.isConstantNode) return node.value;
    if (node.isSymbolNode) return names.get(node.name) ?? node.name;
    if (node.isParenthesisNode) return visit(node.content);
    const [a, b] = node.args.map(visit);
    if (node.fn === "pow") return Array.from({ length: b - 1 }).reduce((power) => emit("mul", power, a), a);
    return b === undefined ? emit(operators[node.fn] ?? node.name, a) : emit(operators[node.fn], a, b);
  };
  // The slope of tanh comes as sech², which is cheaper from the tanh itself.
  const bySquaredTanh = (node) =>
    node.fn === "pow" && node.args[0].name === "sech" ? math.parse(`(1 - tanh(${node.args[0].args[0]})^2)`) : node;
  for (const line of text.split(";")) {
    const { name, value } = math.parse(line);
    names.set(name, visit(value.transform(bySquaredTanh)));
  }
  return (inputs, apply) => {
    const scope = { ...inputs };
    plan.forEach(({ operation, args }, i) => (scope[`t${i}`] = apply(operation, ...args.map((arg) => scope[arg] ?? arg))));
    return Object.fromEntries([...names].map(([name, slot]) => [name, scope[slot] ?? slot]));
  };
}

const signs = { add: "+", sub: "-", mul: "*", div: "/" };

/** Returns the assignments as JavaScript, and the variable in which each name ends up. */
export async function javascriptOf(text) {
  const lines = [];
  const results = (await interpreter(text))({}, (operation, a, b) => {
    const value = operation in signs ? `${a} ${signs[operation]} ${b}` : operation === "neg" ? `-${a}` : `Math.${operation}(${a})`;
    return `t${lines.push(`const t${lines.length} = ${value};`) - 1}`;
  });
  return { code: lines.join("\n"), results };
}
