package lab

import (
	"cmp"
	"fmt"
	"slices"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/scene"
	"downhill/core/surface"
	"downhill/core/terrain"
	"downhill/core/words"
)

const (
	gridSize  = 161
	maxParams = 50 // in a lab, which keeps every step of every ball
)

// subject is a cost, and the part of it that is in view.
type subject struct {
	key     string
	serial  int64
	surface *surface.Surface
	typed   bool
	text    string
	problem *descent.Problem

	plane   terrain.Plane
	axes    [2]int    // the parameters along u and v
	scale   []float64 // each parameter's range
	field   *terrain.Field
	rate    float64   // of gradient descent
	example []float64 // a start
	pits    []descent.Pit

	engines map[string]*engine
}

// newSubject returns old if the scene has the same cost and view.
func newSubject(s scene.Scene, old *subject) (*subject, error) {
	preset, err := surface.Find(s.Surface)
	if err != nil {
		return nil, words.In("surface", err)
	}
	if d := preset.Dial; d != nil && s.Dial != 0 && !(d.Least <= s.Dial && s.Dial <= d.Most) {
		return nil, words.In("dial", words.Say("It must be from %v to %v.", d.Least, d.Most))
	}
	sub := &subject{surface: preset, typed: s.Cost != "", text: cmp.Or(s.Cost, preset.Formula(s.Dial)), engines: map[string]*engine{}}
	if sub.key = fmt.Sprint(preset.Name, sub.text, s.Range); old != nil && old.key == sub.key {
		return old, nil
	}
	sub.serial = serials.Add(1)
	if sub.problem, err = descent.Parse(sub.text, nil); err != nil {
		return nil, words.In("cost", err)
	}
	switch count := len(sub.problem.Names); {
	case count == 0:
		return nil, words.In("cost", words.Say("This cost has no parameter to change. Use a name such as x in it."))
	case count > maxParams:
		return nil, words.In("cost", words.Say("The lab shows at most %v parameters. The JavaScript API takes any number.", maxParams))
	}
	sub.frame(s)
	return sub, sub.survey()
}

// frame chooses the plane in view.
func (sub *subject) frame(s scene.Scene) {
	names := sub.problem.Names
	ranges, centre := make([]terrain.Interval, len(names)), make([]float64, len(names))
	for i, name := range names {
		var given bool
		if ranges[i], given = s.Range[name]; !given && !sub.typed {
			ranges[i] = sub.surface.View[i]
		} else if !given {
			ranges[i] = terrain.Interval{-5, 5}
		}
		sub.scale, centre[i] = append(sub.scale, ranges[i].Size()), ranges[i].At(0.5)
	}
	sub.axes = [2]int{0, min(1, len(names)-1)}
	sub.plane = terrain.Slice(centre, sub.axes[0], sub.axes[1], [2]terrain.Interval{ranges[sub.axes[0]], ranges[sub.axes[1]]})
	if sub.rate, sub.example = sub.surface.Rate, sub.surface.Start; sub.typed {
		sub.rate, sub.example = sub.problem.RateFor(sub.plane), sub.plane.Point(0.23, 0.81)
	}
}

// survey computes the land, and finds its lowest minima so that each has a colour of its own.
func (sub *subject) survey() error {
	us := terrain.Corners(gridSize)
	vs := us
	if sub.plane.IsCurve() {
		vs = us[:1]
	}
	costs, err := sub.problem.CostGrid(sub.plane, us, vs, nil)
	if err != nil {
		return err
	}
	var defined bool
	if sub.field, defined = terrain.NewField(gridSize, slices.Repeat(costs, gridSize/len(vs))); !defined {
		at := sub.plane.Point(0.5, 0.5)
		return words.In("cost", words.Say("The cost has no value anywhere in view. At %v, %v.", sub.problem.Place(at), sub.problem.FaultAt(at).Reason))
	}

	const mostPits, mostMisses = 40, 6
	hollows, misses := sub.field.Hollows(), 0
	slices.SortStableFunc(hollows, func(a, b int) int { return cmp.Compare(sub.field.Heights[a], sub.field.Heights[b]) })
	for _, index := range hollows {
		count := len(sub.pits)
		sub.pitNear(sub.plane.Point(us[index%gridSize], us[index/gridSize]), 0.03)
		if misses += 1 - (len(sub.pits) - count); misses == mostMisses || len(sub.pits) == mostPits {
			break
		}
	}
	return nil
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
	pit, ok := sub.problem.Polish(at, sub.radius(share), sub.scale)
	if !ok {
		return -1
	}
	return sub.number(pit)
}

// number returns a minimum's number, and gives it the next if it is new.
func (sub *subject) number(pit descent.Pit) int {
	radius := sub.radius(basin.Near)
	i := slices.IndexFunc(sub.pits, func(old descent.Pit) bool { return sub.problem.Same(old, pit, radius) })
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

func (sub *subject) label(param int) string { return formula.Label(sub.problem.Names[param]) }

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

// point reads a start from the scene. A parameter that it lacks takes the value at the view's centre.
func (sub *subject) point(start map[string]float64) ([]float64, error) {
	point, names := sub.plane.Point(0.5, 0.5), sub.problem.Names
	for name, value := range start {
		i := slices.Index(names, formula.Canonical(name))
		if i < 0 {
			return nil, words.In("starts", words.Say("The cost has no parameter %v.", name).Then(words.Suggest(name, names)))
		}
		point[i] = value
	}
	return point, nil
}

func (sub *subject) named(point []float64) map[string]float64 {
	start := make(map[string]float64, len(point))
	for i, name := range sub.problem.Names {
		start[name] = point[i]
	}
	return start
}
