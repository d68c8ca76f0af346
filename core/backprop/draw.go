package backprop

import (
	"math"
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/words"
)

// looks gives each Role the lecture's colour, and a shape and a name so that colour is never needed.
var looks = [...]struct {
	fill, text palette.Colour
	corner     float64 // how much of it is cut, as a share of half the height
	facets     int
	name       words.Phrase
}{
	Input:     {palette.Hex(0xf79a3e), palette.Night, 0, 1, words.Say("input")},
	Parameter: {palette.Hex(0x17663a), palette.White, 1, 8, words.Say("parameter")},
	Model:     {palette.Hex(0xb4e3a2), palette.Night, 0.45, 5, words.Say("model")},
	Loss:      {palette.Hex(0xffe14d), palette.Night, 1, 1, words.Say("loss")},
}

// drawing measures in units of the font's size.
type drawing struct {
	*Walk
	Stage
	palette.Theme
	em, width float64
	members   map[*Node][]*Node // nil unless the graph is summed up
	layer     figure.Layer
	routes    []route
	taken     []figure.Rect // by nodes and labels
}

// Figure draws a stage in a width, and takes the height that it needs. With partials, each edge on a
// path to a parameter is named; without, it has a bare number once that is known. The caption is
// zero unless the graph had to be summed up.
func (w *Walk) Figure(s Stage, partials bool, width float64, theme palette.Theme) (f *figure.Figure, caption words.Phrase) {
	const top, gap = 0.5, 7.4
	d := &drawing{Walk: w, Stage: s, Theme: theme}
	var layers []*layer
	for d.em = min(max(width/34, 12), 20) * theme.TextScale; ; d.em *= 0.9 {
		d.width = width / d.em
		if layers = w.arrange(d.width, top, gap); d.em < 13 || layers != nil && layers[len(layers)-1].bottom == top+nodeHeight {
			break
		}
	}
	if layers == nil {
		var summary *Graph
		summary, d.members = w.summary()
		d.em = min(width/18, 16*theme.TextScale)
		d.width, layers = width/d.em, summary.arrange(width/d.em, top, gap/2)
		caption = words.Say("The graph has %v nodes, too many to draw here, so those of a kind are drawn as one.", len(w.Nodes))
	}
	for _, l := range layers {
		for _, to := range l.spots {
			if to.node != nil {
				d.taken = append(d.taken, figure.Rect{X: to.x - to.width/2, Y: to.y, Width: to.width, Height: nodeHeight + tagRoom})
				for _, e := range to.node.Edges {
					d.routes = append(d.routes, d.edge(e, layers))
				}
			}
		}
	}
	if d.members == nil {
		d.labelEdges(partials)
	}
	for _, l := range layers {
		for _, s := range l.spots {
			if s.node != nil {
				d.node(s)
			}
		}
	}
	height := d.legend(layers[0].bottom + 1.8)
	for i := range d.layer.Shapes {
		shape := &d.layer.Shapes[i]
		shape.Width *= d.em
		for j := range shape.Points {
			shape.Points[j] *= float32(d.em)
		}
	}
	return &figure.Figure{Width: width, Height: math.Ceil(height * d.em), Layers: []*figure.Layer{&d.layer}}, caption
}

// route is an edge, with the points of its first curve between two layers.
type route struct {
	*Edge
	curve []float64
}

const curvePoints = 21

func (d *drawing) edge(e *Edge, layers []*layer) route {
	from := layers[e.From.height].find(e.From, nil)
	line := []float64{from.x, from.y + nodeHeight}
	for height := e.From.height - 1; height >= e.To.height; height-- {
		to, end := layers[height].find(nil, e), 0.0
		if to == nil { // the edges into a node fan out along its top
			to = layers[height].find(e.To, nil)
			end = (from.x - to.x) / (math.Abs(from.x-to.x) + 9) * to.width * 0.45
			if to.y > to.top { // it must pass between the raised nodes
				end = 0
			}
		}
		for i := range curvePoints {
			t := float64(i) / (curvePoints - 1)
			across := 0.45*t + 0.55*t*t*(3-2*t)
			line = append(line, from.x+(to.x+end-from.x)*across, from.bottom+(to.top-from.bottom)*t)
		}
		if from = to; to.node == nil {
			line = append(line, to.x, to.bottom)
		} else if to.y > to.top {
			line = append(line, to.x+end, to.y)
		}
	}
	colour, width := d.Muted.Mix(d.Paper, 0.35), 0.09
	active := d.members == nil && d.follows(e)
	if active {
		colour, width = d.Accent, 0.17
	}
	d.layer.Add(figure.Stroke(colour, width, line...))
	// Values flow down and slopes flow up.
	tip, back := len(line)-2, len(line)-4
	if d.Phase >= Partials && e.From.varies {
		tip, back = 2, 4
		for line[tip+1] < line[1]+tagRoom {
			tip, back = back, back+2
		}
	}
	x, y := line[tip], line[tip+1]
	length := math.Hypot(x-line[back], y-line[back+1]) / (0.45 + width)
	dx, dy := (x-line[back])/length, (y-line[back+1])/length
	d.layer.Add(figure.Shape{Kind: figure.Polygon, Colour: colour, Points: figure.Points(x, y, x-dx-dy*0.45, y-dy+dx*0.45, x-dx+dy*0.45, y-dy-dx*0.45)})
	return route{e, line[2 : 2+2*curvePoints]}
}

