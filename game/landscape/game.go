package landscape

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Game fills a window or a frame with a view, at the display's own resolution.
type Game struct {
	*View
	// Tick is called before each frame, with the time since the last.
	Tick func(elapsed time.Duration) error
	// Drawn, if set, is called after each frame, with whether anything was painted.
	Drawn func(painted bool)

	last time.Time
}

// Run blocks until the window closes or Tick fails.
func (g *Game) Run() error {
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(g)
}

// Wake says that the time since the last frame was spent asleep, and does not count.
func (g *Game) Wake() { g.last = time.Now() }

// Update implements ebiten.Game.
func (g *Game) Update() error {
	if g.last.IsZero() {
		g.Wake()
	}
	elapsed := time.Since(g.last)
	g.last = g.last.Add(elapsed)
	g.Advance(elapsed.Seconds())
	err := g.Tick(elapsed)
	ebiten.SetCursorShape(g.Cursor())
	return err
}

// Draw implements ebiten.Game.
func (g *Game) Draw(screen *ebiten.Image) {
	if painted := g.View.Draw(screen); g.Drawn != nil {
		g.Drawn(painted)
	}
}

// LayoutF implements ebiten.LayoutFer.
func (g *Game) LayoutF(width, height float64) (float64, float64) {
	unit := ebiten.Monitor().DeviceScaleFactor()
	width, height = max(math.Floor(width*unit), 1), max(math.Floor(height*unit), 1)
	g.Resize(image.Pt(int(width), int(height)), unit)
	return width, height
}

// Layout is required by ebiten.Game, but LayoutF is called in its place.
func (g *Game) Layout(width, height int) (int, int) { return width, height }
