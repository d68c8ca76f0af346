// Runs a Go test binary in Node, with the imports that kernels need. Go's own runner has none of
// them, and hides deep recursion behind a larger stack. From the top of the project:
//
//   GOOS=js GOARCH=wasm go test -exec "node $PWD/tests/go-wasm-exec.mjs" ./wasm/simd
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

function goCommand(...args) {
  const env = { ...process.env, GOOS: "", GOARCH: "" };
  return execFileSync("go", args, { cwd: new URL("..", import.meta.url), env, encoding: "utf8" }).trim();
}

const bundle = goCommand("run", "github.com/evanw/esbuild/cmd/esbuild", "wasm/src/kernels.ts", "--bundle", "--format=esm");
const { kernelImports } = await import(`data:text/javascript,${encodeURIComponent(bundle)}`);

Object.assign(globalThis, { fs, path });
await import(pathToFileURL(path.join(goCommand("env", "GOROOT"), "lib/wasm/wasm_exec.js")).href);

const go = new globalThis.Go();
go.argv = process.argv.slice(2);
go.exit = process.exit;
process.exitCode = 1; // unless the program says otherwise
const { instance } = await WebAssembly.instantiate(fs.readFileSync(go.argv[0]), {
  ...go.importObject,
  kernels: kernelImports(() => instance.exports.mem),
});
await go.run(instance);
