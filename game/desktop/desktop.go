// Package desktop shows a lab's landscape in a native window.
package desktop

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/lab"
	"downhill/core/picture"
	"downhill/core/words"
	"downhill/game/landscape"
)

// workPerFrame leaves the rest of a frame for drawing.
const workPerFrame = 10 * time.Millisecond

type window struct {
	lab     *lab.Lab
	view    *landscape.View
	input   input
	shown   picture.Picture
	caption string
	title   string
	helping bool
}

// Run blocks until the window is closed.
func Run(l *lab.Lab) error {
	w := &window{lab: l}
	var err error
	if w.view, err = landscape.New(func(e picture.Event) { _ = l.Report(e) }); err != nil { // it reports only places on the land
		return err
	}
	ebiten.SetWindowSize(1100, 760)
	ebiten.SetWindowSizeLimits(360, 300, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return (&landscape.Game{View: w.view, Tick: w.tick}).Run()
}

func (w *window) tick(elapsed time.Duration) error {
	w.lab.Advance(elapsed)
	w.input.poll(w.view.Feed, w.press)
	w.lab.Work(workPerFrame)

	now := w.lab.Picture()
	changed, caption := now.Since(w.shown), w.captionFor(now.Cue)
	if changed.Cue != nil || caption != w.caption {
		cue := *now.Cue
		cue.Caption, changed.Cue = caption, &cue
	}
	w.view.Show(changed)
	w.shown, w.caption = now, caption

	if title := "Downhill: " + w.lab.Headline().String(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (w *window) captionFor(cue *picture.Cue) string {
	switch {
	case w.helping:
		lines := []string{words.Say("Click: drop a ball. Drag: turn, or move a start. Wheel, + and −: zoom. Arrow keys: turn.").String(),
			words.Say("M: map. 0: usual view. Space: play or pause.").String()}
		for row := range slices.Chunk(shortcuts, 4) {
			var entries []string
			for _, s := range row {
				entries = append(entries, "‹"+strings.ToUpper(s.key)+"› "+s.help.String())
			}
			lines = append(lines, strings.Join(entries, " · "))
		}
		return strings.Join(lines, "\n")
	case cue.Caption != "":
		return cue.Caption + words.Say(", or press H for help").String()
	}
	return w.lab.Verdict().String()
}

// shortcut works a control from the keyboard. by is which way it moves a choice or a slider.
type shortcut struct {
	key, control string
	by           int
	help         words.Phrase
}

var shortcuts = []shortcut{
	{"s", "surface", 1, words.Say("next surface")},
	{"o", "optimizer", 1, words.Say("next optimizer")},
	{"[", "rate", -5, words.Say("lower the rate")},
	{"]", "rate", 5, words.Say("raise the rate")},
	{",", "back", 0, words.Say("step back")},
	{".", "forward", 0, words.Say("step forward")},
	{"v", "add-racer", 0, words.Say("race another optimizer")},
	{"a", "arrows", 0, words.Say("arrows")},
	{"l", "lens", 0, words.Say("curvature lens")},
	{"b", "basins", 0, words.Say("basins")},
	{"r", "rain", 0, words.Say("rain")},
	{"c", "clear", 0, words.Say("clear the balls")},
}

func (w *window) press(key string) {
	w.helping = key == "h" && !w.helping
	for _, s := range shortcuts {
		if s.key != key {
			continue
		}
		if c := w.lab.Controls().Find(s.control); c != nil {
			_ = w.lab.Do(c.Nudged(s.by)) // a choice that is refused is left as it was
		}
	}
}
