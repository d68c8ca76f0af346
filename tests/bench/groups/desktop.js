import { execFileSync } from "node:child_process";
import { root } from "../bench.js";
import { recordOf, rowsOf, timePeer } from "../side-by-side.js";
import { cases } from "./basins.js";

export const title = "Desktop basin map, 200 steps, on two cores";

export async function measure(bench) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: root, env: { ...process.env, GOMAXPROCS: "2" }, maxBuffer: 1 << 26 });
  const program = `${root}tests/output/desktop-bench`;
  run("go", "build", "-o", program, "./tests/bench/desktop");

  const records = bench.chosen(cases).map((map) => recordOf({ ...map, peers: { "by hand": { target: map.peers["by hand"].target && 1 } } }));
  await bench.withPage(async (page) => {
    for (let round = 0; round < bench.rounds; round++) {
      for (const record of records) {
        const { times, result, arrays } = JSON.parse(run(program, JSON.stringify(record.options)));
        record.answer = { ...result, ...arrays };
        record.ours.push(times[0]);
        record.repeated.push(times[1]);
        await timePeer(page, "basins", record, "by hand");
      }
    }
  });
  return records.flatMap(rowsOf);
}
