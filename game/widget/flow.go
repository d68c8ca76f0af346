package widget

import (
	"strings"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

// leading is the height of a line, in font sizes.
const leading = 1.45

// slack lets something fit a width that is its own, summed in another order.
const slack = 0.01

// run is text in one style.
type run struct {
	text   string
	font   raster.Font
	colour palette.Colour
}

// flow sets runs as a paragraph from a box's corner, and returns its size.
func (u *UI) flow(box figure.Rect, runs ...run) (width, height float64) {
	x, y, line := 0.0, 0.0, leading*runs[0].font.Size
	for _, r := range runs {
		for rest := r.text; rest != ""; {
			if x > 0 && x+r.font.Width(firstWord(rest)) > box.Width {
				x, y = 0, y+line
			}
			var piece string
			piece, rest = cutLine(rest, r.font, box.Width-x)
			width, height = max(width, x+u.write(strings.TrimRight(piece, " \n"), box.X+x, box.Y+y+line/2, r.font, r.colour)), y+line
			if x += r.font.Width(piece); rest != "" || strings.HasSuffix(piece, "\n") {
				x, y = 0, y+line
			}
		}
	}
	return width, height
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// cutLine takes as many words as fit a width, with the spaces or the newline after them. It breaks
// a word only if that is wider than a line.
func cutLine(text string, font raster.Font, width float64) (line, rest string) {
	used, wordStart := 0.0, 0
	for i, r := range text {
		used += font.Width(string(r))
		switch {
		case r == '\n':
			return text[:i+1], text[i+1:]
		case r == ' ':
			wordStart = i + 1
		case used > width+slack && wordStart > 0:
			return text[:wordStart], text[wordStart:]
		case used > width+slack && i > 0:
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// shortened ends a text with an ellipsis if it is too wide.
func shortened(text string, font raster.Font, width float64) string {
	if font.Width(text) <= width+slack {
		return text
	}
	used := font.Width("…")
	for i, r := range text {
		if used += font.Width(string(r)); used > width {
			return text[:i] + "…"
		}
	}
	return text
}
