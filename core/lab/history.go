package lab

import (
	"math"

	"downhill/core/control"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
)

// Undo goes back so many steps, or fewer if the tables in them would take much memory.
const (
	mostUndos       = 200
	mostUndoneCells = 20_000_000
)

// history is the scenes that undo and redo lead to.
type history struct {
	past, future []scene.Scene
	now          scene.Scene
	gist         gist // of now
	revision     int
	gesture      string // whose further changes join the latest step
}

// gist is a scene in a form that is quick to compare, however large its table or its text.
type gist struct {
	rest  string
	table *scene.Table
	text  *string // word2vec's
}

func gistOf(s scene.Scene) gist {
	var table *scene.Table
	if s.Data != nil {
		data := *s.Data
		table, data.Table, s.Data = data.Table, nil, &data
	}
	s, text := s.WithoutText()
	return gist{string(s.Write()), table, text}
}

// record makes any change since it was last called an undo step, or part of the gesture's step.
// Looking from elsewhere, or at another ball, is no step.
func (l *Lab) record(gesture string) {
	h := &l.history
	if gesture != h.gesture {
		h.gesture = ""
	}
	if h.revision != l.revision {
		unseen := l.scene
		unseen.Camera = nil
		now := gistOf(unseen)
		if now != h.gist && h.revision > 0 {
			if h.gesture == "" {
				h.past = trimmed(append(h.past, h.now))
			}
			h.future, h.gesture = nil, gesture
		}
		h.gist = now
	}
	selected := h.now.Selected
	if h.now = l.withSelection(l.scene); h.revision == l.revision && !sameSelection(selected, h.now.Selected) {
		l.revision++
	}
	h.revision = l.revision
}

func sameSelection(a, b *scene.Selection) bool { return a == b || a != nil && b != nil && *a == *b }

// trimmed always keeps the latest step.
func trimmed(past []scene.Scene) []scene.Scene {
	cells, counted := 0, map[any]bool{}
	for i := len(past) - 1; i >= 0; i-- {
		if table := tableOf(past[i]); table != nil && !counted[table] {
			cells, counted[table] = cells+table.Rows()*len(table.Columns), true
		}
		if _, text := past[i].WithoutText(); text != nil && !counted[text] {
			cells, counted[text] = cells+len(*text)/8, true
		}
		if len(past)-i > mostUndos || cells > mostUndoneCells && len(counted) > 1 {
			clear(past[:i+1])
			return past[i+1:]
		}
	}
	return past
}

// recordInput joins a drag on a figure, a slider's sweep and a spell of typing into one step each.
func (l *Lab) recordInput(target *control.Control, in control.Input) {
	if in.Phase == control.Press {
		l.history.gesture = ""
	}
	if target.Kind == control.Slider || target.Kind == control.Text || target.Kind == control.Figure && in.Phase != "" {
		l.record(in.ID)
	} else {
		l.record("")
	}
}

func (l *Lab) recordEvent(e picture.Event) {
	if e.Kind == picture.Drag {
		l.record("landscape")
	} else {
		l.record("")
	}
}

// recordWork makes a step of what was done in the background, such as opening a table. Work that
// changes nothing does not end a gesture.
func (l *Lab) recordWork() {
	gesture, before := l.history.gesture, l.history.gist
	if l.record(""); l.history.gist == before {
		l.history.gesture = gesture
	}
}

// travel opens the last scene of one list, and puts the present one on the other.
func (l *Lab) travel(from, to *[]scene.Scene) error {
	if len(*from) == 0 {
		return nil
	}
	left, last := l.history.now, len(*from)-1
	if err := l.become((*from)[last]); err != nil {
		return err
	}
	l.seek(math.MaxInt)
	*from, *to = (*from)[:last], append(*to, left)
	l.history.revision = 0 // this is no new step
	l.record("")
	return nil
}

func (l *Lab) undo() error { return l.travel(&l.history.past, &l.history.future) }
func (l *Lab) redo() error { return l.travel(&l.history.future, &l.history.past) }

func (l *Lab) historyControls() (undo, redo *control.Control) {
	undo, redo = button("undo", words.Say("Undo"), l.undo), button("redo", words.Say("Redo"), l.redo)
	undo.Disabled, redo.Disabled = len(l.history.past) == 0, len(l.history.future) == 0
	return undo, redo
}
