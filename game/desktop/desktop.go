// Package desktop is the native window. It shows a workbench, or the game.
package desktop

import (
	"errors"
	"image"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/words"
	"downhill/game/clipboard"
	"downhill/game/gesture"
	"downhill/game/landscape"
	"downhill/game/widget"
	"downhill/game/workbench"
)

// Window implements ebiten.Game and workbench.Window.
type Window struct {
	lab     labScreen
	title   string
	last    time.Time
	signals chan os.Signal
}

// New readies a window. It fails if the options are unsound, and needs no display.
func New(options workbench.Options) (*Window, error) {
	w := &Window{signals: make(chan os.Signal, 1)}
	var err error
	if w.lab.bench, err = workbench.New(w, options); err != nil {
		return nil, err
	}
	w.lab.view, err = landscape.New(w.lab.bench.Report)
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
	return errors.Join(err, w.lab.bench.Close())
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
		w.lab.bench.Open(path)
	}
	w.lab.update(elapsed)
	if title := w.lab.bench.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

// Draw implements ebiten.Game.
func (w *Window) Draw(screen *ebiten.Image) { w.lab.draw(screen) }

// LayoutF draws at the display's own resolution.
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	width, height = max(math.Floor(width*scale), 1), max(math.Floor(height*scale), 1)
	w.lab.resize(image.Pt(int(width), int(height)), scale)
	return width, height
}

// Layout is required by ebiten.Game, but LayoutF is called in its place.
func (w *Window) Layout(width, height int) (int, int) { return width, height }

// Steer implements workbench.Window.
func (w *Window) Steer(e gesture.Event) { w.lab.view.Feed(e) }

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
