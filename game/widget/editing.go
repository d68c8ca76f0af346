package widget

import (
	"math"
	"strings"

	"downhill/core/control"
)

// edit acts on a field. A pointer's X is along the text, and its Y in lines.
func (u *UI) edit(f *field, e Event) (used bool) {
	before := f.State
	f.wrap(f.wrapped.width)
	switch {
	case e.Kind == Down || e.Kind == Move && u.held == f.control.ID && e.clicks == 1:
		f.MoveTo(f.placeAt(int(math.Floor(e.Y)), e.X), e.Shift || e.Kind == Move)
		if e.clicks == 2 {
			f.SelectWord()
		} else if e.clicks > 2 {
			f.Select(0, len(f.Text))
		}
	case e.Kind == focus && u.held == "" && f.isOneLine():
		f.Select(0, len(f.Text))
	case e.Kind == blur:
		u.commit(f)
		u.host.Act(f.control, control.Input{ID: "page:end-gesture"}, false)
	case e.Kind == Type:
		f.Replace(e.Text)
		used = true
	case e.Kind == Key:
		used = f.move(e) || u.change(f, e)
	}
	if f.follow = f.follow || f.State != before; f.Text != before.Text {
		f.edited, f.behind, f.unsent, f.typedAt = true, false, true, u.now
		if styleOf(f.control).oneLine {
			u.commit(f)
		}
	}
	return used
}

func (f *field) move(e Event) bool {
	line, x := f.spot(f.Caret)
	from, to := f.Selection()
	var place int
	switch e.Text {
	case "ArrowLeft", "ArrowRight":
		forwards := e.Text == "ArrowRight"
		if place = f.Beside(forwards, e.Command); from != to && !e.Shift {
			place = map[bool]int{false: from, true: to}[forwards]
		}
	case "ArrowUp":
		place = f.placeAt(line-1, x)
	case "ArrowDown":
		place = f.placeAt(line+1, x)
	case "Home":
		if place = f.starts[line]; e.Command {
			place = 0
		}
	case "End":
		if place = f.placeAt(line, math.Inf(1)); e.Command {
			place = len(f.Text)
		}
	default:
		return false
	}
	f.MoveTo(place, e.Shift)
	return true
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (u *UI) change(f *field, e Event) bool {
	switch key := e.Text; {
	case key == "Backspace" || key == "Delete":
		f.Delete(key == "Delete", e.Command)
	case key == "Enter" && !f.isOneLine():
		f.Replace("\n")
	case key == "Enter":
		u.commit(f)
		f.edited = false
		return u.screen.Dialog == nil
	case key == "Escape" && u.screen.Dialog == nil:
		u.setFocus("")
	case !e.Command:
		return false
	case key == "a":
		f.Select(0, len(f.Text))
	case key == "c" || key == "x":
		if f.Selected() != "" {
			u.host.Copy(f.Selected())
		}
		if key == "x" {
			f.Replace("")
		}
	case key == "v":
		text := newlines.Replace(strings.ToValidUTF8(u.host.Paste(), "\ufffd"))
		if f.isOneLine() {
			text = strings.ReplaceAll(strings.TrimSpace(text), "\n", " ")
		}
		if text != "" {
			f.Replace(text)
		}
	case key == "z" && !e.Shift:
		f.Undo()
	case key == "z" || key == "y":
		f.Redo()
	default:
		return false
	}
	return true
}
