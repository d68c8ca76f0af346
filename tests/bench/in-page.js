// The half of side-by-side.js that runs in the browser.
import { load } from "../../public/dist/downhill.js";

let downhill, answer;
const warmPeers = new Map();

const caseOf = async (group, name) => (await import(`./groups/${group}.js`)).cases.find((benchmark) => benchmark.name === name);

/** Lets the compilers' threads finish what earlier work gave them. */
const settle = () => new Promise((resolve) => setTimeout(resolve, 20));

async function time(run) {
  await settle();
  const began = performance.now();
  answer = await run();
  return performance.now() - began;
}

export const lastAnswer = () => answer;

export async function start() {
  downhill = await load();
}

export async function warmUp(group) {
  await (await import(`./groups/${group}.js`)).warmUp(downhill);
}

export async function timeDownhill(group, name) {
  return time(await (await caseOf(group, name)).downhill(downhill));
}

export async function timePeer(group, name, peer) {
  const key = JSON.stringify([group, name, peer]);
  if (!warmPeers.has(key)) {
    const run = await (await caseOf(group, name)).peers[peer].prepare();
    for (let spent = 0, runs = 0; spent < 200 && runs < 6; runs++) spent += await time(run);
    warmPeers.set(key, run);
  }
  return time(warmPeers.get(key));
}
