//go:build js

// Command core is Downhill's core as WebAssembly. wasm/src/engine.ts drives it.
package main

import (
	"runtime/debug"
	"syscall/js"

	"downhill/core/kernel"
	"downhill/wasm/simd"
)

// ballast is never touched, so it takes no real memory. It makes collections rare in a small heap.
var ballast []byte

func main() {
	const operationsWorthCompiling = 100_000
	kernel.UseHost(&simd.Host{}, operationsWorthCompiling)
	ballast = make([]byte, 32<<20)
	debug.SetGCPercent(40)

	s := newServer(js.Global().Get("host"))
	s.host.Call("ready", js.FuncOf(s.call), js.FuncOf(s.cancel), js.FuncOf(s.resume))
	select {}
}
