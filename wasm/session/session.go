// Package session serves labs to a page. Each answer carries only the drawing that has changed.
// The other half is wasm/src/session.ts.
package session

import (
	"encoding/json"
	"fmt"
	"time"

	"downhill/core/api"
	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
)

// Sessions holds every lab on a page, by the number that the page gave it.
type Sessions map[int]*session

type session struct {
	*lab.Lab
	picture  picture.Picture // as last sent
	figures  map[string]*figure.Figure
	revision int
}

type request struct {
	Lab       int
	Scene     *scene.Scene // to open
	Close     bool
	Theme     string
	Still     bool
	Elapsed   float64 // milliseconds since the last request
	Acts      []act
	Landscape bool // whether there is one to draw the picture
	Redraw    bool // the landscape is new, and needs all of it
}

// act is input to a control, an event on the landscape, or a file.
type act struct {
	Input *control.Input
	Event *picture.Event
	File  string // the name of the file that came with the call
}

type view struct {
	Controls *control.Control        `json:"controls"`
	Figures  map[string]figureUpdate `json:"figures"`
	Scene    json.RawMessage         `json:"scene,omitempty"`   // if it has changed
	Effects  []lab.Effect            `json:"effects,omitempty"` // the bytes of each are in the array named after its index
	Playing  bool                    `json:"playing"`
	Busy     bool                    `json:"busy"`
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

// Call answers one request.
func (all Sessions) Call(call api.Call) (api.Reply, error) {
	var r request
	if err := json.Unmarshal(call.Options, &r); err != nil {
		return api.Reply{}, err
	}
	if r.Close {
		if s := all[r.Lab]; s != nil {
			s.Close()
		}
		delete(all, r.Lab)
		return api.Reply{Result: struct{}{}}, nil
	}
	s, err := all.find(r)
	if err != nil {
		return api.Reply{}, err
	}
	s.Advance(time.Duration(r.Elapsed * float64(time.Millisecond)))
	for _, a := range r.Acts {
		// A control shows its own refusal, and the landscape reports only places on the land.
		if a.Input != nil {
			_ = s.Do(*a.Input)
		} else if a.Event != nil {
			_ = s.Report(*a.Event)
		} else {
			s.Load(a.File, call.Data)
		}
	}
	return s.answer(r), nil
}

func (all Sessions) find(r request) (*session, error) {
	theme, ok := palette.Themes[r.Theme]
	if !ok {
		return nil, words.Say("There is no theme %v.", r.Theme)
	}
	s, viewer := all[r.Lab], lab.Viewer{Theme: theme, Still: r.Still}
	switch {
	case s == nil && r.Scene == nil:
		return nil, words.Say("This lab is not open.")
	case s == nil:
		opened, err := lab.New(*r.Scene, viewer)
		if err != nil {
			return nil, err
		}
		all[r.Lab] = &session{Lab: opened}
		return all[r.Lab], nil
	}
	if s.SetViewer(viewer); r.Scene != nil {
		return s, s.Open(*r.Scene)
	}
	return s, nil
}

func (s *session) answer(r request) api.Reply {
	v := view{Busy: s.Work(workPerAnswer), Figures: map[string]figureUpdate{}}
	v.Controls, v.Scene, v.Playing = s.Controls(), s.changedScene(), s.IsPlaying()
	arrays, sent := map[string]any{}, s.figures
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

// changedScene leaves out a large table, which would be copied after every edit.
func (s *session) changedScene() json.RawMessage {
	const mostCells = 100_000
	if s.revision == s.Revision() {
		return nil
	}
	s.revision = s.Revision()
	now := s.Scene()
	if data := now.Data; data != nil && data.Table != nil && data.Table.Rows()*len(data.Table.Columns) > mostCells {
		data.Table = nil
	}
	text, _ := json.Marshal(now) // a scene's numbers are all finite
	return text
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
