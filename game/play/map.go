package play

import (
	"math"
	"strconv"

	"downhill/core/palette"
	"downhill/core/words"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
)

// tourMap is a path that winds down ranges of hills, one for each chapter.
type tourMap struct{ *Game }

func (g *Game) showMap() {
	g.show(tourMap{g}, levels.Tour[g.keeper.Next()].ID)
	g.report(words.Say("%v: %v", words.Say("Levels"), words.Say("%v of %v stars", g.keeper.Stars(), 3*len(levels.Tour))))
}

func (tourMap) advance(float64) bool { return false }

func (m tourMap) key(name string) {
	if name == "Escape" {
		m.showTitle()
	}
}

// hills lays out the map. A low screen has two chapters on each range.
type hills struct {
	*canvas
	perRange int
	top, gap float64
}

func hillsOn(c *canvas) hills {
	h := hills{canvas: c, perRange: 1, top: max(56, 0.11*c.height)}
	if c.height < 520 {
		h.perRange = 2
	}
	h.gap = (c.height - h.top - 4) / float64(h.ranges())
	return h
}

func (h hills) ranges() int { return (len(levels.Chapters) + h.perRange - 1) / h.perRange }

// crest is the height of a range's skyline.
func (h hills) crest(index int, x float64) float64 {
	phase := 2.4*float64(index) + x/max(h.width/7, 70)
	return h.top + h.gap*(float64(index)+min(h.width/9000, 0.12)*(math.Sin(phase)+0.4*math.Sin(2.3*phase+1)))
}

// span is the part of the width that a chapter's levels take.
func (h hills) span(chapter int) (left, width float64) {
	width = min(h.width-16, 820) / float64(h.perRange)
	return (h.width-width*float64(h.perRange))/2 + width*float64(chapter%h.perRange), width
}

func (h hills) places() []xy {
	var places []xy
	for first := 0; first < len(levels.Tour); first = len(places) {
		chapter, count := levels.Tour[first].Chapter, 0
		for first+count < len(levels.Tour) && levels.Tour[first+count].Chapter == chapter {
			count++
		}
		left, width := h.span(chapter)
		for i := range count {
			share := (float64(i) + 0.5) / float64(count)
			if h.perRange == 1 && chapter%2 == 1 {
				share = 1 - share
			}
			x := left + share*width
			places = append(places, xy{X: x, Y: h.crest(chapter/h.perRange, x) + 0.57*h.gap})
		}
	}
	return places
}

func (m tourMap) composeHills(h hills) {
	const pieces = 64
	c := h.canvas
	sheet := func(x0, x1, top0, top1, bottom float64, above, below palette.Colour) {
		c.Sheet([4]xy{c.pixel(x0, top0), c.pixel(x1, top1), c.pixel(x0, bottom), c.pixel(x1, bottom)}, above, below)
	}
	sheet(0, c.width, 0, 0, h.top+h.gap/4, moonlight.sky[0], moonlight.sky[2].Mix(sunrise.sky[1], 0.45))
	reached := 0
	for position, stop := range levels.Tour {
		if m.keeper.IsOpen(position) {
			reached = stop.Chapter
		}
	}
	for index := range h.ranges() {
		country := index * h.perRange % len(countries)
		colour := palette.Hex(countries[country][shadesOnMap[country]]).Mix(night, 0.36)
		if index*h.perRange > reached { // it is still in the fog
			colour = colour.Mix(moonlight.fog[0], 0.62)
		}
		var skyline [pieces + 1]xy
		for k := range skyline {
			x := c.width * float64(k) / pieces
			if skyline[k] = (xy{X: x, Y: h.crest(index, x)}); k > 0 {
				sheet(skyline[k-1].X, x, skyline[k-1].Y, skyline[k].Y, h.top+h.gap*(float64(index)+1.2), colour, colour.Mix(night, 0.6))
			}
		}
		c.line(2, 0, colour.Mix(paper, 0.22), skyline[:]...)
		for i := range int(c.width / 26) {
			x, size := c.width*scatter(i/3, index)+22*scatter(i, index+10), min(h.gap, 110)*(0.09+0.1*scatter(i, index+20))
			foot := xy{X: x, Y: h.crest(index, x) + 2}
			c.wedge(foot, xy{X: x, Y: foot.Y - size}, 0.5*size, 0, colour.Mix(paper, 0.1))
		}
		for i := 0; index*h.perRange > reached && i < int(c.width/150); i++ {
			c.glow(xy{X: c.width * scatter(i, index+30), Y: h.top + h.gap*(float64(index)+0.3+0.5*scatter(i, index+40))}, 170, 0.32*h.gap, moonlight.fog[1].Fade(0.3))
		}
	}
}

