package play

import (
	"math/rand/v2"
	"time"

	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/terrain"
	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
)

// title is the first screen. Behind it, a few balls light up a land that is no level's.
type title struct {
	*Game
	stage  *stage
	balls  []*track
	landed []int
	age    float64
}

func (g *Game) showTitle() {
	g.show(&title{Game: g}, "play")
	g.report(words.Say("Golf in the fog"))
}

// dress builds the backdrop, which a link straight to a level never needs.
func (t *title) dress() {
	course, err := golf.Open(scene.Scene{Surface: "hills", Level: &scene.Level{Tee: &[2]terrain.Interval{{0.42, 0.58}, {0.44, 0.62}}, Stroke: 46}})
	if err != nil {
		panic(err)
	}
	t.stage = newStage(course, 0, t.host.Still)
	t.stage.goal.pitch, t.stage.goal.zoom = 44, 0.98
	for i, tee := range []golf.Spot{{6, 1}, {20, 17}, {19, 0}} {
		round := course.NewRound()
		if err := round.Play(golf.Move{Tee: &tee, Club: course.Nearest(golf.Club{Optimizer: "momentum", Rate: 0.08, Momentum: 0.85})}); err != nil {
			panic(err)
		}
		t.balls = append(t.balls, t.stage.trackOf(round.Legs, [...]palette.Colour{ember, ice, orchid}[i]))
	}
	t.landed = make([]int, len(t.balls))
	t.stage.fog.Light(course.Tee[0], course.Tee[1], lantern)
}

func (t *title) advance(seconds float64) bool {
	const lasts = 14
	if t.stage == nil {
		t.dress()
	}
	if t.age += seconds; t.stage.still {
		t.age += lasts
	}
	for i, ball := range t.balls {
		for ball.time = clamp(0.7*(t.age-0.8-2.6*float64(i)), 0, ball.end()); t.landed[i] < ball.landed(); t.landed[i]++ {
			to := ball.hops[t.landed[i]].to
			t.stage.fog.LightAt(to.u, to.v, 1.5*lantern)
		}
	}
	if t.age < lasts && !t.stage.turned {
		t.stage.goal.yaw += 2.5 * seconds
	}
	return t.stage.advance(seconds) || t.age < lasts
}

func (t *title) compose(c *canvas) {
	if t.stage == nil {
		t.dress()
	}
	const menuHeight = 56 + 8 + 52 + 8 + 38
	width := min(c.width-32, 340)
	menu, name := rect{(c.width - width) / 2, c.height - menuHeight - 16, width, 56}, xy{X: c.width / 2, Y: 0.06*c.height + 48}
	frame := rect{-0.12 * c.width, name.Y + 40, 1.24 * c.width, menu.y - name.Y - 30}
	if c.isWide() {
		menu.w = min(width, 0.46*c.width)
		menu.x, menu.y = 0.045*c.width, c.height/2-30
		name = xy{X: menu.centre().X, Y: menu.y - 88}
		frame = rect{menu.x + menu.w - 20, 0, c.width - menu.x - menu.w + 20, c.height}
	}
	t.stage.compose(c, frame)
	t.stage.composeTrees(c)
	for _, ball := range t.balls {
		ball.composeTrail(c, 2.6)
		ball.composeBall(c, ball.ball(), 1)
	}
	c.newLayer()
	c.text("Downhill", style{58, true}, name.X, name.Y, 0.5, paper)
	c.text(words.Say("Golf in the fog").String(), style{20, false}, name.X, name.Y+46, 0.5, amber)
	t.composeMenu(c, menu)
	if t.composeSoundButton(c); t.host.Leave != nil {
		c.iconButton("leave", xy{X: 28, Y: 28}, back, words.Say("Leave the game"), t.host.Leave)
	}
}

func (t *title) composeMenu(c *canvas, r rect) {
	next, today, endless := levels.Tour[t.keeper.Next()], levels.Daily(time.Now()), t.keeper.Endless
	start := func(level levels.Level) func() { return func() { t.load(replay.Replay{Level: level}) } }
	c.twoLineButton("play", r, words.Say("Tee off"), words.Say("%v. %v", t.keeper.Next()+1, next.Title), true, start(levels.Level{ID: next.ID}))

	r.y, r.h = r.y+r.h+8, 52
	c.twoLineButton("map", r.column(0, 3), words.Say("Levels"), words.Say("%v of %v stars", t.keeper.Stars(), 3*len(levels.Tour)), false, t.showMap)
	remark := words.Say("new today")
	if stars := t.keeper.Levels[today.ID].Stars; stars > 0 {
		remark = words.Say("%v of %v stars", stars, 3)
	}
	c.twoLineButton("daily", r.column(1, 3), words.Say("Daily"), remark, false, start(today))
	goOn := start(levels.Endless(endless.Seed, endless.Holed+1))
	if endless.Holed == 0 {
		goOn = t.newEndless
	}
	c.twoLineButton("endless", r.column(2, 3), words.Say("Endless"), words.Say("hole %v", endless.Holed+1), false, goOn)

	var others []action
	if t.host.SaveFile != nil {
		others = append(others, action{"export", words.Say("Export progress"), func() { t.host.SaveFile("downhill-progress.json", t.keeper.Write()) }})
	}
	if t.host.PickFile != nil {
		others = append(others, action{"import", words.Say("Open a file"), t.host.PickFile})
	}
	r.y, r.h = r.y+r.h+8, 38
	for i, a := range others {
		cell, colour := r.column(i, len(others)), muted
		if c.add(control{id: a.id, rect: cell, label: a.label, press: a.press}, 12) {
			colour = paper
		}
		c.fitted(a.label.String(), body, cell.centre().X, cell.centre().Y, 0.5, cell.w, colour)
	}
}

func (g *Game) newEndless() {
	g.newSeed = new(rand.IntN(100_000))
	g.load(replay.Replay{Level: levels.Endless(*g.newSeed, 1)})
}

func (t *title) key(name string) {
	if name == "Escape" {
		t.canvas.focus, t.canvas.showsFocus = "play", true
	}
}
