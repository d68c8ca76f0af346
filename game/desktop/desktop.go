//go:build !js

// Package desktop is the native window. It shows a workbench, or the game.
package desktop

import (
	"cmp"
	"errors"
	"image"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/picture"
	"downhill/core/words"
	"downhill/game/clipboard"
	"downhill/game/gesture"
	"downhill/game/landscape"
	"downhill/game/play"
	"downhill/game/widget"
	"downhill/game/workbench"
)

// Window implements ebiten.Game and workbench.Window.
type Window struct {
	bench   *workbench.Bench
	land    *landscape.View
	shown   picture.Picture // by land
	game    *play.Game
	status  string // the game's
	screen  screen
	input   input
	title   string
	last    time.Time
	signals chan os.Signal
}

// New readies a window. It fails if the options are unsound, and needs no display.
func New(options workbench.Options) (*Window, error) {
	w := &Window{signals: make(chan os.Signal, 1), screen: screen{behind: map[scenery]*ebiten.Image{}}}
	var err error
	if w.bench, err = workbench.New(w, options); err != nil {
		return nil, err
	}
	w.land, err = landscape.New(w.bench.Report)
	return w, err
}

// Run blocks until the window is closed and its work is stored.
func (w *Window) Run() error {
	signal.Notify(w.signals, os.Interrupt, syscall.SIGTERM)
	width, height := 1400, 880
	if monitor := ebiten.Monitor(); monitor != nil {
		mostWidth, mostHeight := monitor.Size()
		width, height = min(width, mostWidth*19/20), min(height, mostHeight*9/10)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(360, 300, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle("Downhill")
	ebiten.SetWindowIcon([]image.Image{widget.Logo(32), widget.Logo(128)})
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Downhill", X11InstanceName: "downhill"})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		err = words.Say("The window needs a display and a graphics driver (%v). The other commands need neither: see downhill --help.", cause)
	}
	return errors.Join(err, w.bench.Close())
}

// Update implements ebiten.Game.
func (w *Window) Update() error {
	if len(w.signals) > 0 {
		return ebiten.Termination
	}
	if w.last.IsZero() {
		w.last = time.Now()
	}
	elapsed := time.Since(w.last)
	w.last = w.last.Add(elapsed)
	for _, path := range dropped() {
		w.bench.Open(path)
	}
	w.land.Advance(elapsed.Seconds())
	w.input.poll(elapsed, w.bench.Feed)
	if w.bench.Tick(elapsed); w.bench.IsPlaying() {
		w.game.Update()
	}
	if now := w.bench.Picture(); now.Land != nil {
		w.land.Show(now.Since(w.shown))
		w.shown = now
	}
	if pointer := w.bench.Pointer(); pointer == widget.Scenery {
		ebiten.SetCursorShape(w.scenery().Cursor())
	} else {
		ebiten.SetCursorShape(pointers[pointer])
	}
	if title := "Downhill: " + cmp.Or(w.bench.Title(), w.status); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

var pointers = map[widget.Pointer]ebiten.CursorShapeType{
	widget.Hand: ebiten.CursorShapePointer, widget.Beam: ebiten.CursorShapeText, widget.Cross: ebiten.CursorShapeCrosshair,
}

func (w *Window) scenery() scenery {
	if w.bench.IsPlaying() {
		return w.game
	}
	return w.land
}

// Draw implements ebiten.Game.
func (w *Window) Draw(screen *ebiten.Image) { w.screen.draw(screen, w.bench.UI, w.scenery()) }

// LayoutF draws at the display's own resolution.
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	size, scale := landscape.ScreenSize(width, height)
	w.screen.scale = scale
	w.bench.Resize(size, scale)
	return float64(size.X), float64(size.Y)
}

// Layout is required by ebiten.Game, but LayoutF is called in its place.
func (w *Window) Layout(width, height int) (int, int) { return width, height }

// Steer implements workbench.Window.
func (w *Window) Steer(e gesture.Event) { w.scenery().Feed(e) }

// Copy implements workbench.Window.
func (w *Window) Copy(text string) error { return clipboard.Write(text) }

// Paste implements workbench.Window.
func (w *Window) Paste() string { return clipboard.Read() }

// ToggleFullScreen implements workbench.Window.
func (w *Window) ToggleFullScreen() { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }

// Quit implements workbench.Window.
func (w *Window) Quit() {
	select {
	case w.signals <- os.Interrupt:
	default:
	}
}
