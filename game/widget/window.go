package widget

import (
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
)

// window lays out all that is on show. Its columns are those of the page.
func (u *UI) window() {
	if u.screen.Header == nil {
		u.add(mark{box: u.size, isHole: true})
		u.catch("scenery", u.size, Scenery, u.steer)
	} else {
		u.fill(u.size, 0, u.Paper)
		if body := below(u.size, u.header()); u.screen.Lab != nil {
			u.lab(u.screen.Lab.Children, body)
		}
	}
	if u.screen.Dialog != nil {
		u.dialog(u.screen.Dialog)
	}
	u.openMenu()
	u.tip()
}

func (u *UI) header() float64 {
	const name = "Downhill"
	font, middle := u.bold(1.25), 1.6*u.em
	u.add(mark{box: rect(u.em, middle-0.85*u.em, 1.7*u.em, 1.7*u.em), icon: "logo"})
	left := 4*u.em + u.write(name, 3.2*u.em, middle, font, u.Ink)
	width, height := u.measure(u.screen.Header, u.size.Width-left-u.em/2)
	u.place(u.screen.Header, rect(u.size.Width-u.em/2-width, 0.55*u.em, width, 0))
	return height + 0.8*u.em
}

// take removes a control from a list.
func take(from *[]*control.Control, id string) *control.Control {
	i := slices.IndexFunc(*from, func(c *control.Control) bool { return c.ID == id })
	if i < 0 {
		return nil
	}
	taken := (*from)[i]
	*from = slices.Concat((*from)[:i], (*from)[i+1:])
	return taken
}

func (u *UI) lab(parts []*control.Control, box figure.Rect) {
	side := take(&parts, "side")
	if side != nil && len(parts) > 0 && box.Width >= 56*u.em {
		width := min(max(19*u.em, 0.22*box.Width), 25*u.em) + 1.6*u.em
		box.Width -= width
		u.main(parts, nil, box)
		content, pane := u.begin(), rect(box.X+box.Width, box.Y, width, box.Height)
		height := u.divided(side.Children, rect(pane.X+0.6*u.em, pane.Y+0.3*u.em, width-1.6*u.em, 0), false)
		u.scroll("side pane", content, pane, height+0.3*u.em, false)
		return
	}
	u.main(parts, side, box)
}

func (u *UI) main(parts []*control.Control, side *control.Control, pane figure.Rect) {
	content, left := u.begin(), inset(pane, u.em, 0.3*u.em)
	then := func(height float64) { left = below(left, height+0.8*u.em) }
	if exercise := take(&parts, "exercise"); exercise != nil {
		then(u.exercise(exercise, left))
	}
	stage, panels := take(&parts, "stage"), take(&parts, "panels")
	var figures []*control.Control
	if group := take(&parts, "figures"); group != nil {
		figures = group.Children
	}
	if stage != nil {
		height, beside := u.stageWith(stage, figures, left)
		figures = figures[beside:]
		then(height)
	}
	if side != nil {
		then(u.divided(side.Children, left, stage != nil))
	}
	if len(figures) > 0 {
		then(u.grid(figures, left, 17*u.em))
	}
	if panels != nil {
		then(u.divided(panels.Children, left, true) - 0.8*u.em)
	}
	for _, part := range parts {
		then(u.place(part, rect(left.X, left.Y, left.Width, 0)))
	}
	u.scroll("main pane", content, pane, left.Y-pane.Y, false)
}

// stageWith fills most of a box with the stage, and with as many figures as fit beside it.
func (u *UI) stageWith(stage *control.Control, figures []*control.Control, box figure.Rect) (height float64, beside int) {
	// What comes next peeps over the edge, so that it is found.
	box.Height = min(max(box.Height-3.4*u.em, 26*u.em), max(0.8*box.Width, 34*u.em))
	width := 0.3 * box.Width
	switch {
	case box.Width < 58*u.em || len(figures) == 0:
		return u.stage(stage, box), 0
	case len(figures) > 2 && (figures[0].ID == "data" || len(figures) > 3):
		beside, width, box.Height = 1, 0.4*box.Width, max(box.Height-17*u.em, 28*u.em)
	default:
		beside = len(figures)
	}
	box.Width -= width + 1.5*u.em
	height = u.stage(stage, box)
	return max(height, u.column(figures[:beside], rect(box.X+box.Width+1.5*u.em, box.Y, width, height), 0.8*u.em)), beside
}

