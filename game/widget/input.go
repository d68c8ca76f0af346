package widget

import (
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/figure"
)

// Kind is what happened.
type Kind uint8

// The kinds of Event.
const (
	Down Kind = iota
	Move
	Up
	Wheel
	Key  // Text is its name as in the DOM, such as "ArrowLeft", or a letter that is held with Command
	Type // Text is a character
	leave
	focus
	blur
)

// Event is raw input. Positions are in the screen's pixels.
type Event struct {
	Kind           Kind
	X, Y           float64
	Across, Away   float64 // notches of the wheel
	Text           string
	Shift, Command bool // Command is Ctrl, or ⌘ on a Mac

	box    figure.Rect // of the target that it is given to
	clicks int         // in quick succession
}

func (e Event) isKey(names ...string) bool {
	return (e.Kind == Key || e.Kind == Type) && !e.Command && slices.Contains(names, e.Text)
}

func (e Event) isClick() bool { return e.Kind == Up && e.box.Contains(e.X, e.Y) }

// Pointer is a shape of the mouse pointer.
type Pointer uint8

// The shapes.
const (
	Arrow Pointer = iota
	Hand
	Beam
	Cross
	Scenery // the landscape chooses
)

// target is a place that takes input. Its handler reports whether it used the event.
type target struct {
	id        string
	box, clip figure.Rect
	control   *control.Control // nil if it takes no focus
	pointer   Pointer
	handle    func(Event) bool
	pane      *pane
}

// attention is where the user's hands are.
type attention struct {
	focus, hover, held string
	keyed              bool // the focus came by key, so it is shown
	x, y               float64
	pressedAt          time.Duration
	clicks             int
	grip               float64 // what a drag is setting
	menu               menu
}

// offer makes a control take input within a box, and rings it when it has the keyboard's focus.
func (u *UI) offer(c *control.Control, box figure.Rect, radius float64, pointer Pointer, handle func(Event) bool) {
	if c.Disabled {
		return
	}
	u.targets = append(u.targets, target{id: c.ID, box: box, clip: everywhere, control: c, pointer: pointer, handle: handle})
	if u.focus == c.ID && (u.keyed || pointer == Beam) {
		u.outline(inset(box, -2, -2), radius+2, 2, u.Accent)
	}
}

// catch takes the pointer's input within a box.
func (u *UI) catch(id string, box figure.Rect, pointer Pointer, handle func(Event) bool) {
	u.targets = append(u.targets, target{id: id, box: box, clip: everywhere, pointer: pointer, handle: handle})
}

// pressed handles a click, or Enter or Space.
func (u *UI) pressed(press func()) func(Event) bool {
	return func(e Event) bool {
		if !e.isClick() && (!u.keyed || !e.isKey("Enter", " ")) {
			return false
		}
		press()
		return true
	}
}

func (u *UI) target(id string) *target {
	if i := slices.IndexFunc(u.targets, func(t target) bool { return t.id == id }); i >= 0 {
		return &u.targets[i]
	}
	return nil
}

func (t *target) contains(x, y float64) bool { return t.box.Contains(x, y) && t.clip.Contains(x, y) }

func (u *UI) give(id string, e Event) bool {
	t := u.target(id)
	if t == nil {
		return false
	}
	e.box = t.box
	return t.handle(e)
}

// Pointer returns the shape that suits what is under the mouse.
func (u *UI) Pointer() Pointer {
	if t := u.target(u.hover); t != nil {
		return t.pointer
	}
	return Arrow
}

// Feed takes an event, and reports whether a widget used it.
func (u *UI) Feed(e Event) bool {
	u.layOut()
	e.X, e.Y, u.stale = e.X/u.canvas.Scale, e.Y/u.canvas.Scale, true
	switch {
	case e.Kind == Wheel:
		return slices.ContainsFunc(u.under(e.X, e.Y), func(id string) bool { return u.give(id, e) })
	case e.Kind != Key && e.Kind != Type:
		u.point(e)
		return true
	case e.isKey("Tab"):
		return u.tab(e.Shift)
	}
	return u.give(u.focus, e) || u.dialogKey(e) || u.pageKey(e)
}

// under lists the targets at a point, topmost first.
func (u *UI) under(x, y float64) (ids []string) {
	for _, t := range slices.Backward(u.targets) {
		if t.contains(x, y) {
			ids = append(ids, t.id)
		}
	}
	return ids
}

func (u *UI) point(e Event) {
	const doubleClick = 450 * time.Millisecond
	if top := append(u.under(e.X, e.Y), "")[0]; u.held == "" && top != u.hover {
		u.give(u.hover, Event{Kind: leave})
		u.hover = top
	}
	if e.Kind == Down {
		if u.now-u.pressedAt > doubleClick || !rect(u.x-4, u.y-4, 8, 8).Contains(e.X, e.Y) {
			u.clicks = 0
		}
		u.held, u.keyed, u.x, u.y, u.pressedAt = u.hover, false, e.X, e.Y, u.now
		u.clicks++
		if u.menu.of == "" {
			u.setFocus(u.hover)
		}
	}
	if e.clicks = u.clicks; e.Kind != Up || u.held != "" {
		u.give(u.hover, e)
	}
	if e.Kind == Up {
		u.held = ""
	}
}

func (u *UI) setFocus(id string) {
	if id != u.focus {
		u.give(u.focus, Event{Kind: blur})
		u.focus, u.menu = id, menu{}
		u.give(id, Event{Kind: focus})
	}
}

// Settle sends whatever has been typed and not yet sent.
func (u *UI) Settle() {
	if f := u.fields[u.focus]; f != nil {
		u.commit(f)
	}
}

func (u *UI) tab(backwards bool) bool {
	order := slices.DeleteFunc(slices.Clone(u.targets), func(t target) bool { return t.control == nil })
	if backwards {
		slices.Reverse(order)
	}
	if len(order) == 0 {
		return false
	}
	next := order[(slices.IndexFunc(order, func(t target) bool { return t.id == u.focus })+1)%len(order)]
	u.keyed = true
	u.setFocus(next.id)
	u.Reveal(next.id)
	return true
}

func isField(t target) bool { return t.pointer == Beam }

func (u *UI) focusFirstField() {
	u.focus, u.keyed, u.held, u.stale = "", false, "", true
	if i := slices.IndexFunc(u.targets, isField); i >= 0 {
		first := u.targets[i]
		u.fields[first.id].Reset(first.control.Value)
		u.setFocus(first.id)
	}
}
