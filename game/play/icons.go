package play

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

type icon uint8

const (
	noIcon icon = iota
	star
	back
	forward
	again
	loud
	silent
	padlock
	minus
	plus
)

// outlines returns an icon's polygons, as x and y from −1 to 1. A hole runs the other way round.
func (i icon) outlines() [][]float64 {
	horn := []float64{-0.85, -0.3, -0.5, -0.3, -0.05, -0.7, -0.05, 0.7, -0.5, 0.3, -0.85, 0.3}
	switch i {
	case star:
		var points []float64
		for k := range 10 {
			sin, cos := math.Sincos(math.Pi * float64(k) / 5)
			reach := []float64{1, 0.48}[k%2]
			points = append(points, reach*sin, 0.08-reach*cos)
		}
		return [][]float64{points}
	case back:
		return [][]float64{{0.2, -0.8, 0.42, -0.58, -0.16, 0, 0.42, 0.58, 0.2, 0.8, -0.6, 0}}
	case forward:
		return [][]float64{{-0.2, -0.8, -0.42, -0.58, 0.16, 0, -0.42, 0.58, -0.2, 0.8, 0.6, 0}}
	case again:
		return [][]float64{arc(0, 0.05, 0.66, 10, 310), {0.85, -0.85, 0.85, -0.1, 0.1, -0.1}}
	case loud:
		return [][]float64{horn, arc(-0.1, 0, 0.45, -45, 45), arc(-0.1, 0, 0.88, -48, 48)}
	case silent:
		return [][]float64{horn, bar(0.25, -0.32, 0.89, 0.32), bar(0.25, 0.32, 0.89, -0.32)}
	case padlock:
		return [][]float64{{-0.62, -0.1, 0.62, -0.1, 0.62, 0.85, -0.62, 0.85}, arc(0, -0.3, 0.38, 150, 390)}
	case minus:
		return [][]float64{bar(-0.65, 0, 0.65, 0)}
	default:
		return [][]float64{bar(-0.65, 0, 0.65, 0), bar(0, -0.65, 0, 0.65)}
	}
}

const halfStroke = 0.12

func bar(x0, y0, x1, y1 float64) []float64 {
	length := math.Hypot(x1-x0, y1-y0)
	dx, dy := halfStroke*(y1-y0)/length, halfStroke*(x0-x1)/length
	return []float64{x0 + dx, y0 + dy, x1 + dx, y1 + dy, x1 - dx, y1 - dy, x0 - dx, y0 - dy}
}

// arc runs clockwise between two angles in degrees.
func arc(x, y, radius, from, to float64) (points []float64) {
	const pieces = 20
	for k := range 2 * (pieces + 1) {
		share, reach := float64(k)/pieces, radius+halfStroke
		if k > pieces {
			share, reach = float64(2*pieces+1-k)/pieces, radius-halfStroke
		}
		sin, cos := math.Sincos(between(from, to, share) * math.Pi / 180)
		points = append(points, x+reach*cos, y+reach*sin)
	}
	return points
}

// picture is the icon in white, with a clear pixel all round.
func (i icon) picture(size int) image.Image {
	r := vector.NewRasterizer(size+2, size+2)
	place := func(share float64) float32 { return float32(1 + (share+1)/2*float64(size)) }
	for _, points := range i.outlines() {
		r.MoveTo(place(points[0]), place(points[1]))
		for k := 2; k < len(points); k += 2 {
			r.LineTo(place(points[k]), place(points[k+1]))
		}
		r.ClosePath()
	}
	picture := image.NewRGBA(r.Bounds())
	r.Draw(picture, r.Bounds(), image.White, image.Point{})
	return picture
}
