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
	if r := f.Raster; r != nil && len(r.Pixels) > 0 {
		cells := &image.NRGBA{Pix: r.Pixels, Stride: 4 * r.Columns, Rect: image.Rect(0, 0, r.Columns, len(r.Pixels)/4/r.Columns)}
		document = strings.Replace(document, `<image href=""`, `<image href="data:image/png;base64,`+base64.StdEncoding.EncodeToString(PNG(cells))+`"`, 1)
	}
	return []byte(document)
}
