// Package jit turns core/kernel's modules into machine code, as a browser does for wasm/simd.
package jit

import (
	"context"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"downhill/core/kernel"
)

// memoryModule exports an empty memory as mem. Its sections are the header, the memory and the export.
const memoryModule = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x00" + "\x07\x07\x01\x03mem\x02\x00"

const pageSize = 1 << 16

type guest struct {
	memory api.Memory
	run    api.Function
	stack  [1]uint64
}

// Compile returns nil if the module is refused.
func Compile(module []byte) kernel.Guest {
	background := context.Background()
	engine := wazero.NewRuntime(background)
	lender, err := engine.InstantiateWithConfig(background, []byte(memoryModule), wazero.NewModuleConfig().WithName("go"))
	var compiled api.Module
	if err == nil {
		compiled, err = engine.Instantiate(background, module)
	}
	if err != nil {
		_ = engine.Close(background)
		return nil
	}
	g := &guest{memory: lender.Memory(), run: compiled.ExportedFunction("run")}
	runtime.AddCleanup(g, func(engine wazero.Runtime) { _ = engine.Close(background) }, engine)
	return g
}

func (g *guest) Memory(size int) []byte {
	if lack := size - int(g.memory.Size()); lack > 0 {
		g.memory.Grow(uint32(lack/pageSize + 1))
	}
	bytes, _ := g.memory.Read(0, g.memory.Size())
	return bytes
}

func (g *guest) Run(frame uint32) {
	g.stack[0] = uint64(frame)
	if err := g.run.CallWithStack(context.Background(), g.stack[:]); err != nil {
		panic(err) // a kernel that traps is a bug
	}
	runtime.KeepAlive(g)
}

// Use has the kernel compile whatever is worth it.
func Use() {
	const operationsWorthCompiling = 20_000_000
	kernel.UseGuests(Compile, operationsWorthCompiling)
}
