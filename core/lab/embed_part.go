package lab

import (
	"slices"

	"downhill/core/control"
	"downhill/core/scene"
	"downhill/core/words"
)

// offerParts lets embed code hold one drawing in place of the whole lab. An exercise needs its own controls.
func (l *Lab) offerParts(drawings []control.Option) {
	embed, chosen := l.controls.Find("embed"), l.sharing.part
	if l.sharing.part = ""; embed == nil || l.scene.Exercise != nil {
		return
	}
	options := []control.Option{{Label: words.Say("The whole lab")}}
	for _, drawing := range drawings {
		if slices.Contains(Names, drawing.Value) {
			options = append(options, drawing)
		}
	}
	if slices.ContainsFunc(options, func(o control.Option) bool { return o.Value == chosen }) {
		l.sharing.part = chosen
	}
	embed.Children = slices.Insert(embed.Children, 0,
		selectField("embed-part", words.Say("What to show"), l.sharing.part, options, func(id string) error { l.sharing.part = id; return nil }))
}

// copied is the scene for a link, a tag or an iframe, and whether that is a single drawing.
func (l *Lab) copied(form string) (s scene.Scene, isPart bool) {
	if s, isPart = l.Pinned(), form != "link" && l.sharing.part != ""; isPart {
		s.Controls.Only = []string{l.sharing.part, "playback", "rate"}
	}
	return s, isPart
}
