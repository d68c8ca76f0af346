package lab

import (
	"fmt"
	"slices"
	"sort"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/surface"
	"downhill/core/terrain"
	"downhill/core/words"
)

const (
	gridSize      = 161
	mostQuickRows = 2000
	maxParams     = 50 // in a lab, which keeps every step of every ball
)

// subject is a cost, and the part of it that is in view.
type subject struct {
	key      string
	serial   int64
	surface  *surface.Surface // nil for a typed formula or a fit
	text     string           // of a formula
	*dataset                  // its fit is nil for a formula

	problem *descent.Problem
	quick   *descent.Problem // the same, unless that has too many rows to be examined at will
	drawn   *descent.Problem // the same again, or a stand-in that is cheap on a whole grid
	rate    float64          // of gradient descent
	example []float64        // a start

	plane  terrain.Plane
	labels [2]words.Phrase // of its axes
	axes   []int           // the parameters along those, if they are parameters
	scale  []float64       // each parameter's range
	field  *terrain.Field
	isBowl bool // the cost is a quadratic
	pits   []descent.Pit

	engines map[optimizer.Kind]*engine
}

// newSubject returns old if the scene has the same cost and view.
func newSubject(s scene.Scene, old *subject) (*subject, error) {
	sub := &subject{dataset: &dataset{}, engines: map[optimizer.Kind]*engine{}}
	var err error
	if s.Data != nil {
		sub.dataset, err = newDataset(*s.Data, old)
	} else {
		err = sub.chooseText(s)
	}
	if err != nil {
		return nil, err
	}
	if sub.key = fmt.Sprint(sub.text, s.Cost == "", sub.dataset.serial, s.Range, s.Slice); old != nil && old.key == sub.key {
		return old, nil
	}
	sub.serial = serials.Add(1)
	if sub.fit != nil {
		sub.problem, sub.quick, sub.drawn = sub.fit.Problem, sub.fit.Problem, sub.standIn
		if sub.problem.Rows() > mostQuickRows {
			sub.quick = sub.standIn
		}
	} else if err := sub.parse(); err != nil {
		return nil, words.In("cost", err)
	}
	if err := sub.frame(s); err != nil {
		return nil, err
	}
	return sub, sub.survey()
}

func (sub *subject) chooseText(s scene.Scene) error {
	preset, err := surface.Find(s.Surface)
	if err != nil {
		return words.In("surface", err)
	}
	if d := preset.Dial; d != nil && s.Dial != 0 && !(d.Least <= s.Dial && s.Dial <= d.Most) {
		return words.In("dial", words.Say("It must be from %v to %v.", d.Least, d.Most))
	}
	if sub.text = s.Cost; s.Cost == "" {
		sub.surface, sub.text = preset, preset.Formula(s.Dial)
	}
	return nil
}

func (sub *subject) parse() (err error) {
	if sub.problem, err = descent.Parse(sub.text, nil); err != nil {
		return err
	}
	if sub.quick, sub.drawn = sub.problem, sub.problem; len(sub.problem.Names) == 0 {
		return words.Say("This cost has no parameter to change. Use a name such as x in it.")
	}
	return checkParams(len(sub.problem.Names))
}

func checkParams(count int) error {
	if count > maxParams {
		return words.Say("The lab shows at most %v parameters, and this has %v. The JavaScript API takes any number.", maxParams, count)
	}
	return nil
}

// survey computes the land, and finds its lowest minima so that each has a colour of its own.
func (sub *subject) survey() error {
	size := gridSize
	if sub.drawn.Rows()*len(sub.scale) > 100 { // each height takes a pass over the rows
		size = 97
	}
	var defined bool
	sub.isBowl = sub.isQuadratic()
	if sub.field, defined = terrain.NewField(size, sub.costGrid(sub.drawn, size), sub.isBowl); !defined {
		at := sub.plane.Point(0.5, 0.5)
		return words.In("cost", words.Say("The cost has no value anywhere in view. At %v, %v.", sub.problem.Place(at), sub.drawn.FaultAt(at).Reason))
	}

	if sub.fit != nil {
		sub.pitNear(sub.optimum, 0.03)
		return nil
	}
	const mostPits, mostMisses = 40, 6
	const mostEffort = 200_000_000 // nothing shows until this is done; balls find the rest
	us := terrain.Corners(gridSize)
	hollows, misses := sub.field.Hollows(), 0
	sort.SliceStable(hollows, func(i, j int) bool { return sub.field.Heights[hollows[i]] < sub.field.Heights[hollows[j]] })
	for _, index := range hollows {
		count := len(sub.pits)
		sub.pitNear(sub.plane.Point(us[index%gridSize], us[index/gridSize]), 0.03)
		if misses += 1 - (len(sub.pits) - count); misses == mostMisses || len(sub.pits) == mostPits || sub.quick.Effort() > mostEffort {
			break
		}
	}
	return nil
}

