// Package workbench is the desktop app less its window: a lab, its widgets, and what a browser
// would otherwise supply, such as files, the clipboard and storage. It needs no display.
package workbench

import (
	"cmp"
	"image"
	"math"
	"sync"
	"time"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/gesture"
	"downhill/game/source"
	"downhill/game/widget"
)

// Window is what only a real one can do.
type Window interface {
	Steer(gesture.Event) // the landscape, or the game
	Game() (Game, error)
	Copy(text string) error
	Paste() string
	ToggleFullScreen()
	Quit()
}

// Options say how the app starts.
type Options struct {
	Folder string       // for settings and unsaved work
	Theme  string       // or else the one last chosen
	Scene  *scene.Scene // or else File, or else the work that was changed last
	Play   bool         // it opens on the game
	File   *source.Source
}

// Bench is one window's app. It is not safe for concurrent use.
type Bench struct {
	*widget.UI
	window      Window
	runner      runner
	settings    settings
	keeper      keeper
	dialog      func() *control.Control
	dialogTitle words.Phrase
	notice      notice
	saved       string // the file that Save writes, once one has been chosen
	size        image.Point
	scale       float64
	viewer      lab.Viewer
	game        Game
	playing     bool
	stale       bool // the header or the dialogue has changed
}

// New returns an app that must be closed. It fails if the options' scene is unsound.
func New(window Window, o Options) (*Bench, error) {
	b := &Bench{window: window, settings: readSettings(o.Folder)}
	if o.Theme != "" {
		b.settings.Theme = o.Theme
	}
	b.UI, b.viewer.Theme = widget.New(host{b}), palette.Themes[b.settings.Theme]
	var first scene.Scene
	if o.Scene != nil {
		first = *o.Scene
	}
	l, err := lab.New(first, b.viewer)
	if err != nil {
		return nil, err
	}
	b.runner = runner{lab: l, answers: make(chan view, 1)}
	b.keeper = newKeeper(o.Folder)
	if o.File != nil && !o.Play && !isForGame(o.File.Content) {
		b.load(*o.File)
	} else if o.Scene == nil {
		b.runner.do(b.keeper.restore)
	}
	if o.Play || o.File != nil && isForGame(o.File.Content) {
		content := cmp.Or(o.File, &source.Source{}).Content
		b.runner.add(task{do: func(*lab.Lab) func() { return func() { b.play(content) } }})
	}
	b.stale = true
	b.tell("page:keep", "")
	return b, nil
}

// Close waits until the work is stored.
func (b *Bench) Close() error {
	for b.Settle(); b.runner.waiting || len(b.runner.queue) > 0; {
		b.exchange(time.Hour)
	}
	// The lab's jobs are coroutines, which cannot be stopped from the window's locked thread.
	var closing sync.WaitGroup
	closing.Go(b.runner.lab.Close)
	closing.Wait()
	return b.keeper.saver.Close()
}

// Resize gives the size in pixels, and how many of those make a CSS pixel.
func (b *Bench) Resize(size image.Point, scale float64) {
	b.size, b.scale = size, scale
	theme := palette.Themes[b.settings.Theme]
	theme.TextScale *= math.Round(10*min(max(float64(size.X)/scale/1920, 1), 2)) / 10 // text grows on a large screen
	if b.Dress(size, scale, theme); theme != b.viewer.Theme {
		viewer := lab.Viewer{Theme: theme}
		b.viewer = viewer
		b.runner.do(func(l *lab.Lab) { l.SetViewer(viewer) })
	}
}

// Tick lets time pass, and takes in what the lab has done meanwhile.
func (b *Bench) Tick(elapsed time.Duration) {
	const patience = 4 * time.Millisecond // most answers then show in the frame that asked for them
	b.Advance(elapsed)
	b.runner.elapsed += elapsed
	b.exchange(patience)
	b.stale = b.notice.advance(elapsed, &b.runner) || b.stale
	b.show()
}

func (b *Bench) show() {
	if b.stale {
		b.stale = false
		screen := widget.Screen{Header: b.header(), Lab: b.runner.controls}
		if b.playing {
			screen = widget.Screen{}
		}
		if b.dialog != nil {
			screen.Dialog = b.dialog()
		}
		b.Show(screen)
	}
}

func (b *Bench) exchange(patience time.Duration) {
	if b.runner.request(); !b.runner.receive(patience) {
		return
	}
	b.stale = true
	b.perform(b.runner.effects)
	for _, then := range b.runner.afterwards {
		then()
	}
}

// IsBusy reports whether the lab has yet to answer some input, or to finish some work.
func (b *Bench) IsBusy() bool { return b.runner.hasWork() }

// Picture returns what the landscape draws. It is empty if the scene shows none.
func (b *Bench) Picture() picture.Picture { return b.runner.picture }

// Report takes what was done to the landscape.
func (b *Bench) Report(e picture.Event) {
	t := task{do: func(l *lab.Lab) func() { _ = l.Report(e); return nil }} // it reports only places on the land
	if e.Kind == picture.Drag {
		t.merge = e.Kind
	}
	b.runner.add(t)
}

// Title is for the window. It is empty while the game is on show.
func (b *Bench) Title() string {
	if b.dialog != nil {
		return b.dialogTitle.String()
	} else if b.playing {
		return ""
	}
	return b.runner.headline
}

// Feed takes raw input. Keys that no widget wants are shortcuts.
func (b *Bench) Feed(e widget.Event) {
	if !b.UI.Feed(e) && (e.Kind == widget.Key || e.Kind == widget.Type) {
		b.shortcut(e)
	}
	b.show() // the next key may be for a dialogue that this one opened
}

// tell gives the lab input that comes from no control.
func (b *Bench) tell(id, value string) { b.runner.input(control.Input{ID: id, Value: value}, false) }

func (b *Bench) copy(text string) bool {
	err := b.window.Copy(text)
	if err != nil {
		b.complain(words.Say("The text was not copied."), err)
	}
	return err == nil
}

// host is the bench as its widgets see it.
type host struct{ *Bench }

func (h host) Steer(e gesture.Event) { h.window.Steer(e) }
func (h host) Paste() string         { return h.window.Paste() }
func (h host) Copy(text string)      { h.copy(text) }

func (h host) Act(c *control.Control, in control.Input, continuous bool) {
	switch {
	case c.Kind == control.File:
		h.runner.input(in, false)
		h.ChooseToOpen()
	case in.ID == c.ID && h.owns(c):
		_ = c.Act(in) // these show their own errors
		h.stale = true
	default:
		h.runner.input(in, continuous)
	}
}

// owns tells the header's and the dialogue's controls from those of a lab, which act on its goroutine.
func (h host) owns(c *control.Control) bool {
	return h.header().Find(c.ID) != nil || h.dialog != nil && h.dialog().Find(c.ID) != nil
}
