// Package play shows the game with ebiten, in a page or in a window. Package golf has its rules.
package play

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/gesture"
	"downhill/game/golf/levels"
	"downhill/game/golf/progress"
	"downhill/game/golf/replay"
	"downhill/game/golf/sound"
	"downhill/game/landscape"
)

// Host is what the game needs of whatever shows it. Where a field is nil, the game does without.
type Host struct {
	Store     progress.Store
	Sound     func(samples []float32) // mono, at sound.Rate; never called before the first input
	Status    func(text string)       // what is happening, for a screen reader or a window's title
	OpenInLab func(scene.Scene)
	CopyLink  func(fragment string) // "#challenge=…", to follow the game's address; Tell says how it went
	SaveFile  func(name string, content []byte)
	PickFile  func() // the host passes the file's content to Open
	Leave     func()
	Still     bool // motion is unwelcome
}

// mostFileBytes is also in wasm/src/game.ts.
const mostFileBytes = 20_000_000

// screen is the title, the map, or a round.
type screen interface {
	// advance lets seconds pass, and reports whether anything moved.
	advance(seconds float64) bool
	// compose lays out all that is drawn and all that can be pressed.
	compose(c *canvas)
	// key takes one that the controls have no use for.
	key(name string)
}

// Game is the whole game. Its methods must be called from one goroutine, such as ebiten's.
type Game struct {
	host     Host
	keeper   *progress.Keeper
	screen   screen
	canvas   canvas
	painter  painter
	gestures gesture.Recogniser
	pad      gamepad
	pointer  xy // where a drag has got to
	notice   notice
	sounds   map[sound.Cue][]float32

	last     time.Time
	quiet    float64 // seconds since the last input
	heard    bool    // there has been input
	knowsTee bool    // the player has moved a ball in one
	stale    bool
	troubled string // the latest trouble with saving, which is told once
	newSeed  *int   // the endless one that the player last asked for
}

// New opens the game at its title screen.
func New(host Host) (*Game, error) {
	easel, err := landscape.NewEasel()
	if err != nil {
		return nil, err
	}
	g := &Game{host: host, painter: painter{easel: easel}, sounds: map[sound.Cue][]float32{}}
	g.canvas.init()
	var trouble words.Phrase
	g.keeper, trouble = progress.Open(host.Store)
	g.showTitle()
	g.tellTrouble(trouble)
	return g, nil
}

// PlayScene makes a level of a scene. If it cannot, the game says why.
func (g *Game) PlayScene(s scene.Scene) { g.load(replay.Replay{Level: levels.Level{Scene: &s}}) }

// Open takes any link to the game, or a file: a scene, a replay to race, or exported progress.
// An error is also shown in the game.
func (g *Game) Open(text []byte) error {
	err := g.open(text)
	if err != nil {
		g.Tell(words.Say("%v", err))
	}
	return err
}

func (g *Game) open(text []byte) error {
	switch {
	case len(text) > mostFileBytes:
		return words.Say("The game opens files of at most %v MB. Use fewer rows of data.", mostFileBytes/1_000_000)
	case progress.Resembles(text):
		if err := g.keeper.Import(text); err != nil {
			return err
		}
		g.showMap()
		g.Tell(words.Say("Progress imported. The better of each score was kept."))
		g.save()
	case scene.Resembles(text) && !replay.Resembles(text):
		s, err := scene.Read(text)
		if err != nil {
			return err
		}
		g.PlayScene(s)
	default:
		r, err := replay.Read(text)
		if err != nil {
			return err
		}
		g.load(r)
	}
	return nil
}

// Tell shows a message for a few seconds.
func (g *Game) Tell(message words.Phrase) {
	g.notice, g.stale = notice{message, 3 + float64(len(message.String()))/16}, true
	g.report(message)
}

func (g *Game) report(status words.Phrase) {
	if g.host.Status != nil {
		g.host.Status(status.String())
	}
}

func (g *Game) save() { g.tellTrouble(g.keeper.Save()) }

func (g *Game) tellTrouble(trouble words.Phrase) {
	if !trouble.IsZero() && trouble.String() != g.troubled {
		g.troubled = trouble.String()
		g.Tell(trouble)
	}
}

func (g *Game) play(cue sound.Cue) {
	if g.host.Sound == nil || g.keeper.Muted || !g.heard {
		return
	}
	if g.sounds[cue] == nil {
		g.sounds[cue] = cue.Samples()
	}
	g.host.Sound(g.sounds[cue])
}

func (g *Game) toggleSound() {
	g.keeper.Muted = !g.keeper.Muted
	g.save()
}

func (g *Game) show(s screen, focus string) {
	if l, ok := g.screen.(*loading); ok {
		l.stop()
	}
	g.screen, g.stale, g.quiet, g.canvas.focus = s, true, 0, focus
}

// Resize gives the size in screen pixels, and how many of those make a CSS pixel.
func (g *Game) Resize(size image.Point, unit float64) {
	if g.canvas.resize(size, unit) {
		g.gestures.Slack, g.stale = 5*unit, true
	}
}

// Update lets time pass and reads any gamepad. Call it once a frame.
func (g *Game) Update() {
	seconds := time.Since(g.last).Seconds()
	if g.last = time.Now(); seconds > 1 { // it was asleep
		seconds = 0
	}
	g.pollGamepad(seconds)
	g.advance(min(seconds, 0.25))
}

func (g *Game) advance(seconds float64) {
	const restsAfter = 12 // seconds, so that a game left open spares the battery
	g.quiet += seconds
	if g.quiet < restsAfter && !g.host.Still {
		g.canvas.time, g.stale = g.canvas.time+seconds, true
	}
	if g.notice.left > 0 {
		g.notice.left, g.stale = g.notice.left-seconds, true
	}
	if g.canvas.size.X > 0 && g.screen.advance(seconds) {
		g.stale = true
	}
}

func (g *Game) compose() {
	g.canvas.begin()
	g.screen.compose(&g.canvas)
	g.notice.compose(&g.canvas)
}

// Draw paints the game, and reports whether it did: it leaves the screen alone if nothing has changed.
func (g *Game) Draw(screen *ebiten.Image) bool {
	if !g.stale || g.canvas.size.X == 0 {
		return false
	}
	g.compose()
	g.painter.paint(screen, &g.canvas)
	g.stale = false
	return true
}

// NeedsPolling reports whether Update must be called even while Draw paints nothing.
func (g *Game) NeedsPolling() bool { return len(g.pad.ids) > 0 }

// Cursor returns the shape that suits what is under the pointer.
func (g *Game) Cursor() ebiten.CursorShapeType {
	if g.canvas.hovered != "" {
		return ebiten.CursorShapePointer
	}
	return ebiten.CursorShapeDefault
}

// notice is a message at the top of any screen.
type notice struct {
	text words.Phrase
	left float64 // seconds
}

func (n notice) compose(c *canvas) {
	if n.left <= 0 {
		return
	}
	c.newLayer()
	width := min(c.width-24, 460)
	lines := c.wrap(n.text.String(), body, width-28)
	lines = lines[:min(len(lines), 10)]
	r := rect{(c.width - width) / 2, 58, width, 20 + body.leading()*float64(len(lines))}
	c.box(r, 12, paper.Fade(3*n.left))
	c.lines(lines, body, r.x+14, r.y+10, night.Fade(3*n.left))
}
