package session

import (
	"cmp"

	"downhill/core/api"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
)

// opening is a scene to open, in the ways that a page gives one.
type opening struct {
	Scene      string // as JSON
	Keep       bool   // in place of that, the scene that is open
	Table      string // the name of a file of data that came with the call
	Attributes map[string]string
}

// looks are how the page would have a lab drawn.
type looks struct {
	Theme   string
	Colours [5][4]uint8 // the page's own paper, ink, muted, grid and accent, unless transparent
	Zoom    float64     // of text
	Still   bool
	Flat    bool
}

func (l looks) viewer() (lab.Viewer, error) {
	theme, ok := palette.Themes[l.Theme]
	if !ok {
		return lab.Viewer{}, words.Say("There is no theme %v. Choose light, dark or projector.", l.Theme)
	}
	for i, colour := range []*palette.Colour{&theme.Paper, &theme.Ink, &theme.Muted, &theme.Grid, &theme.Accent} {
		if own := l.Colours[i]; own[3] > 0 {
			*colour = palette.Colour{R: own[0], G: own[1], B: own[2], A: 255}
		}
	}
	theme.TextScale *= cmp.Or(l.Zoom, 1)
	return lab.Viewer{Theme: theme, Still: l.Still, Flat: l.Flat}, nil
}

func (o opening) read(open *session, data []byte) (s scene.Scene, err error) {
	if o.Keep && open != nil {
		s = open.Scene()
	} else if s, err = scene.Read([]byte(o.Scene)); err != nil {
		return s, err
	}
	if _, isWords := o.Attributes["word2vec"]; o.Table != "" && (isWords || s.Word2vec != nil) {
		if s, err = lab.WithText(s, o.Table, data); err != nil {
			return s, words.In("data", err)
		}
	} else if o.Table != "" {
		if s.Data, err = lab.DataOf(o.Table, data, o.Attributes["target"]); err != nil {
			return s, words.In("data", err)
		}
	}
	if s, err = s.With(o.Attributes); err != nil {
		return s, err
	}
	return s, lab.CheckNames(o.Attributes)
}

// open changes nothing if it fails.
func (all Sessions) open(r request, viewer lab.Viewer, data []byte) error {
	s := all[r.Lab]
	opened, err := r.Open.read(s, data)
	if err != nil {
		return err
	}
	if s != nil {
		defer s.Unlinked() // the error says so
		err = s.Open(opened)
	} else {
		s = &session{}
		s.Lab, err = lab.New(opened, viewer)
	}
	if err != nil {
		return err
	}
	all[r.Lab] = s
	if _, hasStart := r.Open.Attributes["start"]; r.Open.Table == "" || hasStart {
		return nil
	}
	return s.Train()
}

// drop answers once the run has been worked out, which may be well before its ball is seen to arrive.
func (s *session) drop(start api.Point, call api.Call) (api.Reply, error) {
	named := map[string]float64{}
	for i, name := range start.Names {
		named[name] = float64(start.Values[i])
	}
	outcome, err := s.Drop(named)
	for err == nil {
		var o *lab.Outcome
		if o, err = outcome(); o != nil {
			return api.Reply{Result: runOf(*o), Arrays: map[string]any{"path": o.Path.Values}}, nil
		}
		if s.closed {
			return api.Reply{}, errClosed
		}
		s.Work(workPerAnswer)
		err = cmp.Or(err, call.Pulse(0))
	}
	return api.Reply{}, err
}

func runOf(o lab.Outcome) api.Run { return api.RunOf(o.Names, o.Result, o.LearningRate) }
