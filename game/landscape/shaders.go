package landscape

import (
	_ "embed"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	//go:embed land.kage
	landSource []byte
	//go:embed depth.kage
	depthSource []byte
	//go:embed mark.kage
	markSource []byte
)

type shaders struct{ land, depth, mark *ebiten.Shader }

func compileShaders() (s shaders, err error) {
	if s.land, err = ebiten.NewShader(landSource); err != nil {
		return s, err
	}
	if s.depth, err = ebiten.NewShader(depthSource); err != nil {
		return s, err
	}
	s.mark, err = ebiten.NewShader(markSource)
	return s, err
}
