// Usage: node tests/bench/run.js [GROUP…] [--case TEXT] [--rounds N] [--markdown]
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Bench, root } from "./bench.js";
import { isMissed, table } from "./report.js";
import { sideBySide } from "./side-by-side.js";

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { case: { type: "string", default: "" }, rounds: { type: "string", default: "5" }, markdown: { type: "boolean" } },
});
const groups = readdirSync(join(root, "tests/bench/groups")).map((file) => file.replace(/\.js$/, ""));
for (const name of wanted) {
  if (!groups.includes(name)) throw new Error(`There is no group ${name}. The groups are ${groups.join(", ")}.`);
}
const rounds = Number(options.rounds);
if (!(Number.isInteger(rounds) && rounds > 0)) throw new Error("--rounds must be a whole number above 0.");

execFileSync("go", ["run", "./tools/site"], { cwd: root, stdio: "inherit" });
const bench = await Bench.start({ rounds, filter: options.case });
try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Chromium ${bench.browser.version()}, best of ${rounds} rounds.\n`);
  const all = [];
  for (const name of wanted.length > 0 ? wanted : groups) {
    const group = await import(`./groups/${name}.js`);
    const rows = await (group.measure ?? sideBySide)(bench, name);
    if (rows.length > 0) console.log(table(group, rows, options.markdown));
    all.push(...rows);
  }
  const targets = all.filter((row) => row.target);
  console.log(`All answers agree. Targets met: ${targets.filter((row) => !isMissed(row)).length} of ${targets.length}.`);
} finally {
  await bench.stop();
}
