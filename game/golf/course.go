// Package golf holds the rules of the game, which is golf on a cost surface. It needs no display.
//
// A stroke is a short run of a real optimizer, from where the ball lies and with nothing remembered.
// Every gradient is paid for from a budget, and the score is what was spent when the ball dropped.
package golf

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/graph"
	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/core/terrain"
	"downhill/core/words"
)

// Point is the parameters. With one parameter, the second is 0.
type Point [2]float64

// Place is a point's shares of the view, across and along.
type Place struct{ U, V float64 }

// Course is a scene, ready to be played. It is not safe for concurrent use.
type Course struct {
	Scene       scene.Scene
	scene.Level // with nothing left out
	Usual       Club
	Field       *terrain.Field
	Depth       float64  // the v side's length, where the u side's is 1
	Holes       []Place  // the lowest minima, if several are equally low
	Fit         *fit.Fit // nil for a formula
	Par         Par      // zero until it is solved for or given

	ground   lab.Ground
	problem  *descent.Problem // in the plane of the view
	ranges   [2]terrain.Interval
	floor    float64 // a cost below which a ball is in the cup, if the minimum is a level floor
	ladders  map[string][]float64
	steppers map[[2]string]*stepper
}

// Open makes a course of any scene whose view holds its lowest minimum. Prepare also finds its par.
func Open(s scene.Scene) (*Course, error) {
	if s.Word2vec != nil {
		return nil, words.Say("Word vectors have no landscape to play on. Use a formula or a fit.")
	}
	ground, err := lab.Survey(s)
	if err != nil {
		return nil, err
	}
	c := &Course{Scene: s, Level: *cmp.Or(s.Level, &scene.Level{}), Field: ground.Field, Depth: ground.Depth, Fit: ground.Fit,
		ground: ground, problem: ground.Problem, ranges: ground.Plane.Ranges, ladders: map[string][]float64{}, steppers: map[[2]string]*stepper{}}
	if c.IsCurve() {
		c.Depth = 0.4
	}
	if err := c.chooseBatches(); err != nil {
		return nil, words.In("level", err)
	}
	if len(c.problem.Params) > 2 {
		c.problem = restricted(c.problem, ground.Plane)
	}
	if err := c.findHoles(); err != nil {
		return nil, err
	}
	if err := c.chooseRules(); err != nil {
		return nil, words.In("level", err)
	}
	return c, nil
}

// restricted is the cost on a plane, so that the land in view is the whole game.
func restricted(p *descent.Problem, plane terrain.Plane) *descent.Problem {
	g, names := p.Cost.Graph(), []string{"a", "b"}
	params, values := []*graph.Node{g.Input("a"), g.Input("b")}, make([]*graph.Node, len(p.Params))
	for i := range values {
		values[i] = params[0].Times(plane.U[i]).Add(params[1].Times(plane.V[i])).Plus(plane.Origin[i])
	}
	flat := descent.NewProblem(names, params, graph.Substitute(p.Cost, p.Params, values), p.Shared)
	if len(p.Data) > 0 {
		return flat.On(p.RowList())
	}
	return flat
}

// IsCurve reports whether there is only one parameter.
func (c *Course) IsCurve() bool { return c.ground.Plane.IsCurve() }

func (c *Course) params(p Point) []float64 { return p[:len(c.problem.Params)] }

func pointOf(params []float64) (p Point) {
	copy(p[:], params)
	return p
}

// Place says where a point lies in the view.
func (c *Course) Place(p Point) Place { return Place{c.ranges[0].Share(p[0]), c.ranges[1].Share(p[1])} }

func (c *Course) point(at Place) Point {
	return pointOf(c.params(Point{c.ranges[0].At(at.U), c.ranges[1].At(at.V)}))
}

// UserParams gives all the scene's parameters at a point, in the user's units.
func (c *Course) UserParams(p Point) []float64 {
	params := c.params(p)
	if plane := c.ground.Plane; len(plane.Origin) > 2 {
		at := c.Place(p)
		params = plane.Point(at.U, at.V)
	}
	if c.Fit != nil {
		return c.Fit.ToUser(params)
	}
	return params
}

// Apart is the distance between two places, where the longer side of the view is 1.
func (c *Course) Apart(a, b Place) float64 {
	across, along := (a.U-b.U)*min(1, 1/c.Depth), (a.V-b.V)*min(1, c.Depth)
	return math.Sqrt(float64(across*across) + float64(along*along))
}

// Costs returns the cost, over all the rows, at each point.
func (c *Course) Costs(points ...Point) []float64 {
	rows := make([][]float64, len(points))
	for i, p := range points {
		rows[i] = c.params(p)
	}
	return c.problem.Costs(rows...)
}

// pitNear finds the minimum within a share of the view from a point.
func (c *Course) pitNear(p Point, share float64) (descent.Pit, bool) {
	sizes := Point{c.ranges[0].Size(), c.ranges[1].Size()}
	return c.problem.Polish(c.params(p), c.params(Point{share * sizes[0], share * sizes[1]}), c.params(sizes))
}

// findHoles polishes the lowest hollows of the land, and keeps those that tie for the lowest cost.
func (c *Course) findHoles() error {
	const mostHollows = 24
	field, shares := c.Field, terrain.Corners(c.Field.Size)
	hollows := field.Hollows()
	slices.SortStableFunc(hollows, func(a, b int) int { return cmp.Compare(field.Heights[a], field.Heights[b]) })
	var pits []descent.Pit
	lowest, lowestSeen := math.Inf(1), math.Inf(1)
	for _, index := range hollows[:min(len(hollows), mostHollows)] {
		from := c.point(Place{shares[index%field.Size], shares[index/field.Size]})
		lowestSeen = min(lowestSeen, c.Costs(from)[0])
		if pit, ok := c.pitNear(from, 0.1); ok && c.Place(pointOf(pit.At)).isInView() {
			pits, lowest = append(pits, pit), min(lowest, pit.Cost)
		}
	}
	rise := math.Abs(field.Scale.Cost(0.5) - field.Scale.Low)
	if tie := float64(1e-7 * rise); len(pits) > 0 && lowest <= lowestSeen+tie {
		c.floor = math.Inf(-1)
		for _, pit := range pits {
			at := c.Place(pointOf(pit.At))
			if pit.Cost > lowest+tie || slices.ContainsFunc(c.Holes, func(hole Place) bool { return c.Apart(hole, at) < 0.01 }) {
				continue
			}
			if c.Holes = append(c.Holes, at); pit.Level {
				c.floor = lowest + float64(1e-4*(field.Scale.High-field.Scale.Low))
			}
		}
		return nil
	}
	return words.Say("This scene has no hole, because the lowest ground in view is not a minimum. Change the range so that the lowest point lies inside it.")
}

func (p Place) isInView() bool { return 0 <= p.U && p.U <= 1 && 0 <= p.V && p.V <= 1 }

// NearestHole returns the hole that is nearest to a place. On a level floor that is the place itself.
func (c *Course) NearestHole(at Place) Place {
	if !math.IsInf(c.floor, -1) && c.Costs(c.point(at))[0] <= c.floor {
		return at
	}
	nearest := c.Holes[0]
	for _, hole := range c.Holes[1:] {
		if c.Apart(hole, at) < c.Apart(nearest, at) {
			nearest = hole
		}
	}
	return nearest
}

func (c *Course) toHole(at Place) float64 { return c.Apart(at, c.NearestHole(at)) }
