package session

import (
	"downhill/core/lab"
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
