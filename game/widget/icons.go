package widget

import (
	"cmp"
	"image"
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

func solid(xy ...float32) figure.Shape { return figure.Shape{Kind: figure.Polygon, Points: xy} }
func drawn(xy ...float32) figure.Shape { return figure.Shape{Points: xy, Width: 1.6} }

// icons are 16 wide. A shape with no colour takes the text's.
var icons = map[string][]figure.Shape{
	"play":    {solid(5, 3, 14, 8, 5, 13)},
	"pause":   {solid(4, 3, 7, 3, 7, 13, 4, 13), solid(9, 3, 12, 3, 12, 13, 9, 13)},
	"first":   {solid(2, 3, 4, 3, 4, 13, 2, 13), solid(9, 3, 9, 13, 4, 8), solid(14, 3, 14, 13, 9, 8)},
	"back":    {solid(10, 3, 10, 13, 3, 8), solid(11, 3, 13, 3, 13, 13, 11, 13)},
	"forward": {solid(6, 3, 6, 13, 13, 8), solid(3, 3, 5, 3, 5, 13, 3, 13)},
	"closed":  {drawn(6, 3.5, 10.5, 8, 6, 12.5)},
	"open":    {drawn(3.5, 6, 8, 10.5, 12.5, 6)},
	"up":      {drawn(3.5, 7, 8, 2.5, 12.5, 7), drawn(8, 3, 8, 13.5)},
	"folder":  {solid(1, 2.5, 6, 2.5, 7.5, 4.5, 15, 4.5, 15, 13.5, 1, 13.5)},
	"file":    {{Points: []float32{3.5, 1.5, 9, 1.5, 12.5, 5, 12.5, 14.5, 3.5, 14.5, 3.5, 1.5}, Width: 1.2}},
	"full":    {drawn(2, 6, 2, 2, 6, 2), drawn(10, 2, 14, 2, 14, 6), drawn(14, 10, 14, 14, 10, 14), drawn(6, 14, 2, 14, 2, 10)},
	"logo":    logo,
}

// Logo paints the icon of the program.
func Logo(size float64) image.Image {
	on := raster.New(size, size, 1, palette.Colour{})
	paintIcon(on, "logo", rect(0, 0, size, size), palette.Colour{})
	return on.Image
}

// logo follows public/icon.svg.
var logo = []figure.Shape{
	{Kind: figure.Polygon, Colour: palette.Hex(0x2f7f8c), Points: []float32{
		0.5, 2.5, 1.9, 2.9, 3.1, 4, 4.1, 5.5, 5.9, 9, 6.9, 10.5, 8.1, 11.6, 9.5, 12, 11.1, 11.5, 13.9, 9.2, 15.5, 8.5,
		15.5, 13.5, 14.9, 14.9, 13.5, 15.5, 2.5, 15.5, 1.1, 14.9, 0.5, 13.5}},
	figure.Dot(8, 5.5, 5, palette.Mark(0), palette.Colour{}),
}

func paintIcon(on raster.Canvas, name string, box figure.Rect, colour palette.Colour) {
	scale := box.Width / 16
	for _, shape := range icons[name] {
		shape.Points, shape.Width, shape.Colour = slices.Clone(shape.Points), shape.Width*scale, cmp.Or(shape.Colour, colour)
		for i, length := range shape.Points {
			shape.Points[i] = float32([2]float64{box.X, box.Y}[i%2] + scale*float64(length))
		}
		on.Shape(shape)
	}
}
