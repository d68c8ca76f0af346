package wordplot

import (
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// pageTokens is how often the layout starts afresh, so that no more of a long text need be laid out.
const pageTokens = 600

// Window shows the page of the text that an update is on, with the window around its word.
func (s Sheet) Window(m *word2vec.Model, u *word2vec.Update) *Drawing {
	d := &Drawing{Plot: s.bare(0, 0)}
	size := d.TextSize() * min(max(s.Width/300, 1.12), 1.45)
	leading := 2.05 * size
	boxes, first := layOut(m.Corpus, u.At, s.Width, size, leading, max(int((s.Height-2.1*leading)/leading), 1))
	under, text := &figure.Layer{}, &figure.Layer{}
	from, to := int(u.Window[0]), int(u.Window[len(u.Window)-1])
	var band figure.Rect
	for i, box := range boxes {
		place, word := first+i, int(m.Tokens[first+i])
		x, y := box.X+box.Width/2, box.Y+box.Height/2
		if word == word2vec.Stop {
			text.Add(figure.Dot(x, y, 3, s.Theme.Muted.Fade(0.6), palette.Colour{}))
			continue
		}
		colour := s.Theme.Muted
		if from <= place && place <= to {
			if band.Width == 0 || band.Y != box.Y {
				band = box
				under.Add(figure.Shape{})
			}
			band.Width = box.X + box.Width - band.X
			under.Shapes[len(under.Shapes)-1] = pill(grown(band, 2.5), 7, s.Theme.Accent.Fade(0.16)).Rimmed(s.Theme.Accent)
			if colour = s.Theme.Ink; !slices.Contains(u.Window, int32(place)) { // subsampling has dropped it
				colour = s.Theme.Muted
				text.Add(figure.Stroke(colour, 1, box.X+2, y, box.X+box.Width-2, y))
			}
		}
		if fill, isPaired := map[int]palette.Colour{u.At: s.Theme.Ink, u.ContextAt: Pull(s.Theme)}[place]; isPaired {
			colour = s.Theme.Paper
			text.Add(pill(box, 5, fill))
		}
		text.Add(figure.Text(Short(m.Corpus, word), x, y, size, 0.5, colour))
		d.Spots = append(d.Spots, Spot{x, y, word, func() []words.Phrase { return aboutWord(m, word) }})
	}
	d.Layers = []*figure.Layer{under, text, s.lesson(m, u, size, leading)}
	return d
}

func grown(r figure.Rect, by float64) figure.Rect {
	return figure.Rect{X: r.X - by, Y: r.Y - by, Width: r.Width + 2*by, Height: r.Height + 2*by}
}

// layOut returns the page that holds the given token, and that page's first token. A sentence that would
// fit on a line is not broken, and the text's last page takes lines from the one before to be full.
func layOut(c *word2vec.Corpus, at int, width, size, leading float64, lines int) (boxes []figure.Rect, first int) {
	const margin = 4
	widthOf := func(token int32) float64 {
		if token == word2vec.Stop {
			return 0.9 * size
		}
		return textWidth(Short(c, int(token)), size) + 0.45*size
	}
	// A layout begins with a sentence, if one begins nearby.
	start := func(block int) int {
		from := min(block*pageTokens, len(c.Tokens))
		if from > 0 {
			from += slices.Index(c.Tokens[from:min(from+pageTokens/2, len(c.Tokens))], word2vec.Stop) + 1
		}
		return from
	}
	block := at / pageTokens
	if start(block) > at {
		block--
	}
	first = start(block)
	x, lineStarts := float64(margin), []int{0}
	for place := first; place < len(c.Tokens); place++ {
		own := widthOf(c.Tokens[place])
		needed := own
		if place > 0 && c.Tokens[place-1] == word2vec.Stop {
			sentence := widthOf(word2vec.Stop)
			for next := place; c.Tokens[next] != word2vec.Stop && sentence < width; next++ {
				sentence += widthOf(c.Tokens[next])
			}
			if sentence < width-2*margin {
				needed = sentence
			}
		}
		if x+needed > width-margin && x > margin && c.Tokens[place] != word2vec.Stop {
			if len(lineStarts)%lines == 0 && place > at {
				break
			}
			x, lineStarts = margin, append(lineStarts, len(boxes))
		}
		boxes, x = append(boxes, figure.Rect{X: x, Y: float64(len(lineStarts) - 1), Width: own, Height: 1.5 * size}), x+own
	}
	top := max(len(lineStarts)-lines, 0)
	boxes = boxes[lineStarts[top]:]
	for i := range boxes {
		boxes[i].Y = margin + (boxes[i].Y-float64(top))*leading
	}
	return boxes, first + lineStarts[top]
}

// lesson writes, under the text, what the update teaches its word.
func (s Sheet) lesson(m *word2vec.Model, u *word2vec.Update, size, leading float64) *figure.Layer {
	size *= 0.92
	top := s.Height - 1.85*leading
	layer := &figure.Layer{Shapes: []figure.Shape{figure.Stroke(s.Theme.Grid, 1, 0, top, s.Width, top)}}
	rivals := words.Say("every other word").String()
	if !m.Settings.Softmax {
		var drawn []string
		for _, row := range u.Rows {
			drawn = append(drawn, slices.Repeat([]string{Short(m.Corpus, row.Word)}, row.Draws)...)
		}
		rivals = words.List(drawn)
	}
	word := Short(m.Corpus, u.Word)
	for i, line := range []words.Phrase{words.Say("“%v” is near: %v", word, Short(m.Corpus, u.Rows[0].Word)), words.Say("and not near: %v", rivals)} {
		text := []rune(line.String())
		for textWidth(string(text), size) > s.Width && len(text) > 2 {
			text = append(text[:len(text)-2], '…')
		}
		layer.Add(figure.Text(string(text), 4, top+(0.55+0.8*float64(i))*leading, size, 0, []palette.Colour{Pull(s.Theme), Push(s.Theme)}[i]))
	}
	return layer
}