func (m tourMap) compose(c *canvas) {
	h := hillsOn(c)
	m.composeHills(h)
	places, radius := h.places(), clamp(0.2*h.gap, 17, 24)
	for i := 1; i < len(places); i++ {
		from, to := places[i-1], places[i]
		dots := math.Round(math.Hypot(to.X-from.X, to.Y-from.Y) / 11)
		for k := 1.0; k < dots && (h.perRange == 1 || to.X > from.X); k++ {
			colour := paper.Fade(0.16)
			if m.keeper.IsOpen(i) {
				colour = paper.Fade(0.7)
			}
			c.disc(xy{X: between(from.X, to.X, k/dots), Y: between(from.Y, to.Y, k/dots)}, 1.7, 0, colour)
		}
	}
	for chapter, name := range levels.Chapters {
		left, width := h.span(chapter)
		x := left + width/2
		c.fitted(name.String(), style{13, true}, x, h.crest(chapter/h.perRange, x)+0.57*h.gap-radius-13, 0.5, width, paper.Fade(0.85))
	}
	for position, at := range places {
		m.composeStop(c, position, at, radius)
	}
	c.newLayer()
	c.text(words.Say("Levels").String(), style{18, true}, 56, 28, 0, paper)
	c.icon(star, xy{X: c.width - 70, Y: 27}, 18, 1, amber)
	c.text(words.Say("%v / %v", m.keeper.Stars(), 3*len(levels.Tour)).String(), strong, c.width-84, 28, 1, paper)
	c.iconButton("back", xy{X: 28, Y: 28}, back, words.Say("Back"), m.showTitle)
	m.composeSoundButton(c)
	for position, stop := range levels.Tour {
		if c.hovered == stop.ID || c.hovered == "" && c.showsFocus && c.focus == stop.ID {
			c.newLayer()
			c.tag(stop.Title.String(), xy{X: places[position].X, Y: places[position].Y - radius - 16}, paper, night)
		}
	}
}

func (m tourMap) composeStop(c *canvas, position int, at xy, radius float64) {
	stop, r := levels.Tour[position], rect{at.X - radius, at.Y - radius, 2 * radius, 2 * radius}
	if !m.keeper.IsOpen(position) {
		c.disc(at, 0.8*radius, 0, night.Mix(slate, 0.6))
		c.icon(padlock, at, 14, 1, muted.Fade(0.6))
		return
	}
	stars, fill := m.keeper.Levels[stop.ID].Stars, paper
	if position == m.keeper.Next() && stars == 0 {
		fill = amber
		c.pulse(r, radius+2)
	}
	label := words.Say("%v. %v: %v", position+1, stop.Title, words.Say("%v of %v stars", stars, 3))
	hovered := c.add(control{id: stop.ID, rect: r.grown(2), label: label, press: func() { m.load(replay.Replay{Level: levels.Level{ID: stop.ID}}) }}, radius+2)
	c.disc(at, radius, 1, lit(fill, hovered))
	c.text(strconv.Itoa(position+1), style{17, true}, at.X, at.Y, 0.5, night)
	if stars > 0 {
		c.stars(xy{X: at.X, Y: at.Y + radius + 9}, 13, stars)
	}
}