// stage lays the legend over the landscape.
func (u *UI) stage(stage *control.Control, box figure.Rect) float64 {
	parts := stage.Children
	var legend *control.Control
	if parts[0].Kind == control.Landscape {
		legend = take(&parts, "legend")
	}
	height := u.column(parts, box, styleOf(stage).gap*u.em)
	if legend != nil {
		over := u.begin()
		width, height := u.measure(legend, box.Width)
		u.place(legend, rect(box.X, box.Y, box.Width, 0))
		over.back(inset(rect(box.X, box.Y, width, height), -0.3*u.em, -0.1*u.em), 0.3*u.em, u.Paper.Fade(0.85))
	}
	return height
}

func (u *UI) exercise(c *control.Control, box figure.Rect) float64 {
	card := u.begin()
	u.catch(c.ID, rect(box.X, box.Y, box.Width, 0), Arrow, func(Event) bool { return false }) // for Reveal
	height := u.place(c, rect(box.X+1.3*u.em, box.Y+0.7*u.em, box.Width-2.4*u.em, 0)) + 1.6*u.em
	card.back(rect(box.X, box.Y, box.Width, height), 0.45*u.em, u.Paper.Mix(u.Accent, 0.07))
	u.fill(rect(box.X, box.Y, 0.3*u.em, height), 0.15*u.em, u.Accent)
	return height
}

// dialog shows a group over everything else, which then takes no input. Its "entries" scroll, or else all of it does.
func (u *UI) dialog(c *control.Control) {
	u.targets = nil
	u.fill(u.size, 0, palette.Night.Fade(0.45))
	width, margin := min(46*u.em, u.size.Width-2*u.em), 1.3*u.em
	card := u.begin()
	_, height := u.flow(rect(margin, margin, width-2*margin, 0), run{c.Label.String(), u.bold(1.2), u.Ink})
	height += margin
	for _, part := range c.Children {
		box := rect(margin, height+0.7*u.em, width-2*margin, 0)
		content := u.begin()
		if box.Height = u.place(part, box); part.ID == "entries" {
			length := box.Height
			box.Height = min(max(u.size.Height-22*u.em, 6*u.em), 24*u.em)
			content.clip(box)
			u.scroll(part.ID+part.Value, content, box, length, false)
			u.outline(inset(box, -1, -1), 0.45*u.em, 1, u.Grid)
		}
		height = box.Y + box.Height
	}
	box := rect(0, 0, width, min(height+margin, u.size.Height-2*u.em))
	u.scroll("dialog pane", card, box, height+margin, false)
	card.back(box, 0.7*u.em, u.Paper)
	u.outline(box, 0.7*u.em, 1, u.edge.Fade(0.6))
	card.move((u.size.Width-width)/2, (u.size.Height-box.Height)*0.4)
}

// dialogKey presses "confirm" for Enter and "cancel" for Escape, and passes typing to the first field.
func (u *UI) dialogKey(e Event) bool {
	if u.screen.Dialog == nil {
		return false
	}
	if e.isKey("Enter", "Escape") {
		if c := u.screen.Dialog.Find(map[string]string{"Enter": "confirm", "Escape": "cancel"}[e.Text]); c != nil {
			u.act(c, control.Input{}, false)
		}
		return true
	}
	if i := slices.IndexFunc(u.targets, isField); i >= 0 && e.Kind == Type {
		u.setFocus(u.targets[i].id)
		return u.give(u.focus, e)
	}
	return false
}

// tip names a button that shows only an icon.
func (u *UI) tip() {
	t := u.target(u.hover)
	if u.keyed {
		t = u.target(u.focus)
	}
	if t == nil || t.control == nil || t.control.Icon == "" || !isButton(t.control) || u.held != "" {
		return
	}
	text, font := t.control.Label.String(), u.plain(0.86)
	box := rect(t.box.X, t.box.Y+t.box.Height+4, font.Width(text)+u.em, 1.7*u.em)
	if box.X = min(box.X, u.size.Width-box.Width-2); box.Y+box.Height > u.size.Height {
		box.Y = t.box.Y - box.Height - 4
	}
	u.fill(box, 0.3*u.em, u.Ink)
	u.write(text, box.X+u.em/2, box.Y+box.Height/2, font, u.Paper)
}
