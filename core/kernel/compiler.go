package kernel

import (
	"slices"

	"downhill/core/graph"
)

// compiler gives nodes slots, and reuses a slot once its value has been read for the last time.
type compiler struct {
	slot  graph.Table[int32] // one more than the slot, or 0
	reads graph.Table[int32]
	free  []int32
	slots int32
}

func newCompiler(g *graph.Graph, fixed []*graph.Node) *compiler {
	c := &compiler{slot: graph.NewTable[int32](g), reads: graph.NewTable[int32](g)}
	for _, n := range fixed {
		c.place(n)
	}
	return c
}

func (c *compiler) has(n *graph.Node) bool     { return c.slot.Get(n) != 0 }
func (c *compiler) slotOf(n *graph.Node) int32 { return c.slot.Get(n) - 1 }

func (c *compiler) slotsOf(nodes []*graph.Node) []int32 {
	slots := make([]int32, len(nodes))
	for i, n := range nodes {
		slots[i] = c.slotOf(n)
	}
	return slots
}

func (c *compiler) newSlot() int32 {
	if last := len(c.free) - 1; last >= 0 {
		slot := c.free[last]
		c.free = c.free[:last]
		return slot
	}
	c.slots++
	return c.slots - 1
}

func (c *compiler) place(n *graph.Node) int32 {
	c.slot.Set(n, c.newSlot()+1)
	return c.slotOf(n)
}

func (c *compiler) release(n *graph.Node) {
	c.free = append(c.free, c.slotOf(n))
	c.slot.Set(n, 0)
}

// loads reads each of the inputs from the column of its index.
func (c *compiler) loads(op graph.Op, inputs []*graph.Node) []instruction {
	code := make([]instruction, len(inputs))
	for i, n := range inputs {
		code[i] = instruction{op: op, to: c.place(n), arg: int32(i)}
	}
	return code
}

// stores writes the outputs to the columns from first on.
func (c *compiler) stores(outputs []*graph.Node, first int) []instruction {
	code := make([]instruction, len(outputs))
	for i, slot := range c.slotsOf(outputs) {
		code[i] = instruction{op: store, from: [3]int32{slot}, arg: int32(first + i)}
	}
	return code
}

// block computes whatever the outputs still lack. With reuse, only the outputs keep their slots.
// An input that has no slot yet must be one of the data columns.
func (c *compiler) block(outputs []*graph.Node, reuse bool, columns ...*graph.Node) []instruction {
	order := slices.DeleteFunc(graph.OrderFrom(c.has, outputs...), c.has)
	for _, n := range order {
		for _, arg := range n.Operands() {
			if reuse && !c.has(arg) {
				c.reads.Set(arg, c.reads.Get(arg)+1)
			}
		}
	}
	for _, n := range outputs {
		c.reads.Set(n, 0)
	}
	operations := c.fuse(order)
	code := make([]instruction, len(operations))
	for i, o := range operations {
		n := o.node
		code[i] = instruction{op: o.op, arg: int32(n.Value)}
		if n.Op == graph.Input {
			code[i] = instruction{op: loadRow, arg: int32(slices.Index(columns, n))}
		}
		for j, arg := range o.args {
			code[i].from[j] = c.slotOf(arg)
			if reads := c.reads.Get(arg); reads > 0 {
				if c.reads.Set(arg, reads-1); reads == 1 {
					c.release(arg)
				}
			}
		}
		code[i].to = c.place(n)
	}
	return code
}

// operation computes a node.
type operation struct {
	node *graph.Node
	op   graph.Op
	args []*graph.Node
}

// fuse folds a sum or a product that is read only once into the operation that reads it.
func (c *compiler) fuse(order []*graph.Node) []operation {
	const folded = -1
	operations := make([]operation, 0, len(order))
	for _, n := range slices.Backward(order) {
		if c.reads.Get(n) == folded {
			c.reads.Set(n, 0)
			continue
		}
		o := operation{n, n.Op, n.Operands()}
		for i, inner := range o.args {
			if op := fused(n.Op, inner.Op, i); op != n.Op && c.reads.Get(inner) == 1 {
				c.reads.Set(inner, folded)
				o.op, o.args = op, []*graph.Node{inner.Args[0], inner.Args[1], n.Args[1-i]}
				break
			}
		}
		operations = append(operations, o)
	}
	slices.Reverse(operations)
	return operations
}

