// Package session serves labs to a page. Each answer carries only the drawing that has changed.
// The other half is wasm/src/session.ts.
package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"downhill/core/api"
	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/lab"
	"downhill/core/picture"
	"downhill/core/table"
	"downhill/core/words"
)

// Sessions holds every lab on a page, by the number that the page gave it.
type Sessions map[int]*session

type session struct {
	*lab.Lab
	picture  picture.Picture // as last sent
	figures  map[string]*figure.Figure
	revision int
	table    *table.Table
	text     *string
	arrivals lab.Arrivals
	language *words.Catalogue
	notes    string
	closed   bool
}

type request struct {
	Lab       int
	Open      *opening
	Drop      *api.Point
	Close     bool
	Catalogue *words.Catalogue // if it has changed; an empty one is English
	Looks     looks
	Elapsed   float64 // milliseconds since the last request
	Acts      []act
	Landscape bool // whether there is one to draw the picture
	Redraw    bool // the landscape is new, and needs all of it
}

// act is input to a control, an event on the landscape, or a file.
type act struct {
	Input   *control.Input
	Event   *picture.Event
	File    string // its name
	Content []byte // of a small one; any other's comes with the call
}

type view struct {
	Controls  *control.Control        `json:"controls"`
	Figures   map[string]figureUpdate `json:"figures"`
	Scene     json.RawMessage         `json:"scene,omitempty"`   // if it has changed
	Notes     string                  `json:"notes,omitempty"`   // likewise
	Effects   []lab.Effect            `json:"effects,omitempty"` // the bytes of each are in the array named after its index
	HasTable  bool                    `json:"hasTable"`          // whether the scene has one, or a text, which is sent apart
	Settled   []api.Run               `json:"settled,omitempty"`
	Landscape bool                    `json:"landscape"` // whether the scene shows one, if it can
	Playing   bool                    `json:"playing"`
	Busy      bool                    `json:"busy"`
}

type figureUpdate struct {
	Width  float64     `json:"width"`
	Height float64     `json:"height"`
	Layers []string    `json:"layers"` // as SVG, or empty if unchanged
	Raster *rasterSize `json:"raster,omitempty"`
}

// rasterSize goes with pixels in the array named after the figure, unless those are unchanged.
type rasterSize struct {
	Box     [4]float64 `json:"box"`
	Columns int        `json:"columns"`
	Rows    int        `json:"rows"`
	Crisp   bool       `json:"crisp"`
}

// workPerAnswer keeps the lab answering within a frame or two while it maps basins.
const workPerAnswer = 14 * time.Millisecond

var errClosed = words.Say("This lab is not open.")

// Call answers one request.
func (all Sessions) Call(call api.Call) (api.Reply, error) {
	var r request
	if err := json.Unmarshal(call.Options, &r); err != nil {
		return api.Reply{}, err
	}
	s := all[r.Lab]
	if r.Close {
		if s != nil {
			s.Close()
			s.closed = true
		}
		delete(all, r.Lab)
		return api.Reply{Result: struct{}{}}, nil
	}
	language := r.languageFor(s)
	if r.Drop == nil { // which lets other calls in
		words.Speak(language) // until the server has written the answer
	}
	viewer, err := r.Looks.viewer()
	switch {
	case err != nil:
		return api.Reply{}, err
	case r.Open != nil:
		if err = all.open(r, viewer, call.Data); errors.Is(err, lab.ErrUnlinked) {
			return handBack(call), nil
		}
		return api.Reply{Result: struct{}{}}, err
	case s == nil:
		return api.Reply{}, errClosed
	case r.Drop != nil:
		return s.drop(*r.Drop, call)
	}
	s.language = language
	s.SetViewer(viewer)
	s.Advance(time.Duration(r.Elapsed * float64(time.Millisecond)))
	for _, a := range r.Acts {
		if a.Content == nil {
			a.Content = call.Data
		}
		// A control shows its own refusal, and the landscape reports only places on the land.
		switch {
		case a.Input != nil:
			_ = s.Do(*a.Input)
		case a.Event != nil:
			_ = s.Report(*a.Event)
		case s.TakesFiles() || s.TakesResult(a.Content):
			s.Load(a.File, a.Content)
		}
	}
	if s.Unlinked() {
		return handBack(call), nil
	}
	return s.answer(r), nil
}

