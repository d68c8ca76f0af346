package render

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/words"
	"downhill/game/raster"
)

// margin is round the sheet and between its figures, in CSS pixels.
const margin = 12

// Sheet is figures side by side, above their key.
type Sheet struct {
	*Studio
	figures   []string
	step      *int
	landscape *landscape
	rooms     []figure.Rect // of each figure
}

// EmptyError names a figure that has nothing to show, such as a sweep while a question is open.
type EmptyError string

func (e EmptyError) Error() string {
	return words.Say("The lab has nothing to show in %v for this scene as it stands.", string(e)).String()
}

// panel is a figure or the landscape, at its place on the sheet.
type panel struct {
	box    figure.Rect
	title  string
	figure *figure.Figure
	land   *image.RGBA
}

func (s *Sheet) extent() (width, height float64) {
	return float64(s.Size.X) / s.Scale, float64(s.Size.Y) / s.Scale
}

// layOut shares the sheet among the figures.
func (s *Sheet) layOut() error {
	if err := s.pose(); err != nil {
		return err
	}
	width, height := s.extent()
	controls := s.lab.Controls()
	for _, name := range s.figures {
		if c := controls.Find(idOf(name)); c == nil || !isFigure(c) {
			return words.In("figure", EmptyError(name))
		}
	}
	if key := s.key(controls, width-2*margin, true); key != nil {
		height -= key.Height
	}
	s.rooms = share(s.figures, width, height)
	for i, room := range s.rooms {
		if room.Width < 120 || room.Height < 100 {
			return words.Say("The figures have too little room. Give a larger size, a smaller scale, or fewer figures.")
		}
		if err := s.lab.Do(control.Input{ID: idOf(s.figures[i]), Phase: control.Resize, X: room.Width, Y: room.Height}); err != nil {
			return err
		}
	}
	return nil
}

// share puts up to three figures in a row, and more in a grid.
func share(figures []string, width, height float64) (rooms []figure.Rect) {
	columns := max(len(figures), 1)
	if columns > 3 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	rows := slices.Collect(slices.Chunk(figures, columns))
	weight := func(name string) float64 { return cmp.Or(map[string]float64{"landscape": 1.6}[name], 1) }
	for j, row := range rows {
		total, x, tall := 0.0, float64(margin), (height-margin)/float64(len(rows))
		for _, name := range row {
			total += weight(name)
		}
		for _, name := range row {
			room := figure.Rect{X: x, Y: margin + float64(j)*tall, Width: (width-margin)*weight(name)/total - margin, Height: tall - margin}
			if spare := room.Height - 1.1*room.Width; spare > 0 && len(row) > 1 { // a narrow chart is hard to read
				room.Y, room.Height = room.Y+spare/2, room.Height-spare
			}
			rooms, x = append(rooms, room), x+room.Width+margin
		}
	}
	return rooms
}

// panels describes the sheet as the lab now stands. If that is playing, it has done so for some seconds.
func (s *Sheet) panels(seconds float64, counts bool) (panels []panel) {
	controls := s.lab.Controls()
	for i, name := range s.figures {
		c := controls.Find(idOf(name))
		if c == nil { // the graph, at a step that cannot be worked out
			continue
		}
		p := panel{title: c.Label.String(), figure: c.Figure, box: s.rooms[i]}
		if c.Figure != nil {
			p.box = centred(c.Figure, p.box)
		} else {
			if s.landscape == nil {
				s.landscape = newLandscape(raster.Canvas{Scale: s.Scale}.Pixels(p.box).Size(), s.Scale)
			}
			p.land = s.landscape.paint(s.lab.Picture(), seconds)
		}
		panels = append(panels, p)
	}
	width, height := s.extent()
	if key := s.key(controls, width-2*margin, counts); key != nil {
		panels = append(panels, panel{box: figure.Rect{X: margin, Y: height - key.Height - margin/2, Width: key.Width, Height: key.Height}, figure: key})
	}
	return panels
}

// centred fits a figure that chooses its own size, as the computation graph does, into its room.
func centred(f *figure.Figure, room figure.Rect) figure.Rect {
	shrink := min(room.Width/f.Width, room.Height/f.Height)
	width, height := f.Width*shrink, f.Height*shrink
	return figure.Rect{X: room.X + (room.Width-width)/2, Y: room.Y + (room.Height-height)/2, Width: width, Height: height}
}

// pose goes to the step that a still picture shows.
func (s *Sheet) pose() error {
	s.press("graph-initialise")
	s.seek(*cmp.Or(s.step, new(math.MaxInt32)))
	s.press("graph-forward")
	return s.work(s.figures)
}

func (s *Sheet) still() []panel {
	return s.panels(0, s.step != nil)
}

// PNG paints the sheet.
func (s *Sheet) PNG() []byte { return PNG(s.newEasel().paint(s.still())) }

// SVG writes the sheet. A landscape is an image within it.
func (s *Sheet) SVG() []byte {
	width, height := s.extent()
	var titles []string
	var body []byte
	for _, p := range s.still() {
		if p.title != "" {
			titles = append(titles, p.title)
		}
		if p.land != nil {
			p.figure = figureOf(p.land, p.box)
		}
		body = fmt.Appendf(body, `<g transform="translate(%.2f %.2f) scale(%.4f)">%s</g>`, p.box.X, p.box.Y, p.box.Width/p.figure.Width, SVG(p.figure, p.title, s.Theme.Paper))
	}
	empty := figure.Figure{Width: float64(s.Size.X), Height: float64(s.Size.Y)}
	head := strings.TrimSuffix(empty.Document(strings.Join(titles, "; "), s.Theme.Paper), "</svg>\n")
	return fmt.Appendf(nil, "%s<g transform=\"scale(%.5f)\">%s</g></svg>\n", head, min(empty.Width/width, empty.Height/height), body)
}

func figureOf(land *image.RGBA, box figure.Rect) *figure.Figure {
	rows := slices.Collect(slices.Chunk(land.Pix, land.Stride))
	slices.Reverse(rows)
	return &figure.Figure{Width: box.Width, Height: box.Height, Raster: &figure.Raster{
		Box: figure.Rect{Width: box.Width, Height: box.Height}, Columns: land.Rect.Dx(), Rows: len(rows), Pixels: slices.Concat(rows...)}}
}

// easel paints one sheet after another.
type easel struct {
	raster.Canvas
	paper     palette.Colour
	backdrops map[int]*backdrop
}

func (s *Sheet) newEasel() *easel {
	return &easel{raster.Canvas{Image: image.NewRGBA(image.Rectangle{Max: s.Size}), Scale: s.Scale}, s.Theme.Paper, map[int]*backdrop{}}
}

// paint returns an image that the next call overwrites.
func (e *easel) paint(panels []panel) *image.RGBA {
	e.Fill(e.paper)
	for i, p := range panels {
		pixels := p.land
		if pixels == nil {
			if e.backdrops[i] == nil {
				e.backdrops[i] = &backdrop{}
			}
			pixels = e.backdrops[i].paint(p.figure, e.Scale*p.box.Width/p.figure.Width, e.paper)
		}
		draw.Draw(e.Image, pixels.Rect.Add(e.Pixels(p.box).Min), pixels, image.Point{}, draw.Src)
	}
	return e.Image
}
