package workbench

import (
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/words"
)

func button(id string, label words.Phrase, press func()) *control.Control {
	return &control.Control{ID: id, Kind: control.Button, Label: label, Act: func(control.Input) error { press(); return nil }}
}

func verbatim(value any) words.Phrase { return words.Say("%v", value) }

var (
	themes     = []string{"light", "dark", "projector"}
	themeNames = []words.Phrase{words.Say("Light theme"), words.Say("Dark theme"), words.Say("Projector theme")}
)

func (b *Bench) header() *control.Control {
	var status *control.Control
	if text := b.notice.text; !text.IsZero() {
		status = &control.Control{ID: "notice", Kind: control.Note, Text: text}
	} else if b.notice.isSlow {
		status = &control.Control{ID: "notice", Kind: control.Note, Text: words.Say("Working…")}
	}
	full := button("tool:full-screen", words.Say("Full screen"), b.window.ToggleFullScreen)
	full.Icon = "full"
	return control.Of(control.Row, "header", status,
		button("tool:game", words.Say("Play golf"), func() { b.play(nil) }),
		button("tool:open", words.Say("Open"), b.ChooseToOpen),
		button("tool:save", words.Say("Save"), b.save),
		button("tool:theme", themeNames[slices.Index(themes, b.settings.Theme)], b.nextTheme),
		button("tool:help", words.Say("Keys"), b.toggleHelp), full)
}

func (b *Bench) nextTheme() {
	b.settings.Theme = themes[(slices.Index(themes, b.settings.Theme)+1)%len(themes)]
	b.settings.write()
	b.Resize(b.size, b.scale)
}

// notice is a line in the header.
type notice struct {
	text   words.Phrase
	left   time.Duration
	isSlow bool // the lab is taking long over one request
}

func (b *Bench) announce(text words.Phrase) {
	if b.notice.text, b.notice.left, b.stale = text, 4*time.Second, true; b.playing {
		b.game.Tell(text)
	}
}

// advance reports whether the line has changed.
func (n *notice) advance(elapsed time.Duration, r *runner) bool {
	text, wasSlow := n.text, n.isSlow
	if n.left -= elapsed; n.left < 0 {
		n.text = words.Phrase{}
	}
	n.isSlow = r.waiting && r.elapsed > 400*time.Millisecond
	return n.text != text || n.isSlow != wasSlow
}
