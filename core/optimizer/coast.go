package optimizer

import (
	"maps"

	"downhill/core/graph"
)

// Coasting builds where a parameter would go next if the gradient were zero, which is what momentum
// alone does, whatever the rule.
func (u *Update) Coasting(param int) *graph.Node {
	scope, g := maps.Clone(u.scopes[param]), u.Clock.Graph()
	scope["g"], scope["newton"] = g.Const(0), g.Const(0)
	u.Rule.Build(g, scope)
	return scope["theta"]
}
