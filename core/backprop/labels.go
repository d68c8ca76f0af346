package backprop

import (
	"slices"
	"strings"

	"downhill/core/figure"
	"downhill/core/formula"
	"downhill/core/words"
)

// labelEdges writes as much on every edge as there is room for on all.
func (d *drawing) labelEdges(partials bool) {
	const bare, someNamed, worked = 0, 1, 3 // at 2, all are named
	detail, shapes, taken := bare, len(d.layer.Shapes), len(d.taken)
	if partials {
		detail = worked
	}
	for ; ; detail-- {
		fits := true
		for _, r := range d.routes {
			var sides []string
			if rule := inline(r.rule); rule != "" && (detail == worked || partials && d.Phase < Partials) {
				sides = append(sides, rule)
			}
			if d.Phase >= Partials {
				if value := words.Digits(d.drawn[r.partial], 3); !slices.Contains(sides, value) {
					sides = append(sides, value)
				}
			}
			if text := strings.Join(sides, " = "); r.From.varies && (detail > bare || text != "") {
				fits = (d.label(r, detail > bare, text) || detail == someNamed && (text == "" || d.label(r, false, text))) && fits
			}
		}
		if fits || detail == bare {
			return
		}
		d.layer.Shapes, d.taken = d.layer.Shapes[:shapes], d.taken[:taken]
	}
}

// inline writes a short expression as one line of text, or returns nothing.
func inline(e *formula.Expr) string {
	if e == nil {
		return ""
	}
	text := rewritten(e, func(e, _ *formula.Expr) *formula.Expr {
		if e.Kind == formula.Name {
			return named(formula.Label(e.Name))
		}
		return e
	}).String()
	if len([]rune(text)) > 14 || strings.ContainsAny(text, `"/`) || strings.Count(text, "^") != strings.Count(text+" ", "^2 ") {
		return ""
	}
	times := "·"
	if e.Kind == formula.Product && len(e.Args) == 2 && count(e.Args[1], formula.Number, formula.Call) == 0 && count(e.Args[0], formula.Name, formula.Call) == 0 {
		times = ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "*", times), "-", "−"), "^2", "²")
}

// label puts a partial derivative on its edge, and reports whether it found a free place.
func (d *drawing) label(r route, isNamed bool, text string) bool {
	const size, margin = 0.88, 0.3
	above, below := "∂"+clipped(r.To.label()), "∂"+clipped(r.From.label())
	box, bar := figure.Rect{Height: 1.35}, 0.0
	if isNamed {
		if bar, box.Height = max(figure.TextWidth(above, size), figure.TextWidth(below, size))+0.3, 2.4; text != "" {
			text = "= " + text
		}
	}
	box.Width = bar + figure.TextWidth(text, size) + 2*margin
	// A place that hides no other edge with a slope is best.
	places := []int{9, 8, 10, 7, 11, 6, 12, 5, 13, 4, 14, 15, 16, 17}
	for try := range 2 * len(places) {
		i := places[try%len(places)]
		y := r.curve[2*i+1]
		box.X, box.Y = min(max(r.curve[2*i]-box.Width/2, 0.1), d.width-box.Width-0.1), y-box.Height/2
		spaced := figure.Rect{X: box.X - 0.1, Y: box.Y, Width: box.Width + 0.2, Height: box.Height}
		if box.X < 0 || try < len(places) && d.hidesAnother(box, r.Edge) || slices.ContainsFunc(d.taken, spaced.Overlaps) {
			continue
		}
		rim, x := d.Muted.Mix(d.Paper, 0.55), box.X+margin
		if d.follows(r.Edge) && d.Phase >= Partials {
			rim = d.Accent
		}
		d.taken = append(d.taken, box)
		d.layer.Add(figure.Rounded(box, 0.35, 3, d.Paper).Rimmed(rim), figure.Text(text, (x+bar+box.X+box.Width-margin)/2, y, size, 0.5, d.Ink))
		if isNamed {
			d.layer.Add(figure.Text(above, x+bar/2, y-0.56, size, 0.5, d.Ink), figure.Stroke(d.Ink, 0.06, x+0.1, y, x+bar-0.15, y), figure.Text(below, x+bar/2, y+0.58, size, 0.5, d.Ink))
		}
		return true
	}
	return false
}

func (d *drawing) hidesAnother(box figure.Rect, own *Edge) bool {
	for _, r := range d.routes {
		for i := 0; i < len(r.curve) && r.Edge != own && r.From.varies; i += 2 {
			if box.Contains(r.curve[i], r.curve[i+1]) {
				return true
			}
		}
	}
	return false
}
