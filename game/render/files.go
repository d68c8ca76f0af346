// Package render makes SVG, PNG and GIF files of a scene, with no display or graphics driver.
package render

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"strings"

	"downhill/core/figure"
	"downhill/core/palette"
)

// PNG encodes an image.
func PNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes everything
	return file.Bytes()
}

// SVG writes a figure as a file that holds its own raster.
func SVG(f *figure.Figure, title string, paper palette.Colour) []byte {
	document := f.Document(title, paper)
	if r := f.Raster; r != nil {
		return FillRaster(document, r.Pixels, r.Columns)
	}
	return []byte(document)
}

// FillRaster puts pixels into the image that Figure.Document leaves empty, as the lab's save-figure effect asks.
func FillRaster(document string, pixels []byte, columns int) []byte {
	if len(pixels) == 0 {
		return []byte(document)
	}
	cells := &image.NRGBA{Pix: pixels, Stride: 4 * columns, Rect: image.Rect(0, 0, columns, len(pixels)/4/columns)}
	filled := `<image href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(PNG(cells)) + `"`
	return []byte(strings.Replace(document, `<image href=""`, filled, 1))
}
