package play

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/core/words/languages"
	"downhill/game/gesture"
	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/progress"
	"downhill/game/golf/replay"
)

// player works the game as a person would, without a display.
type player struct {
	*Game
	t            *testing.T
	status, link string
	sounds       int
	inLab        scene.Scene
	file         []byte
}

func newPlayer(t *testing.T, width, height int) *player {
	p := &player{t: t}
	var err error
	p.Game, err = New(Host{
		Sound: func([]float32) { p.sounds++ }, Status: func(text string) { p.status = text }, CopyLink: func(link string) { p.link = link },
		OpenInLab: func(s scene.Scene) { p.inLab = s }, SaveFile: func(_ string, content []byte) { p.file = content }, PickFile: func() {}, Leave: func() {}})
	require.NoError(t, err)
	p.Resize(image.Pt(width, height), 1)
	return p
}

func (p *player) wait(seconds float64) {
	for _, busy := p.screen.(*loading); seconds > 0 || busy; _, busy = p.screen.(*loading) {
		p.advance(0.25)
		seconds -= 0.25
	}
	p.compose()
}

func (p *player) visit(link string) {
	require.NoError(p.t, p.Open([]byte(link)))
	p.wait(0.25)
}

func (p *player) keys(names ...string) {
	for _, name := range names {
		p.Feed(gesture.Event{Kind: gesture.Key, Key: name})
	}
}

func (p *player) clickAt(at xy) {
	for _, kind := range []gesture.Kind{gesture.Down, gesture.Up} {
		p.Feed(gesture.Event{Kind: kind, X: at.X * p.canvas.unit, Y: at.Y * p.canvas.unit})
	}
}

func (p *player) click(id string) {
	p.compose()
	require.NotNil(p.t, p.canvas.find(id), id)
	p.clickAt(p.canvas.find(id).centre())
}

func (p *player) session() *session { return p.screen.(*session) }

// perform sets each control by clicks, and the start by keys, and swings.
func (p *player) perform(m golf.Move) {
	s := p.session()
	turn := func(id string, now func() float64, want float64) {
		for tries := 0; now() != want; tries++ {
			require.Less(p.t, tries, 50, id)
			p.click(id + map[bool]string{true: "0", false: "1"}[now() > want])
		}
	}
	turn("optimizer", func() float64 { return float64(slices.Index(s.course.Optimizers, s.club().Optimizer)) }, float64(slices.Index(s.course.Optimizers, m.Optimizer)))
	turn("schedule", func() float64 { return float64(slices.Index(s.course.Schedules, s.club().Schedule)) }, float64(slices.Index(s.course.Schedules, m.Schedule)))
	turn("momentum", func() float64 { return s.club().Momentum }, m.Momentum)
	turn("batch", func() float64 { return float64(s.club().Batch) }, float64(m.Batch))
	turn("rate", func() float64 { return s.club().Rate }, m.Rate)
	for tries := 0; m.Tee != nil && s.tee != *m.Tee; tries++ {
		require.Less(p.t, tries, 200)
		gap := func() int {
			return max(s.tee[0]-m.Tee[0], m.Tee[0]-s.tee[0]) + max(s.tee[1]-m.Tee[1], m.Tee[1]-s.tee[1])
		}
		before, tee := gap(), s.tee
		if p.keys("wasd"[tries%4:][:1]); gap() > before && s.tee != tee {
			p.keys("sdwa"[tries%4:][:1])
		}
	}
	p.click("swing")
	p.wait(3.5)
}

