package landscape

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShadersCompile(t *testing.T) {
	_, err := compileShaders()
	require.NoError(t, err)
	_, err = NewEasel()
	require.NoError(t, err)
}