func clipped(name string) string {
	return words.Clipped(name, 10)
}

func (d *drawing) body(r figure.Rect, role Role) figure.Shape {
	look := looks[role]
	if look.corner == 0 {
		return figure.Box(r, look.fill).Rimmed(look.fill.Mix(d.Ink, 0.5))
	}
	return figure.Rounded(r, look.corner*min(r.Width, r.Height)/2, look.facets, look.fill).Rimmed(look.fill.Mix(d.Ink, 0.5))
}

// fitted is centred text, made smaller if it must be.
func fitted(text string, x, y, size, width float64, colour palette.Colour) figure.Shape {
	return figure.Text(text, x, y, min(size, width/figure.TextWidth(text, 1)), 0.5, colour)
}

func (d *drawing) node(s *spot) {
	n, group := s.node, d.members[s.node]
	if len(group) == 1 {
		n = group[0]
	}
	box := figure.Rect{X: s.x - s.width/2, Y: s.y, Width: s.width, Height: nodeHeight}
	value, tag := "", ""
	switch i := slices.Index(d.params, n); {
	case len(group) > 1:
		value = words.Say("%v of them", len(group)).String()
	case d.Phase == Update && i >= 0 && d.to != nil:
		tag, value = apart(d.from[i], d.to[i], 3)
		tag = words.Say("was %v", tag).String()
	case d.knowsValue(d.Stage, n) && n.Role == Input:
		value = words.Digits(d.drawn[n.value], 5)
	case d.knowsValue(d.Stage, n):
		if value = words.Digits(d.drawn[n.value], 3); d.knowsSlope(n) {
			tag = "∇ " + words.Digits(d.drawn[n.slope], 3)
		}
	}
	if d.At != nil && d.Phase != Partials && (d.worksOn(n) || slices.ContainsFunc(group, d.worksOn)) {
		halo := d.body(box, n.Role)
		halo.Outline, halo.Width = d.Accent, 0.5
		gap := halo
		gap.Points, gap.Outline, gap.Width = slices.Clone(halo.Points), d.Paper, 0.2
		d.layer.Add(halo, gap)
	}
	colour, name, y := looks[n.Role].text, clipped(n.label()), s.y+nodeHeight/2
	if d.layer.Add(d.body(box, n.Role)); value != "" {
		d.layer.Add(fitted(value, s.x, y+0.6, 1.1, s.width-0.9, colour))
		y -= 0.68
	}
	if d.layer.Add(fitted(name, s.x, y, 1.15, s.width-0.7, colour)); tag != "" {
		width := min(figure.TextWidth(tag, 0.85)+0.5, s.width+0.2)
		d.layer.Add(figure.Rounded(figure.Rect{X: s.x - width/2, Y: s.y + nodeHeight - 0.1, Width: width, Height: tagRoom}, 0.3, 3, d.Ink),
			fitted(tag, s.x, s.y+nodeHeight-0.1+tagRoom/2, 0.85, width, d.Paper))
	}
}

// legend names the roles that the graph has, and returns where it ends.
func (d *drawing) legend(y float64) float64 {
	const size, swatch = 0.85, 1.5
	names, width := [len(looks)]string{}, 0.0
	for _, n := range d.Nodes {
		names[n.Role] = looks[n.Role].name.String()
	}
	if d.fit == nil {
		if names[Loss] = words.Say("cost").String(); names[Model] != "" {
			names[Model] = words.Say("term").String()
		}
	}
	for _, name := range names {
		if name != "" {
			width += swatch + figure.TextWidth(name, size) + 0.9
		}
	}
	scale := min(d.width/width, 1)
	x := (d.width - width*scale + 0.6) / 2
	for role, name := range names {
		if name != "" {
			d.layer.Add(d.body(figure.Rect{X: x, Y: y - 0.45, Width: swatch * scale, Height: 0.9}, Role(role)),
				figure.Text(name, x+(swatch+0.3)*scale, y, size*scale, 0, d.Muted))
			x += (swatch + figure.TextWidth(name, size) + 0.9) * scale
		}
	}
	if d.Phase >= Partials {
		d.layer.Add(fitted(words.Say("∇ is the slope of %v by that node", clipped(d.result().label())).String(), d.width/2, y+1.4, size, d.width, d.Muted))
	}
	return y + 2.1
}