// fused returns the operation that does outer with inner as its argument number arg, or else outer.
func fused(outer, inner graph.Op, arg int) graph.Op {
	switch {
	case outer == graph.Add && inner == graph.Mul:
		return mulAdd
	case outer == graph.Sub && inner == graph.Mul && arg == 1:
		return mulSub
	case outer == graph.Mul && inner == graph.Mul:
		return mulMul
	case outer == graph.Add && inner == graph.Add:
		return addAdd
	}
	return outer
}

// passes computes every mean that the outputs need, as many as possible in each pass over the rows.
func (c *compiler) passes(outputs, columns []*graph.Node) []pass {
	var passes []pass
	for {
		means := c.readyMeans(outputs)
		if len(means) == 0 {
			return passes
		}
		terms := make([]*graph.Node, len(means))
		for i, m := range means {
			terms[i] = m.Args[0]
		}
		outside := outsideRows(terms)
		p := pass{before: c.block(outside, false), spread: c.slotsOf(outside)}
		for _, m := range means {
			c.place(m)
		}
		p.code = c.block(terms, true, columns...)
		for i, m := range means {
			p.average = append(p.average, mean{c.slotOf(m), c.slotOf(terms[i])})
			c.release(terms[i])
		}
		passes = append(passes, p)
	}
}

// outsideRows lists what the terms read that is the same for every row.
func outsideRows(terms []*graph.Node) []*graph.Node {
	return slices.DeleteFunc(
		graph.OrderFrom(func(n *graph.Node) bool { return !n.PerRow }, terms...),
		func(n *graph.Node) bool { return n.PerRow })
}

// readyMeans lists the means still to be computed that wait for no other.
func (c *compiler) readyMeans(outputs []*graph.Node) []*graph.Node {
	var ready []*graph.Node
	waits := graph.NewTable[bool](outputs[0].Graph())
	for _, n := range slices.DeleteFunc(graph.OrderFrom(c.has, outputs...), c.has) {
		blocked := slices.ContainsFunc(n.Operands(), waits.Get)
		if n.Op == graph.Mean && !blocked {
			ready = append(ready, n)
		}
		waits.Set(n, blocked || n.Op == graph.Mean)
	}
	return ready
}

// loop compiles one step of a loop into p. Every next value is computed before any state changes.
func (c *compiler) loop(p *program, state, next, columns []*graph.Node) {
	p.enter = c.loads(load, state)
	ticks := c.loads(loadTick, p.ticks)
	firstTemporary := c.slots
	if len(columns) > 0 {
		p.passes = c.passes(next, columns)
	}
	p.step = c.block(next, true)
	if len(p.passes) > 0 {
		p.passes[0].before = append(ticks, p.passes[0].before...)
	} else {
		p.step = append(ticks, p.step...)
	}

	var moves []instruction
	for i, n := range next {
		from, to := c.slotOf(n), c.slotOf(state[i])
		unshared := from >= firstTemporary && countOf(next, n) == 1 && !slices.Contains(next, state[i])
		if from == to || unshared && writeDirectly(p.step, from, to) {
			continue
		}
		if n.Op == graph.Input { // it may be state that an earlier move overwrites
			copied := c.newSlot()
			p.step = append(p.step, instruction{op: move, to: copied, from: [3]int32{from}})
			from = copied
		}
		moves = append(moves, instruction{op: move, to: to, from: [3]int32{from}})
	}
	p.step = append(p.step, moves...)
	for _, n := range next {
		if c.slotOf(n) >= firstTemporary {
			c.release(n) // it was computed from the old state
		}
	}
}

func countOf(nodes []*graph.Node, n *graph.Node) int {
	count := 0
	for _, other := range nodes {
		if other == n {
			count++
		}
	}
	return count
}

// writeDirectly saves a move: it makes the code leave in slot to what it left in slot from,
// provided that nothing reads the old value of to after that.
func writeDirectly(code []instruction, from, to int32) bool {
	for i, in := range slices.Backward(code) {
		if in.to == from {
			code[i].to = to
			for j := i + 1; j < len(code); j++ {
				for k, slot := range code[j].operands() {
					if slot == from {
						code[j].from[k] = to
					}
				}
			}
			return true
		}
		if slices.Contains(in.operands(), to) {
			break
		}
	}
	return false
}
