package landscape

import (
	_ "embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/game/camera"
	"downhill/game/diorama"
)

//go:embed fog.kage
var fogSource []byte

const plainSource = "//kage:unit pixels\npackage main\nfunc Fragment(_ vec4, _ vec2, colour vec4) vec4 { return colour }"

// Easel paints sketches and veiled land on any image.
type Easel struct {
	mark, fog, plain *ebiten.Shader
	// Without an image of its own, the marks' shader would read whichever was used last, and WebGL
	// refuses to draw if that is the one being painted.
	noDepth *ebiten.Image
}

// NewEasel compiles the shaders.
func NewEasel() (e Easel, err error) {
	e.noDepth = Resized(nil, image.Pt(1, 1))
	if e.mark, err = ebiten.NewShader(markSource); err != nil {
		return e, err
	}
	if e.plain, err = ebiten.NewShader([]byte(plainSource)); err != nil {
		return e, err
	}
	e.fog, err = ebiten.NewShader(fogSource)
	return e, err
}

// Sketch paints one.
func (e Easel) Sketch(on *ebiten.Image, s *diorama.Sketch) {
	if vertices, indices := s.Triangles(); len(indices) > 0 {
		on.DrawTrianglesShader32(native(vertices), indices, e.mark, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{e.noDepth}})
	}
}

// Veil paints land, and fog that goes from a shade to a bright colour.
func (e Easel) Veil(on *ebiten.Image, v *diorama.Veil, lens *camera.Lens, magnify, lineWidth float64, shade, bright palette.Colour) {
	rgb := func(c palette.Colour) []float32 {
		return []float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
	}
	vertices, indices := v.Project(lens, magnify)
	on.DrawTrianglesShader32(native(vertices), indices, e.fog, &ebiten.DrawTrianglesShaderOptions{Uniforms: map[string]any{
		"Bands": 1.5 * terrain.Bands, "IndexEvery": float64(terrain.IndexEvery), "LineWidth": magnify * lineWidth, "Shade": rgb(shade), "Bright": rgb(bright)}})
}

// Sky fills an image with colours that shade into each other from its top to its bottom.
func (e Easel) Sky(on *ebiten.Image, colours ...palette.Colour) {
	var vertices []ebiten.Vertex
	var indices []uint32
	size := on.Bounds().Size()
	for i, c := range colours {
		for _, x := range []int{0, size.X} {
			vertices = append(vertices, ebiten.Vertex{DstX: float32(x), DstY: float32(size.Y*i) / float32(len(colours)-1),
				ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: 1})
		}
		if n := uint32(2 * i); i > 0 {
			indices = append(indices, n-2, n-1, n, n-1, n+1, n)
		}
	}
	on.DrawTrianglesShader32(vertices, indices, e.plain, &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy})
}
