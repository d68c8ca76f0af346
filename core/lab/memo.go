package lab

import (
	"sync/atomic"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/words"
)

// memo keeps the value that was last made, for as long as the key that it was made for is the same.
type memo[V any] struct {
	key   any
	value V
}

func (m *memo[V]) get(key any, makeValue func() V) V {
	if m.key != key {
		m.value, m.key = makeValue(), key
	}
	return m.value
}

// serials name subjects and runs within keys that are text.
var serials atomic.Int64

// keyOf joins comparable values into one.
func keyOf(parts ...any) any {
	var key [8]any
	copy(key[:len(parts)], parts)
	return key
}

// drawn is everything that is dear to make and often asked for.
type drawn struct {
	language        *words.Catalogue // that its text is in
	steps           memo[*control.Control]
	land            memo[*picture.Land]
	cast            memo[*picture.Cast]
	cue             memo[*picture.Cue]
	tint            memo[*picture.Tint]
	moment          memo[*moment]
	reading, rule   memo[*control.Control]
	gentlePit       memo[int]
	limit, lossBase memo[float64]
	field           memo[*terrain.Field]
	batchSlopes     memo[[]picture.Stroke]
	log             memo[*control.Control]
	light           memo[[]float32]
	contours        memo[[][]float32]
	figures         map[string]*sheet
}

// followLanguage forgets whatever was drawn in another language.
func (l *Lab) followLanguage() {
	if l.drawn.language != words.Spoken() {
		l.drawn, l.editor.framed = drawn{language: words.Spoken()}, nil
	}
}

// sheet is the parts of one figure, by name.
type sheet struct {
	plot   memo[figure.Plot]
	raster memo[*figure.Raster]
	layers map[any]*memo[*figure.Layer]
}

func (l *Lab) sheet(id string) *sheet {
	if l.drawn.figures[id] == nil {
		if l.drawn.figures == nil {
			l.drawn.figures = map[string]*sheet{}
		}
		l.drawn.figures[id] = &sheet{layers: map[any]*memo[*figure.Layer]{}}
	}
	return l.drawn.figures[id]
}

// layer returns the named layer, drawn anew only if the plot or the key has changed.
func (s *sheet) layer(name, key any, draw func() *figure.Layer) *figure.Layer {
	if s.layers[name] == nil {
		s.layers[name] = &memo[*figure.Layer]{}
	}
	return s.layers[name].get(keyOf(s.plot.value, key), draw)
}
