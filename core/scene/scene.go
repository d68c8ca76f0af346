// Package scene is Downhill's one document: everything that decides what a lab shows.
package scene

import (
	"maps"
	"math"
	"slices"

	"downhill/core/exercise"
	"downhill/core/optimizer"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Limits of a scene.
const (
	MaxMethods = 8
	MaxStarts  = 60
	MaxSteps   = 20_000
	UsualSteps = 5000
)

// Scene is the state of a lab. Its zero value is the first surface, with no balls.
type Scene struct {
	Schema  string `json:"$schema,omitempty"` // for editors; Downhill ignores it
	Version int    `json:"version,omitempty"` // 0 stands for 1

	Surface  string                      `json:"surface,omitempty"`
	Dial     float64                     `json:"dial,omitempty"`     // the surface's, if it has one
	Cost     string                      `json:"cost,omitempty"`     // a formula in place of the surface's
	Data     *Data                       `json:"data,omitempty"`     // a fit in place of either
	Word2vec *word2vec.Spec              `json:"word2vec,omitempty"` // word vectors in place of any of them, and of balls
	Slice    *Slice                      `json:"slice,omitempty"`
	Range    map[string]terrain.Interval `json:"range,omitempty"`

	// There is a ball for each start and each method. A method with no rate gets one that suits.
	Methods []optimizer.Method   `json:"methods,omitempty"`
	Starts  []map[string]float64 `json:"starts,omitempty"`
	Steps   int                  `json:"steps,omitempty"` // the most that a ball takes
	Still   bool                 `json:"still,omitempty"` // balls stay where they are put

	Exercise *exercise.Exercise `json:"exercise,omitempty"`
	Level    *Level             `json:"level,omitempty"`

	Selected *Selection `json:"selected,omitempty"` // or else the last start and the first method
	PausedAt *int       `json:"pausedAt,omitempty"` // the step to open at, or else it plays

	Camera *picture.Camera `json:"camera,omitempty"`
	Show   map[string]bool `json:"show,omitempty"` // switches and panels, by their controls' ids

	Controls Controls `json:"controls,omitzero"`
}

// Slice says which plane is shown of more than two parameters: that of two of them, or else the one
// through Origin along U and V, as far as Reach on each side.
type Slice struct {
	Params []string  `json:"params,omitempty"`
	Origin []float64 `json:"origin,omitempty"`
	U      []float64 `json:"u,omitempty"`
	V      []float64 `json:"v,omitempty"`
	Reach  float64   `json:"reach,omitempty"`
}

// Clone returns a scene that shares nothing with s that is ever altered in place.
func (s Scene) Clone() Scene {
	s.Range, s.Show = cloneOrMake(s.Range), cloneOrMake(s.Show)
	if s.Data != nil {
		data := *s.Data
		s.Data = &data
	}
	s.Starts, s.Methods = slices.Clone(s.Starts), slices.Clone(s.Methods)
	if len(s.Methods) == 0 {
		s.Methods = []optimizer.Method{{}}
	}
	for i := range s.Methods {
		s.Methods[i].Settings = cloneOrMake(s.Methods[i].Settings)
	}
	return s
}

func cloneOrMake[V any](m map[string]V) map[string]V {
	clone := make(map[string]V, len(m))
	maps.Copy(clone, m)
	return clone
}

// Check refuses a scene that is past a limit, or whose numbers make no sense.
func (s Scene) Check() error {
	switch {
	case s.Version < 0:
		return words.In("version", words.Say("It cannot be negative."))
	case len(s.Methods) > MaxMethods:
		return words.Say("A race can have at most %v optimizers.", MaxMethods)
	case len(s.Starts) > MaxStarts:
		return words.Say("A scene can have at most %v starts.", MaxStarts)
	case s.Steps < 0 || s.Steps > MaxSteps:
		return words.Say("The number of steps must be from 1 to %v.", MaxSteps)
	}
	if err := s.checkWord2vec(); err != nil {
		return err
	}
	if err := s.Exercise.Check(); err != nil {
		return words.In("exercise", err)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Range)) {
		if r := s.Range[name]; !(r.Size() > 1e-12*math.Abs(r[0]) && r.Size() > 1e-100 && r.Size() < 1e100) {
			return words.Say("The range of %v must be two different numbers, the lower first.", name)
		}
	}
	return s.checkView()
}
