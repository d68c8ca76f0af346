// Package surface is the catalogue of cost surfaces.
package surface

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/words"
)

// Surface is a cost with a view and a rate that show it well.
type Surface struct {
	Name         string
	Title, About words.Phrase
	Cost         string
	View         []terrain.Interval // for each parameter, in alphabetical order
	Rate         float64            // for gradient descent
	Start        []float64          // a telling place to drop a ball
	Minima       [][]float64        // those in view, for tests to find; of very many, the lowest
	Dial         *Dial
	Camera       picture.Camera // if the usual one would hide a valley
}

// Dial is a number in a cost that the user can turn. A rate suits every position.
type Dial struct {
	Name               string
	Title              words.Phrase
	Least, Usual, Most float64
}

// Position returns the chosen position, or the usual one if that is 0.
func (d *Dial) Position(chosen float64) float64 { return cmp.Or(chosen, d.Usual) }

// Formula returns the cost, with the dial at the chosen position.
func (s *Surface) Formula(dial float64) string {
	if s.Dial == nil {
		return s.Cost
	}
	return fmt.Sprintf("%v = %v; %v", s.Dial.Name, s.Dial.Position(dial), s.Cost)
}

// Find returns the surface with the given name, in any letter case. The empty name is the first's.
func Find(name string) (*Surface, error) {
	i := slices.IndexFunc(All, func(s *Surface) bool { return name == "" || strings.EqualFold(s.Name, name) })
	if i < 0 {
		names := make([]string, len(All))
		for i, s := range All {
			names[i] = s.Name
		}
		return nil, words.Say("There is no surface %v.", name).Then(words.Suggest(name, names))
	}
	return All[i], nil
}

func from(yaw, pitch float64) picture.Camera { return picture.Camera{Yaw: yaw, Pitch: pitch, Zoom: 1} }

func square(half float64) []terrain.Interval { return []terrain.Interval{{-half, half}, {-half, half}} }

