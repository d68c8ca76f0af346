package backprop

import (
	"math"
	"slices"

	"downhill/core/words"
)

// Limits on what is drawn node by node. Sizes are in units of the font's size.
const (
	mostEdges  = 40
	mostLayers = 7

	widestSlot    = 13
	narrowestSlot = 4.1 // below it, every other node is raised
	crowdedSlot   = 2.4 // below it, the graph is summed up
	nodeHeight    = 3.1
	tagRoom       = 1.3 // under a node
	margin        = 0.2 // at each side, for a node's halo
)

// spot is the place of a node, or of an edge that passes through a layer.
type spot struct {
	node        *Node
	passing     *Edge
	below       []*spot // where its edges go next
	x, y, width float64 // x is the middle, and y the top
	*layer
}

type layer struct {
	spots       []*spot
	top, bottom float64
}

// layers sorts a graph's nodes by height, in an order that keeps edges from crossing where it can.
func (g *Graph) layers() []*layer {
	layers := []*layer{{spots: []*spot{{node: g.result()}}}}
	for height := 1; height <= g.top(); height++ {
		l := &layer{}
		for i, lower := range layers[height-1].spots {
			lower.x = float64(i)
			edges := []*Edge{lower.passing}
			if lower.node != nil {
				edges = lower.node.Edges
			}
			for _, e := range edges {
				s := &spot{passing: e}
				if e.From.height == height {
					if s = l.find(e.From, nil); s != nil {
						s.below = append(s.below, lower)
						continue
					}
					s = &spot{node: e.From}
				}
				s.below, l.spots = []*spot{lower}, append(l.spots, s)
			}
		}
		for i := range l.spots { // an insertion sort, which is stable and adds next to nothing to the download
			for s := l.spots; i > 0 && s[i].middleBelow() < s[i-1].middleBelow(); i-- {
				s[i], s[i-1] = s[i-1], s[i]
			}
		}
		for _, n := range g.Nodes {
			if n.height == height && l.find(n, nil) == nil { // nothing reads it
				l.spots = append(l.spots, &spot{node: n})
			}
		}
		layers = append(layers, l)
	}
	return layers
}

func (l *layer) find(n *Node, passing *Edge) *spot {
	for _, s := range l.spots {
		if s.node == n && s.passing == passing {
			return s
		}
	}
	return nil
}

func (s *spot) middleBelow() (middle float64) {
	for _, lower := range s.below {
		middle += lower.x
	}
	return middle / float64(len(s.below))
}

// share is how much of a slot the spot takes.
func (s *spot) share() float64 {
	if s.node == nil {
		return 0.5
	}
	return 1
}

// arrange places a graph in a width, from the top down. It returns nil if that would be a tangle.
func (g *Graph) arrange(width, top, gap float64) []*layer {
	edges := 0
	for _, n := range g.Nodes {
		edges += len(n.Edges)
	}
	if edges > mostEdges || g.top() >= mostLayers {
		return nil
	}
	layers, above := g.layers(), &layer{}
	width -= 2 * margin
	for height := len(layers) - 1; height >= 0; height-- {
		l, shares := layers[height], 0.0
		for _, s := range l.spots {
			shares += s.share()
		}
		slot := min(width/shares, widestSlot)
		nodeWidth, rise := min(slot-0.3, 6.4), 0.0
		if slot < crowdedSlot {
			return nil
		} else if slot < narrowestSlot {
			slot = (width - narrowestSlot) / (shares - 1)
			nodeWidth, rise = min(2*slot-0.6, narrowestSlot), nodeHeight+tagRoom
		}
		l.top, l.bottom = top, top+rise+nodeHeight
		x := 0.0
		for i, s := range l.spots {
			s.layer, s.x, s.y, s.width = l, x+slot*s.share()/2, top+rise*float64(i%2), nodeWidth
			x += slot * s.share()
		}
		// The layer slides, as far as there is room, to lie under what it reads.
		shift, pulls := 0.0, 0.0
		for _, upper := range above.spots {
			for _, s := range upper.below {
				shift, pulls = shift+upper.x-s.x, pulls+1
			}
		}
		room := width - x
		if shift /= pulls; math.IsNaN(shift) || rise > 0 {
			shift = room / 2
		}
		for _, s := range l.spots {
			s.x += margin + min(max(shift, 0), room)
		}
		top, above = l.bottom+gap, l
		if slices.ContainsFunc(l.spots, func(s *spot) bool { return len(s.below) > 1 }) {
			top += gap / 3 // edges cross here, and their labels need room
		}
	}
	return layers
}

// summary is a graph in which one node stands for all the parameters, one for the features, and one for the terms.
func (g *Graph) summary() (summary *Graph, members map[*Node][]*Node) {
	summary, members = &Graph{}, map[*Node][]*Node{}
	var features, terms, target []*Node
	for _, n := range g.Nodes {
		if n.Role == Model && n != g.prediction {
			terms = append(terms, n)
		}
	}
	add := func(nodes []*Node, title words.Phrase, from ...*Node) *Node {
		if len(nodes) == 0 {
			return nil
		}
		n := *nodes[len(nodes)-1]
		if n.Edges, n.height = nil, 0; len(nodes) > 1 {
			n.Name = title.String()
		}
		for _, source := range from {
			if source != nil {
				n.read("", source)
			}
		}
		summary.Nodes, members[&n] = append(summary.Nodes, &n), nodes
		return &n
	}
	if g.fit != nil {
		features, target = g.inputs[:len(g.inputs)-1], g.inputs[len(g.inputs)-1:]
	}
	from := []*Node{add(features, words.Say("inputs")), add(g.params, words.Say("parameters"))}
	if terms != nil {
		from = []*Node{add(terms, words.Say("terms"), from...)}
	}
	if g.fit != nil {
		from = []*Node{add([]*Node{g.prediction}, words.Phrase{}, from...), add(target, words.Phrase{})}
	}
	add([]*Node{g.result()}, words.Phrase{}, from...)
	summary.settle()
	return summary, members
}
