package golf

import (
	"slices"

	"downhill/core/optimizer"
	"downhill/core/scene"
)

// InLab returns a scene in which each club of the round races from its last start. There a run is
// not broken into strokes.
func (r *Round) InLab() scene.Scene {
	s := r.Scene.Clone()
	s.Level, s.Exercise, s.Selected, s.PausedAt, s.Controls = nil, nil, nil, nil, scene.Controls{}
	start, clubs := r.Start(Middle), []Club{r.Usual}
	for i, leg := range r.Legs {
		if leg.Tee != nil || i == 0 {
			start, clubs = leg.Path[0], nil
		}
		if !slices.Contains(clubs, leg.Club) && len(clubs) < scene.MaxMethods {
			clubs = append(clubs, leg.Club)
		}
	}
	s.Starts, s.Methods = []map[string]float64{{}}, make([]optimizer.Method, len(clubs))
	for i, value := range r.UserParams(start) {
		s.Starts[0][r.ground.Problem.Names[i]] = value
	}
	for i, club := range clubs {
		s.Methods[i] = r.Method(club)
	}
	if r.CountsRows() {
		s.Data.BatchSize = clubs[0].Batch
	}
	return s
}