// All lists the surfaces.
var All = []*Surface{
	{
		Name: "hills", Title: words.Say("Rolling hills"),
		About: words.Say("Four valleys. Where a ball starts decides which one it finds."),
		Cost:  "cos(x + sin(y)/2) + cos(y) - sin(x/2 - y)/3 + (x^2 + y^2)/20",
		View:  square(4.5), Rate: 0.25, Start: []float64{-0.2, -0.7},
		Minima: [][]float64{{-2.665244, -2.766968}, {-2.932859, 3.035868}, {2.685858, 2.676494}, {2.904035, -2.901545}},
	},
	{
		Name: "bowl", Title: words.Say("Bowl"),
		About: words.Say("One minimum, equally steep all round. Every path runs straight to it."),
		Cost:  "x^2 + y^2",
		View:  square(3), Rate: 0.1, Start: []float64{-2.2, 2},
		Minima: [][]float64{{0, 0}},
	},
	{
		Name: "ravine", Title: words.Say("Ravine"),
		About: words.Say("Steep across and gentle along. The steep way limits the rate, and the gentle way sets the pace."),
		Cost:  "(x^2/kappa + y^2)/2",
		View:  square(3), Rate: 1.7, Start: []float64{-2.6, 1.6}, Camera: from(-62, 40),
		Minima: [][]float64{{0, 0}},
		Dial:   &Dial{"kappa", words.Say("Condition number κ"), 1, 15, 1000},
	},
	{
		Name: "himmelblau", Title: words.Say("Himmelblau"),
		About: words.Say("Four minima, all equally low, around one low hill."),
		Cost:  "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
		View:  square(5), Rate: 0.005, Start: []float64{-0.5, -0.5}, Camera: from(-20, 54),
		Minima: [][]float64{{3, 2}, {-2.805118, 3.131313}, {-3.779310, -3.283186}, {3.584428, -1.848127}},
	},
	{
		Name: "rosenbrock", Title: words.Say("Rosenbrock"),
		About: words.Say("The curved valley is easy to find. Following it to the bottom takes thousands of steps."),
		Cost:  "(1 - x)^2 + 100(y - x^2)^2",
		View:  []terrain.Interval{{-2, 2}, {-1, 3}}, Rate: 0.001, Start: []float64{-1.2, 2.4}, Camera: from(-6, 56),
		Minima: [][]float64{{1, 1}},
	},
	{
		Name: "beale", Title: words.Say("Beale"),
		About: words.Say("Towering corners, a nearly level floor, and valleys that lead nowhere."),
		Cost:  "(1.5 - x + x*y)^2 + (2.25 - x + x*y^2)^2 + (2.625 - x + x*y^3)^2",
		View:  []terrain.Interval{{-1, 4}, {-2.5, 2.5}}, Rate: 0.005, Start: []float64{0.8, 1.6}, Camera: from(-66, 48),
		Minima: [][]float64{{3, 0.5}},
	},
	{
		Name: "camel", Title: words.Say("Six-hump camel"),
		About: words.Say("Six minima in three pairs. Only one pair is lowest."),
		Cost:  "(4 - 2.1x^2 + x^4/3)x^2 + x*y + (4y^2 - 4)y^2",
		View:  []terrain.Interval{{-2, 2}, {-1.2, 1.2}}, Rate: 0.03, Start: []float64{-1, -0.1}, Camera: from(-14, 52),
		Minima: [][]float64{
			{0.089842, -0.712656}, {-0.089842, 0.712656}, {-1.703607, 0.796084},
			{1.703607, -0.796084}, {1.607105, 0.568651}, {-1.607105, -0.568651}},
	},
	{
		Name: "saddle", Title: words.Say("Saddle"),
		About: words.Say("In the middle the gradient is zero, yet it is no minimum. Start on y = 0 to get stuck there."),
		Cost:  "x^2 - y^2 + y^4/4",
		View:  square(2.2), Rate: 0.08, Start: []float64{1.9, 0},
		Minima: [][]float64{{0, 1.414214}, {0, -1.414214}},
	},
	{
		Name: "plateau", Title: words.Say("Plateau"),
		About: words.Say("Far from the well there is almost no slope to follow. Adaptive optimizers cross it anyway."),
		Cost:  "1 - exp(-(x^2 + y^2))",
		View:  square(3), Rate: 0.4, Start: []float64{-1.8, -1.5}, Camera: from(-24, 60),
		Minima: [][]float64{{0, 0}},
	},
	{
		Name: "rastrigin", Title: words.Say("Rastrigin"),
		About: words.Say("A bowl covered in pits. Plain descent stops in the nearest."),
		Cost:  "20 + x^2 + y^2 - 10cos(2pi*x) - 10cos(2pi*y)",
		View:  square(2.5), Rate: 0.001, Start: []float64{1.4, -1.4}, Camera: from(-12, 62),
		Minima: [][]float64{{0, 0}, {0.994959, 0}, {0, -0.994959}},
	},
	{
		Name: "ackley", Title: words.Say("Ackley"),
		About: words.Say("A dimpled funnel. Its tip is sharp, so only a decaying rate can settle there."),
		Cost:  "r = sqrt((x^2 + y^2)/2); 20 + e - 20exp(-r/5) - exp((cos(2pi*x) + cos(2pi*y))/2)",
		View:  square(3.5), Rate: 0.01, Start: []float64{2.4, 1.6}, Camera: from(-18, 58),
		Minima: [][]float64{{0, 0}, {0.952167, 0}},
	},
	{
		Name: "portland", Title: words.Say("Portland houses"),
		About: words.Say("The cost of the line θ₀ + θ₁x through four house prices. Unscaled, θ₀ hardly moves; try Newton's method."),
		Cost: "J(theta0, theta1) = ((theta0 + 2104theta1 - 460)^2 + (theta0 + 1416theta1 - 232)^2" +
			" + (theta0 + 1534theta1 - 315)^2 + (theta0 + 852theta1 - 178)^2)/8",
		View: []terrain.Interval{{-800, 800}, {-0.3, 0.8}}, Rate: 1e-7, Start: []float64{300, 0.6},
		Minima: [][]float64{{-42.783341, 0.2296196}},
	},
	{
		Name: "parabola", Title: words.Say("Parabola"),
		About: words.Say("One parameter. The steps shrink by themselves as the tangent levels out."),
		Cost:  "J(theta) = theta^2",
		View:  []terrain.Interval{{-3, 3}}, Rate: 0.15, Start: []float64{-2.6},
		Minima: [][]float64{{0}},
	},
	{
		Name: "double-well", Title: words.Say("Two valleys"),
		About: words.Say("One parameter, with a local minimum and a global one."),
		Cost:  "J(theta) = theta^4/4 - theta^2 + theta/3",
		View:  []terrain.Interval{{-2.5, 2.5}}, Rate: 0.08, Start: []float64{2.3},
		Minima: [][]float64{{-1.491154}, {1.322070}},
	},
	{
		Name: "portland-slope", Title: words.Say("Portland houses, slope only"),
		About: words.Say("The same four houses, with θ₀ held at 0."),
		Cost:  "J(theta1) = ((2104theta1 - 460)^2 + (1416theta1 - 232)^2 + (1534theta1 - 315)^2 + (852theta1 - 178)^2)/8",
		View:  []terrain.Interval{{-0.1, 0.5}}, Rate: 1e-7, Start: []float64{0.46},
		Minima: [][]float64{{0.2030524}},
	},
}
