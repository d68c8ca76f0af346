package graph

// Expand returns the outputs with every Call replaced by its definition.
func Expand(outputs ...*Node) []*Node {
	return Rewrite(outputs, func(n *Node) *Node {
		if n.Op == Call {
			return n.Function.Expand(n.Args[0], n.Args[1])
		}
		return n
	})
}

// Substitute returns the output with each of the inputs replaced by its value.
func Substitute(output *Node, inputs, values []*Node) *Node {
	replacements := make(map[*Node]*Node, len(inputs))
	for i, input := range inputs {
		replacements[input] = values[i]
	}
	return Rewrite([]*Node{output}, func(n *Node) *Node {
		if value, ok := replacements[n]; ok {
			return value
		}
		return n
	})[0]
}

// Rewrite rebuilds the outputs from the bottom up, passing each rebuilt node through change.
func Rewrite(outputs []*Node, change func(*Node) *Node) []*Node {
	if len(outputs) == 0 {
		return nil
	}
	g := outputs[0].graph
	rebuilt := NewTable[*Node](g)
	for _, old := range Order(outputs...) {
		n, copied := old, *old
		for i, arg := range old.Operands() {
			copied.Args[i] = rebuilt.Get(arg)
		}
		if copied.Args != old.Args {
			n = g.intern(copied)
		}
		rebuilt.Set(old, change(n))
	}
	results := make([]*Node, len(outputs))
	for i, output := range outputs {
		results[i] = rebuilt.Get(output)
	}
	return results
}
