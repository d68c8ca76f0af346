package lab

import (
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/scene"
	"downhill/core/terrain"
)

// Ground is a scene's cost as a lab would show it, without any balls.
type Ground struct {
	Problem *descent.Problem // the one that Field is drawn from: see fit.Surface
	Fit     *fit.Fit         // nil for a formula
	Plane   terrain.Plane
	Field   *terrain.Field
	Depth   float64   // the v side's length, where the u side's is 1
	Rate    float64   // that suits gradient descent
	Start   []float64 // the scene's first, or else a telling one
}

// Survey works out a scene's ground.
func Survey(s scene.Scene) (Ground, error) {
	if err := s.Check(); err != nil {
		return Ground{}, err
	}
	sub, err := newSubject(s, nil)
	if err != nil {
		return Ground{}, err
	}
	g := Ground{Problem: sub.drawn, Fit: sub.fit, Plane: sub.plane, Field: sub.field, Rate: sub.rate, Start: sub.example}
	if g.Depth, _ = sub.depth(); len(s.Starts) > 0 {
		g.Start, err = sub.point(s.Starts[0])
	}
	return g, err
}
