package landscape

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Resized returns an image of the given size, which is old if that fits, or nil for no size.
func Resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	if size == (image.Point{}) {
		return nil
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// ScreenSize turns the size that ebiten lays out into the display's own pixels, and gives how many of those make a point.
func ScreenSize(width, height float64) (size image.Point, unit float64) {
	unit = ebiten.Monitor().DeviceScaleFactor()
	return image.Pt(max(int(width*unit), 1), max(int(height*unit), 1)), unit
}