// handBack asks the page to put the call, with its file, to the program that has word2vec.
func handBack(call api.Call) api.Reply {
	return api.Reply{Result: map[string]bool{"unlinked": true}, Arrays: map[string]any{"file": call.Data}}
}

// languageFor gives nil for English. The session may be nil.
func (r request) languageFor(s *session) *words.Catalogue {
	switch {
	case r.Catalogue == nil && s != nil:
		return s.language
	case r.Catalogue != nil && len(*r.Catalogue) > 0:
		return r.Catalogue
	}
	return nil
}

func (s *session) answer(r request) api.Reply {
	v := view{Busy: s.Work(workPerAnswer), Figures: map[string]figureUpdate{}}
	v.Controls, v.Playing, v.Landscape = s.Controls(), s.IsPlaying(), s.HasLandscape()
	arrays, sent := map[string]any{}, s.figures
	s.addScene(&v, arrays)
	if notes := s.Notes(); notes != s.notes {
		s.notes, v.Notes = notes, notes
	}
	for _, outcome := range s.arrivals.Since(s.Lab) {
		v.Settled = append(v.Settled, runOf(outcome))
	}
	s.figures = map[string]*figure.Figure{}
	v.Controls.Walk(func(c *control.Control) {
		if c.Figure != nil {
			s.figures[c.ID] = c.Figure
			update, pixels := changes(c.Figure, sent[c.ID])
			if v.Figures[c.ID] = update; pixels != nil {
				arrays["raster:"+c.ID] = pixels
			}
		}
	})
	v.Effects = s.Effects()
	for i, effect := range v.Effects {
		if effect.Bytes != nil {
			arrays[fmt.Sprint("effect:", i)] = effect.Bytes
		}
	}
	if r.Redraw {
		s.picture = picture.Picture{}
	}
	if r.Landscape {
		now := s.Picture()
		if changed := now.Since(s.picture); changed != (picture.Picture{}) {
			arrays["picture"] = changed.Encode()
		}
		s.picture = now
	}
	return api.Reply{Result: v, Arrays: arrays}
}

// addScene sends the scene if it has changed. Its table or its text may be large, so that goes apart, and only once.
func (s *session) addScene(v *view, arrays map[string]any) {
	if s.revision == s.Revision() {
		return
	}
	s.revision = s.Revision()
	now, text := s.Scene().WithoutText()
	if text != nil && text != s.text {
		arrays["table"] = []byte(*text)
	}
	s.text = text
	if v.HasTable = now.Data != nil && now.Data.Table != nil; !v.HasTable {
		s.table, v.HasTable = nil, text != nil
	} else {
		if s.table != now.Data.Table.Table {
			s.table, arrays["table"] = now.Data.Table.Table, now.Data.Table.CSV()
		}
		now.Data.Table = nil
	}
	v.Scene = now.Write()
}

func changes(now, old *figure.Figure) (update figureUpdate, pixels []byte) {
	if old == nil {
		old = &figure.Figure{}
	}
	update = figureUpdate{Width: now.Width, Height: now.Height, Layers: make([]string, len(now.Layers))}
	for i, layer := range now.Layers {
		if i >= len(old.Layers) || old.Layers[i] != layer {
			update.Layers[i] = string(layer.SVG())
		}
	}
	if r := now.Raster; r != nil {
		update.Raster = &rasterSize{[4]float64{r.Box.X, r.Box.Y, r.Box.Width, r.Box.Height}, r.Columns, r.Rows, r.Crisp}
		if r != old.Raster {
			pixels = r.Pixels
		}
	}
	return update, pixels
}
