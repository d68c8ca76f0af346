// Package control describes an interface once, as a tree, to be shown as HTML or as ebiten widgets.
package control

import (
	"slices"

	"downhill/core/figure"
	"downhill/core/formula"
	"downhill/core/palette"
	"downhill/core/words"
)

// Kind says what a control is, and which of its fields matter.
type Kind string

// The kinds of Control.
const (
	Group     Kind = "group"     // Children, one under another
	Row       Kind = "row"       // Children, side by side
	Panel     Kind = "panel"     // Children, shown if On; the user opens and closes it
	Note      Kind = "note"      // Label in bold, then Text
	Status    Kind = "status"    // a Note that is announced when it changes
	Math      Kind = "math"      // lines of Math
	Table     Kind = "table"     // Cells, whose first row is the heading
	Progress  Kind = "progress"  // Number from 0 to 1
	Button    Kind = "button"    // shown as its Icon, if it has one
	Toggle    Kind = "toggle"    // a button that stays On
	Select    Kind = "select"    // Value is one of Options
	Text      Kind = "text"      // Value is a formula
	Number    Kind = "number"    // Value is a number as typed
	Slider    Kind = "slider"    // Number from Least to Most, read out as Text; On while it moves by itself
	File      Kind = "file"      // a way to choose one, or several if On, for the lab's Load, after an Input
	Figure    Kind = "figure"    // its Figure, described by Text
	Landscape Kind = "landscape" // the lab's picture
)

// Control is a node of the tree. Its ID is unique in the tree.
type Control struct {
	ID       string           `json:"id"`
	Kind     Kind             `json:"kind"`
	Label    words.Phrase     `json:"label,omitzero"`
	Text     words.Phrase     `json:"text,omitzero"`
	Value    string           `json:"value,omitempty"`
	Number   float64          `json:"number,omitempty"`
	Least    float64          `json:"least,omitempty"`
	Most     float64          `json:"most,omitempty"`
	Step     float64          `json:"step,omitempty"`
	On       bool             `json:"on,omitempty"`
	Disabled bool             `json:"disabled,omitempty"`
	Icon     string           `json:"icon,omitempty"`
	Colour   palette.Colour   `json:"colour,omitzero"` // of a dot before it
	Options  []Option         `json:"options,omitempty"`
	Limit    *Limit           `json:"limit,omitempty"`
	Mistake  *Mistake         `json:"mistake,omitempty"`
	Math     []Typeset        `json:"math,omitempty"`
	Cells    [][]words.Phrase `json:"cells,omitempty"`
	Spoken   words.Phrase     `json:"spoken,omitzero"` // what a screen reader hears of a Status or a Figure besides
	Cursor   *Cursor          `json:"cursor,omitempty"`
	Grips    []float64        `json:"grips,omitempty"` // x and y of each thing on a Figure that a finger drags, rather than the page
	Children []*Control       `json:"children,omitempty"`

	Figure *figure.Figure    `json:"-"`
	Act    func(Input) error `json:"-"`
}

// Option is a choice in a Select.
type Option struct {
	Value string       `json:"value"`
	Label words.Phrase `json:"label"`
}

// Limit marks the part of a slider beyond a number as unsafe.
type Limit struct {
	Number float64      `json:"number"`
	Label  words.Phrase `json:"label"`
}

// Cursor guides the keyboard on a figure.
type Cursor struct {
	Box     figure.Rect  `json:"box"`             // that it stays in
	Stops   []float64    `json:"stops,omitempty"` // x and y of each thing that it can jump to
	Reading words.Phrase `json:"reading"`         // of what is under it
	Keys    words.Phrase `json:"keys"`            // a hint at what they do
}

// Mistake is why what was put into a control was refused.
type Mistake struct {
	Message words.Phrase `json:"message"`
	// Before, At and After are the text around the place at fault, if there is one.
	Before string `json:"before,omitempty"`
	At     string `json:"at,omitempty"`
	After  string `json:"after,omitempty"`
	Mended string `json:"mended,omitempty"`
}

// Typeset is a line of mathematics. In JSON it is MathML.
type Typeset formula.Math

// MarshalText writes an element for each term, since browsers break lines only between elements.
func (t Typeset) MarshalText() ([]byte, error) {
	var text []byte
	for _, term := range formula.Math(t).Terms() {
		text = append(text, term.MathML()...)
	}
	return text, nil
}

// Input is something done to a control.
type Input struct {
	ID     string  `json:"id"`
	Value  string  `json:"value"`
	Number float64 `json:"number"`
	On     bool    `json:"on"`
	Phase  Phase   `json:"phase"` // on a figure, with X and Y in its pixels
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Keyed  bool    `json:"keyed"` // the keyboard's cursor stands in for a pointer
}

// Phase is what happened on a figure.
type Phase string

// The phases. For Resize, X and Y are the width and the height.
const (
	Press  Phase = "press"
	Move   Phase = "move"
	Lift   Phase = "lift"
	Leave  Phase = "leave"
	Resize Phase = "resize"
)

// Of returns a container of those children that are not nil, or nil if all are.
func Of(kind Kind, id string, children ...*Control) *Control {
	if children = slices.DeleteFunc(children, func(c *Control) bool { return c == nil }); len(children) == 0 {
		return nil
	}
	return &Control{ID: id, Kind: kind, Children: children}
}

// Walk visits c and everything in it.
func (c *Control) Walk(visit func(*Control)) {
	visit(c)
	for _, child := range c.Children {
		child.Walk(visit)
	}
}

// Find returns the control with an id, or nil.
func (c *Control) Find(id string) (found *Control) {
	c.Walk(func(other *Control) {
		if other.ID == id {
			found = other
		}
	})
	return found
}

// Nudged returns the input that moves a slider or a choice on by some notches, flips a toggle, or
// presses a button.
func (c *Control) Nudged(notches int) Input {
	in := Input{ID: c.ID, On: !c.On, Number: min(max(c.Number+float64(notches)*c.Step, c.Least), c.Most)}
	if count := len(c.Options); count > 0 {
		chosen := slices.IndexFunc(c.Options, func(o Option) bool { return o.Value == c.Value })
		in.Value = c.Options[((chosen+notches)%count+count)%count].Value
	}
	return in
}
