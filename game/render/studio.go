package render

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
)

// Limits of a picture, in pixels.
const (
	LeastSide  = 200
	MostSide   = 8000
	MostPixels = 17_000_000
)

// Options say what to draw.
type Options struct {
	Size  image.Point // in pixels
	Scale float64     // pixels to a CSS pixel; by default, what suits a slide
	Theme palette.Theme
	Step  *int // by default the scene's pausedAt, or else the end
	Bare  bool // with no key or notes beneath
	Ball  bool // a scene without any gets one
	Pulse descent.Pulse
}

// hidden are the figures whose control has another id, or needs a panel or a switch to be on.
var hidden = map[string]struct{ id, panel string }{
	"graph":        {"graph-figure", "graph"},
	"sweep":        {"rate-sweep", "sweep"},
	"momentum-map": {"momentum-map", "sweep"},
	"batches":      {"comparison", "batches"},

	// Of word2vec.
	"landscape":     {panel: "word-landscape"},
	"map":           {panel: "map-panel"},
	"pmi":           {panel: "pmi-panel"},
	"parallelogram": {panel: "parallelogram-panel"},
}

func idOf(name string) string { return cmp.Or(hidden[name].id, name) }

// Studio is a scene whose runs are done. Close it when done.
type Studio struct {
	Options
	Figures []string // that the scene has, the main one first
	lab     *lab.Lab
}

// Open runs a scene.
func Open(s scene.Scene, o Options) (*Studio, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.Scale == 0 {
		o.Scale = max(math.Sqrt(float64(o.Size.X*o.Size.Y)/(960*540)), 1)
	}
	// What a viewer may see and change has no bearing on a picture.
	s = s.Clone()
	s.Controls = scene.Controls{}
	for _, figure := range hidden {
		delete(s.Show, figure.panel)
	}
	o.Step = cmp.Or(o.Step, s.PausedAt)
	l, err := lab.New(s, lab.Viewer{Theme: o.Theme, Print: true})
	if err != nil {
		return nil, err
	}
	studio := &Studio{Options: o, lab: l}
	if len(s.Starts) == 0 && o.Ball {
		err = l.Do(control.Input{ID: "drop"})
	}
	if err == nil {
		err = studio.work(nil)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	studio.Figures = figuresOf(l.Controls())
	return studio, nil
}

func (o Options) check() error {
	switch {
	case min(o.Size.X, o.Size.Y) < LeastSide || max(o.Size.X, o.Size.Y) > MostSide || o.Size.X*o.Size.Y > MostPixels:
		return words.In("size", words.Say("Each side must be from %v to %v pixels, with at most %v million in all.", LeastSide, MostSide, MostPixels/1_000_000))
	case o.Scale != 0 && !(o.Scale >= 0.5 && o.Scale <= 16):
		return words.In("scale", words.Say("It must be a number from %v to %v.", 0.5, 16))
	case o.Step != nil && *o.Step < 0:
		return words.In("step", words.Say("It cannot be negative."))
	}
	return nil
}

// Close ends any work in the background.
func (s *Studio) Close() { s.lab.Close() }

// Sheet lays out figures side by side, and works out what they need. It replaces any earlier sheet.
func (s *Studio) Sheet(figures ...string) (*Sheet, error) {
	for i, name := range figures {
		if !slices.Contains(s.Figures, name) {
			return nil, words.In("figure", words.Say("This scene has no figure %v. It has %v.", name, words.List(s.Figures)))
		} else if slices.Index(figures, name) < i {
			return nil, words.In("figure", words.Say("%v is given twice. Remove one.", name))
		}
	}
	for _, figure := range hidden {
		wanted := slices.ContainsFunc(figures, func(name string) bool { return hidden[name].panel == figure.panel })
		if panel := s.lab.Controls().Find(figure.panel); panel != nil && panel.On != wanted {
			if err := s.lab.Do(control.Input{ID: figure.panel, On: wanted}); err != nil {
				return nil, err
			}
		}
	}
	if err := s.work(figures); err != nil {
		return nil, err
	}
	sheet := &Sheet{Studio: s, figures: figures, step: s.Step}
	if s.Step == nil && slices.Contains(figures, "graph") {
		sheet.step = new(0) // at the end there is no step left to work out
	}
	return sheet, sheet.layOut()
}

// work goes on until the lab has nothing left to do for the figures.
func (s *Studio) work(figures []string) error {
	skipsMap := slices.Contains(figures, "sweep") && !slices.Contains(figures, "momentum-map") // which shares its panel, and takes far longer
	for look := time.Now(); s.lab.Work(20 * time.Millisecond); {
		if time.Now().Before(look) {
			continue
		}
		began, done, controls := time.Now(), 0.0, s.lab.Controls()
		look = time.Now().Add(10 * time.Since(began)) // which can take longer than the work
		if skipsMap && !slices.ContainsFunc(figures, func(name string) bool { return controls.Find(idOf(name)) == nil }) {
			break
		}
		controls.Walk(func(c *control.Control) {
			if c.Kind == control.Progress {
				done = c.Number
			}
		})
		if err := s.Pulse.Beat(done); err != nil {
			return err
		}
	}
	return nil
}

// press and seek use controls that refuse nothing.
func (s *Studio) press(id string) { _ = s.lab.Do(control.Input{ID: id}) }
func (s *Studio) seek(step int)   { _ = s.lab.Do(control.Input{ID: "cursor", Number: float64(step)}) }

func isFigure(c *control.Control) bool { return c.Figure != nil || c.Kind == control.Landscape }

func figuresOf(controls *control.Control) (names []string) {
	controls.Walk(func(c *control.Control) {
		if isFigure(c) {
			names = append(names, c.ID)
		}
	})
	for _, name := range slices.Sorted(maps.Keys(hidden)) {
		if controls.Find(hidden[name].panel) != nil {
			names = append(names, name)
		}
	}
	return names
}

// Runs returns every ball's, each start's in the order of the methods.
func (s *Studio) Runs() []lab.Outcome {
	s.seek(math.MaxInt32)
	return new(lab.Arrivals).Since(s.lab)
}