// checkLayout wants every control on the screen, large enough, clear of the others, and within reach of the arrow keys.
func (p *player) checkLayout() {
	c := &p.canvas
	p.compose()
	shown := slices.DeleteFunc(slices.Clone(c.list), func(k control) bool { return k.hidden })
	for i, k := range shown {
		assert.True(p.t, k.x >= 0 && k.y >= 0 && k.x+k.w <= c.width && k.y+k.h <= c.height && min(k.w, k.h) >= 36, "%v at %v", k.id, k.rect)
		for _, other := range shown[:i] {
			assert.False(p.t, k.x < other.x+other.w && other.x < k.x+k.w && k.y < other.y+other.h && other.y < k.y+k.h, "%v overlaps %v", k.id, other.id)
		}
	}
	focus := c.focus
	reached := []string{focus}
	for i := 0; i < len(reached); i++ {
		for _, d := range directions {
			c.focus = reached[i]
			if next := c.neighbour(d[0], d[1]); next != nil && (d[0] == 0 || c.find(c.focus).turn == nil) && !slices.Contains(reached, next.id) {
				reached = append(reached, next.id)
			}
		}
	}
	for _, k := range shown {
		assert.Contains(p.t, reached, k.id)
	}
	c.focus = focus
}

func TestTheWholeTourOnAPhone(t *testing.T) {
	p := newPlayer(t, 360, 640)
	p.checkLayout()
	p.click("play")
	for _, stop := range levels.Tour {
		p.wait(0.25)
		require.Equal(t, stop.ID, p.session().level.ID)
		for _, m := range p.session().course.Par.Moves {
			p.checkLayout()
			p.perform(m)
		}
		p.wait(1.25)
		require.Contains(t, p.status, "Stars: 3 of 3", stop.ID)
		p.checkLayout()
		p.keys("Enter")
	}
	assert.Equal(t, 3*len(levels.Tour), p.keeper.Stars())
	for _, size := range []image.Point{{360, 640}, {640, 360}, {1280, 800}} {
		p.Resize(size, 1)
		p.showMap()
		p.checkLayout()
	}
}

func TestTheFullestScreensFitInGerman(t *testing.T) {
	words.Speak(languages.For("de"))
	defer words.Speak(nil)
	for _, size := range []image.Point{{360, 560}, {640, 340}, {1920, 1080}} {
		p := newPlayer(t, size.X, size.Y)
		p.checkLayout()
		p.visit("#level=portland")
		p.click("optimizer1")
		p.keys("Enter", "Enter")
		p.checkLayout()
		p.click("give-up")
		p.wait(1.5)
		p.checkLayout()
	}
}

func TestSilentUntilInputAndWhenMuted(t *testing.T) {
	p := newPlayer(t, 800, 600)
	p.wait(3)
	p.visit("#level=gorge")
	p.Feed(gesture.Event{Kind: gesture.Move, X: 5, Y: 5})
	p.wait(1)
	assert.Zero(t, p.sounds)
	p.keys("Enter")
	p.wait(3)
	assert.Greater(t, p.sounds, 4)
	p.click("sound")
	p.sounds = 0
	p.keys("ArrowRight", "Enter")
	p.wait(3)
	assert.Zero(t, p.sounds)
}

func TestAMissIsNamedAndRetryIsInstant(t *testing.T) {
	p := newPlayer(t, 800, 600)
	p.visit("#level=two-lakes")
	s := p.session()
	p.keys("Enter", "Enter", "Enter", "Enter")
	assert.Zero(t, s.stage.fog.Clearness(s.course.Holes[0].U, s.course.Holes[0].V))
	p.click("give-up")
	p.wait(4)
	assert.Contains(t, p.status, "Trapped.")
	assert.Equal(t, float32(1), slices.Min(s.stage.fog.Clear), "the fog has lifted")
	p.click("lab")
	assert.Equal(t, s.course.Scene.Cost, p.inLab.Cost)

	p.keys("r")
	assert.Contains(t, p.status, "Spent 0 of")
	p.wait(3)
	assert.Zero(t, s.stage.fog.Clearness(s.course.Holes[0].U, s.course.Holes[0].V))
	want := golf.Spot{18, 5}
	p.clickAt(s.stage.project(s.stage.ground(s.course.Place(s.course.Start(want)))))
	assert.Equal(t, want, s.tee)
}

