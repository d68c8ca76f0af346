//go:build js

// Command core is Downhill's core as WebAssembly. wasm/src/engine.ts drives it.
package main

import (
	"syscall/js"

	"downhill/core/kernel"
	"downhill/wasm/simd"
)

func main() {
	const operationsWorthCompiling = 250_000
	kernel.UseHost(&simd.Host{}, operationsWorthCompiling)

	s := newServer(js.Global().Get("host"))
	s.host.Call("ready", js.FuncOf(s.call), js.FuncOf(s.cancel), js.FuncOf(s.resume))
	select {}
}
