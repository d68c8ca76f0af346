package landscape

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestShadersCompile(t *testing.T) {
	_, err := compileShaders()
	assert.NoError(t, err)
}