func TestAChallengeBringsARival(t *testing.T) {
	p := newPlayer(t, 800, 600)
	p.visit("#level=first-swing")
	p.perform(p.session().course.Par.Moves[0])
	p.wait(1.5)
	p.click("challenge")
	judge, err := replay.JudgeOf(levels.Level{ID: "first-swing"})
	require.NoError(t, err)
	sent, err := judge.Verify([]byte(p.link))
	require.NoError(t, err)
	assert.Equal(t, 3, sent.Stars)

	friend := newPlayer(t, 800, 600)
	friend.visit(p.link)
	assert.Equal(t, sent.Score, friend.session().rival.Spent)
	require.Error(t, friend.Open([]byte(p.link[:len(p.link)-5])))
	assert.Contains(t, friend.status, "cut short")
	assert.NotNil(t, friend.session().rival, "a bad link changes nothing")
}

func TestProgressTravelsAsAFile(t *testing.T) {
	p := newPlayer(t, 800, 600)
	p.click("play")
	p.perform(p.session().course.Par.Moves[0])
	p.keys("Escape", "Escape")
	p.click("export")
	other := newPlayer(t, 800, 600)
	other.visit(string(p.file))
	assert.Equal(t, 3, other.keeper.Stars())
}

func TestRandomInputBreaksNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	keys := []string{"Enter", "Enter", "Enter", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowDown", "t", "w", "d", "q", "+"}
	for _, link := range []string{"#level=steady-hands", `{"surface": "parabola"}`, `{"cost": "x - ln(x) + y^2"}`} {
		p := newPlayer(t, 500, 700)
		p.host.Still = random.IntN(2) == 0
		p.visit(link)
		s, strokes := p.session(), 0
		for range 400 {
			if random.IntN(2) == 0 {
				p.keys(keys[random.IntN(len(keys))])
			} else {
				p.Feed(gesture.Event{Kind: gesture.Kind(random.IntN(5)), Pointer: random.IntN(2), X: 500 * random.Float64(), Y: 60 + 640*random.Float64(), Amount: 1})
			}
			if p.screen != s {
				p.show(s, "rate")
			}
			p.advance(0.1)
			strokes = max(strokes, len(s.round.Legs))
			require.LessOrEqual(t, s.spent(), float64(s.round.Budget))
		}
		assert.Positive(t, strokes)
	}
}

func TestOnlyANewSeedOfOnesOwnEndsAnEndlessRun(t *testing.T) {
	p, own := newPlayer(t, 1000, 700), progress.Endless{Seed: 7, Holed: 12, Longest: 12}
	p.keeper.Endless = own
	holeOut := func() {
		for _, move := range p.session().course.Par.Moves {
			p.perform(move)
		}
	}
	p.visit("#endless=4711")
	holeOut()
	assert.Equal(t, own, p.keeper.Endless)

	p.newSeed = new(4711)
	p.keys("r")
	holeOut()
	assert.Equal(t, progress.Endless{Seed: 4711, Holed: 1, Longest: 12}, p.keeper.Endless)
}

func TestAWinCountsThoughItIsNotWatchedToTheEnd(t *testing.T) {
	for _, key := range []string{"Escape", "r"} {
		p := newPlayer(t, 1000, 700)
		p.visit("#level=teacup")
		s := p.session()
		moves := s.course.Par.Moves
		for _, move := range moves[:len(moves)-1] {
			p.perform(move)
		}
		last := moves[len(moves)-1]
		if s.take(last.Club); last.Tee != nil {
			s.tee = *last.Tee
		}
		s.swing()
		p.keys(key)
		assert.Equal(t, 3, p.keeper.Levels["teacup"].Stars, key)
	}
}

func TestACancelledTouchPressesNothing(t *testing.T) {
	for end, strokes := range map[gesture.Kind]int{gesture.Up: 1, gesture.Cancel: 0} {
		p := newPlayer(t, 1000, 700)
		p.visit("#level=teacup")
		at := p.canvas.find("swing").centre()
		p.Feed(gesture.Event{Kind: gesture.Down, X: at.X, Y: at.Y + 15})
		p.Feed(gesture.Event{Kind: gesture.Move, X: at.X, Y: at.Y})
		p.Feed(gesture.Event{Kind: end, X: at.X, Y: at.Y})
		assert.Len(t, p.session().round.Legs, strokes)
	}
}
