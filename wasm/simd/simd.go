//go:build js

// Package simd lets core/kernel compile and run its modules through the JavaScript engine.
// The other half is wasm/src/kernels.ts.
package simd

import (
	"runtime"

	"downhill/core/kernel"
)

//go:wasmimport kernels compile
func compile(module *byte, length uint32) int32

//go:wasmimport kernels run
func run(handle int32, frame *uint32) int32

//go:wasmimport kernels release
func release(handle int32)

// Host is a kernel.Host that remembers its latest modules, already optimised by the engine.
type Host struct{ recent map[string]*compiled }

type compiled struct {
	handle int32
	_      *byte // keeps it out of the allocator for tiny objects, whose clean-ups may never run
}

// Compile returns nil if the engine refuses, as one without SIMD does.
func (h *Host) Compile(module []byte) kernel.Compiled {
	const mostRemembered, longest = 64, 1 << 20
	if c := h.recent[string(module)]; c != nil {
		return c
	}
	if len(module) > longest { // compiling it would take longer than it saves
		return nil
	}
	c := &compiled{handle: compile(&module[0], uint32(len(module)))}
	if c.handle < 0 {
		return nil
	}
	runtime.AddCleanup(c, release, c.handle)
	if h.recent == nil || len(h.recent) == mostRemembered {
		h.recent = map[string]*compiled{}
	}
	h.recent[string(module)] = c
	return c
}

func (c *compiled) Run(frame *uint32) int { return int(run(c.handle, frame)) }
