package levels

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"downhill/core/scene"
	"downhill/core/terrain"
)

// dice draws only whole numbers, so a landscape is the same on every machine.
type dice struct{ *rand.Rand }

func (d dice) between(least, most int) int    { return least + d.IntN(most-least+1) }
func (d dice) tenths(least, most int) float64 { return float64(d.between(least, most)) / 10 }

// bags differ, or one club would win every day.
var bags = []scene.Level{
	{Optimizers: []string{"gd"}, Schedules: []string{"constant", "cosine"}},
	{Optimizers: []string{"gd", "momentum"}, Schedules: []string{"constant"}},
	{Optimizers: []string{"momentum", "nesterov"}, Schedules: []string{"constant", "exponential"}},
	{Optimizers: []string{"gd", "momentum", "adam"}, Schedules: []string{"constant"}},
	{Optimizers: []string{"gd", "adam"}, Schedules: []string{"constant", "cosine"}},
	{Optimizers: []string{"gd", "rmsprop"}, Schedules: []string{"constant"}},
}

// draw makes a level whose tee lies along one side. The formula's a runs away from that side, and b across.
func draw(d dice, difficulty int) scene.Scene {
	side := d.between(10, 50)
	along, across, tee := "x", "y", [2]terrain.Interval{{0.08, 0.2}, {float64(side) / 100, float64(side+40) / 100}}
	if d.IntN(2) == 0 {
		along, tee[0] = "-x", terrain.Interval{0.8, 0.92}
	}
	if d.IntN(2) == 0 {
		along, across, tee[0], tee[1] = strings.Replace(along, "x", "y", 1), "x", tee[1], tee[0]
	}
	land := []func(dice, int) string{valley, lakes}[d.IntN(2)](d, difficulty)
	steepness := []float64{0.05, 0.2, 1, 4, 20}[d.IntN(5)]
	level := bags[d.IntN(len(bags))]
	level.Tee, level.Stroke, level.Cup = &tee, d.between(9, 18), float64(24-difficulty)/1000
	level.Budget, level.Restart, level.Rates = 7*level.Stroke, level.Stroke/4, &terrain.Interval{0.02 / steepness, 4 / steepness}
	return scene.Scene{
		Cost: fmt.Sprintf("a = %v - %v\nb = %v + (%v) + %v*sin(%v*a + %v)\n%v*(%v + %v)", along, d.tenths(12, 34),
			across, d.tenths(-20, 20), d.tenths(3, 9+difficulty), d.tenths(4, 8), d.tenths(0, 62), steepness, d.tenths(20, 60), land),
		Range: map[string]terrain.Interval{"x": {-5, 5}, "y": {-5, 5}}, Level: &level}
}

// bump is a hill, or with a negative height a hollow.
func bump(height, a, b, size float64) string {
	return fmt.Sprintf(" + (%v)*exp(-((a + %v)^2 + (b + (%v))^2)/%v)", height, a, b, size)
}

// valley winds, and has potholes and knolls on its floor.
func valley(d dice, difficulty int) string {
	land := fmt.Sprintf("a^2/%v + %v*sqrt(1 + b^2)", d.between(18, 24+3*difficulty), d.tenths(4+difficulty, 8+2*difficulty)) + bump(-d.tenths(6, 10), 0, 0, 2)
	for i := range 1 + difficulty/2 {
		land += bump(float64(1-2*(i%2))*d.tenths(4, 7+difficulty), d.tenths(20, 55), d.tenths(-22, 22), d.tenths(5, 14))
	}
	return land
}

// lakes lie in a broad basin, between hills.
func lakes(d dice, difficulty int) string {
	land := fmt.Sprintf("(a^2 + b^2)/%v", d.between(24, 36)) + bump(-d.tenths(16, 22), 0, 0, d.tenths(20, 36))
	for i := range 2 + difficulty/2 {
		land += bump(float64(2*(i%2)-1)*d.tenths(9, 16), d.tenths(15, 50), d.tenths(-40, 40), d.tenths(12, 26))
	}
	return land
}
