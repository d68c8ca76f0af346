// Times a group's cases in Downhill and in its peers. A group exports `title`, `warmUp(downhill)`
// and `cases`, and is imported both here and in the page. A case has:
//
//   name
//   downhill(api)         prepares, and returns the function to time
//   peers                 by name, { target, prepare() }, where prepare does the same
//   check(ours, theirs)   throws unless the answers of those functions agree
//   session               keeps it apart from another case that compiles to the same kernel

/** A slow peer sits out further rounds once it has had this many milliseconds. */
const peerAllowance = 1500;

const inPage = (page, action, ...args) =>
  page.evaluate(async (call) => (await import("./in-page.js"))[call.action](...call.args), { action, args });

/** Starts Downhill, and returns a function that counts the kernels that it has compiled. */
async function startCounting(page) {
  const [worker] = await Promise.all([page.waitForEvent("worker"), inPage(page, "start")]);
  await worker.evaluate(() => {
    self.compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => (self.compiled++, new Module(...args)) });
  });
  return () => worker.evaluate(() => self.compiled);
}

/** Runs each record's case in an engine that has run other formulas, but never this one. */
async function timeDownhill(page, group, records) {
  const compiled = await startCounting(page);
  await inPage(page, "warmUp", group);
  for (const record of records) {
    const before = await compiled();
    record.ours.push(await inPage(page, "timeDownhill", group, record.name));
    if (record.compiles !== false && (await compiled()) === before) {
      throw new Error(`"${record.name}" compiled no kernel. If another case shares it, give this one another session.`);
    }
    record.repeated.push(await inPage(page, "timeDownhill", group, record.name));
    record.answer ??= await inPage(page, "lastAnswer");
  }
}

/** Times a peer on a page that stays open, so that it stays warm. Checks the answer the first time. */
export async function timePeer(page, group, record, peer) {
  const times = (record.theirs[peer] ??= []);
  if (times.reduce((sum, time) => sum + time, 0) > peerAllowance) return;
  times.push(await inPage(page, "timePeer", group, record.name, peer));
  if (times.length > 1) return;
  try {
    record.check(record.answer, await inPage(page, "lastAnswer"));
  } catch (cause) {
    throw new Error(`Downhill and ${peer} disagree on "${record.name}".`, { cause });
  }
}

export const recordOf = (benchmark) => ({ ...benchmark, ours: [], repeated: [], first: [], theirs: {} });

const best = (times) => (times.length > 0 ? Math.min(...times) : undefined);

export const rowsOf = ({ name, ours, repeated, first, theirs, peers }) =>
  Object.entries(theirs).map(([peer, times]) => (
    { name, ours: best(ours), repeated: best(repeated), first: best(first), peer, theirs: best(times), target: peers[peer].target }
  ));

export async function sideBySide(bench, group) {
  const records = bench.chosen((await import(`./groups/${group}.js`)).cases).map(recordOf);
  await bench.withPage(async (peersPage) => {
    // Taking turns spreads the machine's slow spells over both sides.
    for (let round = 0; round < bench.rounds; round++) {
      for (const session of new Set(records.map((record) => record.session))) {
        const together = records.filter((record) => record.session === session);
        await bench.withPage((page) => timeDownhill(page, group, together));
        for (const record of together) {
          for (const peer of Object.keys(record.peers)) await timePeer(peersPage, group, record, peer);
        }
      }
    }
  });
  for (const record of records) {
    await bench.withPage(async (page) => {
      await inPage(page, "start");
      record.first.push(await inPage(page, "timeDownhill", group, record.name));
    });
  }
  return records.flatMap(rowsOf);
}