// isQuadratic reports whether the curvature is the same at two unrelated places.
func (sub *subject) isQuadratic() bool {
	here, there := sub.drawn.Hessian(sub.plane.Point(0.31, 0.57)), sub.drawn.Hessian(sub.plane.Point(0.83, 0.19))
	return slices.EqualFunc(here, there, slices.Equal) && here[0][0] != 0
}

func (sub *subject) costGrid(p *descent.Problem, size int) []float64 {
	us := terrain.Corners(size)
	vs := us
	if sub.plane.IsCurve() {
		vs = us[:1]
	}
	costs, _ := p.CostGrid(sub.plane, us, vs, nil) // only a pulse can make it fail
	return slices.Repeat(costs, size/len(vs))
}

func (sub *subject) radius(share float64) []float64 {
	radius := make([]float64, len(sub.scale))
	for i, size := range sub.scale {
		radius[i] = share * size
	}
	return radius
}

// pitNear returns the number of the minimum within a share of the view from a point, or -1.
func (sub *subject) pitNear(at []float64, share float64) int {
	pit, ok := sub.quick.Polish(at, sub.radius(share), sub.scale)
	if !ok {
		return -1
	}
	return sub.number(pit)
}

// number returns a minimum's number, and gives it the next if it is new.
func (sub *subject) number(pit descent.Pit) int {
	radius := sub.radius(basin.Near)
	i := slices.IndexFunc(sub.pits, func(old descent.Pit) bool { return sub.quick.Same(old, pit, radius) })
	if i < 0 {
		i, sub.pits = len(sub.pits), append(sub.pits, pit)
	}
	return i
}

// pitName is A to Z, then A2 to Z2, and so on.
func pitName(number int) string {
	if letter := string(rune('A' + number%26)); number < 26 {
		return letter
	}
	return fmt.Sprint(pitName(number%26), number/26+1)
}

// pitCost hides the rounding error of a cost that is really zero.
func (sub *subject) pitCost(number int) float64 {
	cost, scale := sub.pits[number].Cost, sub.field.Scale
	if max(cost, -cost) < 1e-13*(scale.Cost(0.5)-scale.Low) {
		return 0
	}
	return cost
}

// label names a coordinate. A scaled one has a prime.
func (sub *subject) label(param int) string {
	if sub.isScaled() {
		return formula.Label(sub.problem.Names[param]) + "′"
	}
	return formula.Label(sub.problem.Names[param])
}

// symbol is label for an equation.
func (sub *subject) symbol(param int) formula.Math {
	if sub.isScaled() {
		return formula.Math{Tag: "mi", Text: sub.label(param)}
	}
	return formula.Symbol(sub.problem.Names[param])
}

// depth is the length of the v side beside the u side's. The axes have one scale if they can.
func (sub *subject) depth() (depth float64, trueToScale bool) {
	if sub.plane.IsCurve() {
		return 0.14, true
	}
	if ratio := sub.plane.Ranges[1].Size() / sub.plane.Ranges[0].Size(); 0.4 <= ratio && ratio <= 2.5 {
		return ratio, true
	}
	return 1, false
}

// point reads a start from the scene, which is in the user's units. A parameter that it lacks takes
// the value at the view's centre.
func (sub *subject) point(start map[string]float64) ([]float64, error) {
	point, names := sub.toUser(sub.plane.Point(0.5, 0.5)), sub.problem.Names
	for name, value := range start {
		i := slices.Index(names, formula.Canonical(name))
		if i < 0 {
			return nil, words.In("starts", words.Say("The cost has no parameter %v.", name).Then(words.Suggest(name, names)))
		}
		point[i] = value
	}
	return sub.fromUser(point), nil
}

// named is the inverse of point.
func (sub *subject) named(point []float64) map[string]float64 {
	start := make(map[string]float64, len(point))
	for i, value := range sub.toUser(point) {
		start[sub.problem.Names[i]] = value
	}
	return start
}
