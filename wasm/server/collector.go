//go:build js

package server

import (
	"runtime"
	"runtime/debug"
	"time"
)

// collector moves garbage collection into the gaps between calls. A call then neither stops for a
// collection nor writes to fresh pages, which cost it more than a short kernel does.
type collector struct {
	ballast   []byte // never touched, so it takes no real memory; it makes collections rare in a small heap
	timer     *time.Timer
	allocated uint64 // up to the last idle collection
}

// idleGap is longer than a caller takes to follow one call with the next.
const idleGap = 4 * time.Millisecond

func newCollector() *collector {
	c := &collector{ballast: make([]byte, 32<<20)}
	debug.SetGCPercent(40)
	c.timer = time.AfterFunc(idleGap, c.collect)
	c.timer.Stop()
	return c
}

func (c *collector) busy() { c.timer.Stop() }

func (c *collector) idle() { c.timer.Reset(idleGap) }

func (c *collector) collect() {
	const worthCollecting = 1 << 20
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.TotalAlloc-c.allocated >= worthCollecting {
		c.allocated = stats.TotalAlloc
		runtime.GC()
	}
}
