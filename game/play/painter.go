package play

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/game/diorama"
	"downhill/game/landscape"
)

// painter puts a canvas on the screen.
type painter struct {
	easel landscape.Easel
	icons map[[2]int]*ebiten.Image
	sky   diorama.Sketch

	// While the land rests it is kept, drawn at twice the size for smooth edges.
	kept, large *ebiten.Image
	keptStage   *stage
	keptVersion int
}

func (p *painter) paint(screen *ebiten.Image, c *canvas) {
	switch s := c.stage; {
	case s == nil:
	case !s.isAtRest():
		p.paintLand(screen, c, 1)
	default:
		if p.keptStage != s || p.keptVersion != s.version {
			p.keep(c)
		}
		screen.DrawImage(p.kept, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	}
	for _, l := range c.layers[:c.used] {
		p.easel.Sketch(screen, &l.Sketch)
		for _, s := range l.sprites {
			if s.icon == noIcon {
				c.pen(s.style).Write(screen, s.text, s.style.size, s.x, s.y, s.anchor, s.colour)
			}
		}
		for _, s := range l.sprites { // apart from the texts, so that each kind is one call to the graphics card
			if s.icon != noIcon {
				p.paintIcon(screen, s)
			}
		}
	}
}

func (p *painter) keep(c *canvas) {
	p.kept, p.keptStage, p.keptVersion = landscape.Resized(p.kept, c.size), c.stage, c.stage.version
	if max(c.size.X, c.size.Y) > 2048 || c.unit >= 2 {
		p.paintLand(p.kept, c, 1)
		return
	}
	p.large = landscape.Resized(p.large, c.size.Mul(2))
	p.paintLand(p.large, c, 2)
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(0.5, 0.5)
	p.kept.DrawImage(p.large, &options)
}

func (p *painter) paintLand(on *ebiten.Image, c *canvas, magnify float64) {
	s := c.stage
	w := weatherAt(s.dawn)
	width, height := magnify*float64(c.size.X), magnify*float64(c.size.Y)
	p.sky.Clear()
	p.easel.Sky(on, w.sky[:]...)
	for i := range 70 {
		down := scatter(i, 1)
		at := xy{X: math.Mod(scatter(i, 0)+2-s.now.yaw/720, 1) * width, Y: 0.6 * down * height}
		p.sky.Glow(at, (1.2+1.3*scatter(i, 3))*magnify*c.unit, (1.2+1.3*scatter(i, 3))*magnify*c.unit, paper.Fade(0.6*(1-down)*(1-s.dawn)))
	}
	for i := 0; i < 14 && s.dawn > 0; i++ { // what is left of the fog
		at, size := xy{X: math.Mod(float64(i)/14+0.05*scatter(i, 4)+2-s.now.yaw/500, 1)*1.3*width - 0.15*width, Y: (0.45 + 0.55*scatter(i, 5)) * height}, (0.07+0.06*scatter(i, 6))*max(width, height)
		p.sky.Glow(at, size, 0.16*size, w.fog[1].Fade(0.5*s.dawn))
		p.sky.Glow(xy{X: at.X - 0.15*size, Y: at.Y - 0.08*size}, 0.5*size, 0.17*size, w.fog[1].Fade(0.5*s.dawn))
	}
	p.easel.Sketch(on, &p.sky)
	p.easel.Veil(on, s.veil, &s.lens, magnify*c.unit, 1.1, w.fog[0], w.fog[1])
}

func (p *painter) paintIcon(on *ebiten.Image, s sprite) {
	size := int(math.Round(s.style.size))
	key := [2]int{int(s.icon), size}
	if p.icons == nil || len(p.icons) > 200 {
		p.icons = map[[2]int]*ebiten.Image{}
	}
	if p.icons[key] == nil {
		p.icons[key] = ebiten.NewImageFromImage(s.icon.picture(size))
	}
	options, half := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}, float64(size+2)/2
	options.GeoM.Scale(s.scale, s.scale)
	options.GeoM.Translate(math.Round(s.x-half*s.scale), math.Round(s.y-half*s.scale))
	options.ColorScale.ScaleWithColor(s.colour)
	on.DrawImage(p.icons[key], &options)
}
