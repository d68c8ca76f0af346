package lab

import (
	"slices"
	"strings"

	"downhill/core/control"
)

// leaders gives the control that each of these is another way to change. They are hidden and locked with it.
var leaders = map[string]string{
	"exact-rate": "rate", "better-rate": "rate", "tune": "rate",
	"rule": "optimizer", "race": "optimizer",
	"surface": "cost", "dial": "cost", "source": "cost",
	"momentum-slider": "momentum",
}

// essentials are shown although the scene's Only leaves them out.
var essentials = []string{"refusal", "upload", "trouble", "exercise"}

// names reports whether a list has any of the ids, or a leader of one.
func names(list []string, ids ...string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		leader, follows := leaders[strings.TrimRight(id, "-0123456789")]
		return slices.Contains(list, id) || follows && slices.Contains(list, leader)
	})
}

// isChosen reports whether Only asks for a control. Where no landscape can be drawn, the map stands in.
func (l *Lab) isChosen(id string) bool {
	only := l.scene.Controls.Only
	return len(only) == 0 || slices.Contains(only, id) || slices.Contains(essentials, id) || l.standsIn(id) ||
		id == "momentum-slider" && slices.Contains(only, "momentum")
}

// isAskedFor reports whether Only names a control. Those made for small figures appear only then.
func (l *Lab) isAskedFor(id string) bool { return slices.Contains(l.scene.Controls.Only, id) }

func (l *Lab) standsIn(id string) bool {
	return id == "map" && l.viewer.Flat && l.HasLandscape()
}

func (l *Lab) isHidden(id string) bool { return names(l.scene.Controls.Hide, id) && !l.standsIn(id) }

// isShown takes the ids of a control's containers, and its own.
func (l *Lab) isShown(ids ...string) bool {
	return slices.ContainsFunc(ids, l.isChosen) && !slices.ContainsFunc(ids, l.isHidden)
}

// isFree reports whether a control can be seen and changed. It takes ids as isShown does.
func (l *Lab) isFree(ids ...string) bool {
	return l.isShown(ids...) && !names(l.scene.Controls.Lock, append(ids, "lab")...)
}

// ifShown spares the work of describing a figure that will not be seen.
func (l *Lab) ifShown(id string, describe func() *control.Control) *control.Control {
	if !l.isShown("figures", id) && !l.standsIn(id) {
		return nil
	}
	return describe()
}

// restrict returns what the scene lets be seen of a control, or nil. It copies, since some controls are kept.
func (l *Lab) restrict(c *control.Control, chosen, locked bool) *control.Control {
	chosen = chosen || l.isChosen(c.ID)
	locked = locked || names(l.scene.Controls.Lock, c.ID) || l.standsIn(c.ID) && !l.isFree("stage", "landscape")
	isStandInsHome := c.ID == "figures" && l.standsIn("map")
	if c.ID != "lab" && l.isHidden(c.ID) && !isStandInsHome || c.Kind == control.Landscape && l.viewer.Flat {
		return nil
	}
	shown := *c
	shown.Children = nil
	for _, child := range c.Children {
		if child = l.restrict(child, chosen, locked); child != nil {
			shown.Children = append(shown.Children, child)
		}
	}
	isContainer := c.Kind == control.Group || c.Kind == control.Row
	switch {
	case shown.Children == nil && (isContainer || !chosen) && c.ID != "lab":
		return nil
	case !chosen && c.Kind == control.Panel: // closing it would take it away for good
		shown.Kind, shown.Act = control.Group, nil
	case locked && !isContainer && c.Kind != control.Panel:
		shown.Disabled = true
	}
	return &shown
}
