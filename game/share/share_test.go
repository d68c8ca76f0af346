package share_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/share"
)

const bowl = `{"surface":"bowl"}`

// fromNode is bowl, packed as docs/scenes.md says.
const fromNode = "#scene=eJyrViouLUpLTE5VslJKyi_PUaoFAD12Blg"

func TestLinksOpenHoweverTheyArrive(t *testing.T) {
	made, err := share.Link("https://example.org/lab/#old", []byte(bowl))
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(made, "https://example.org/lab/#scene="))
	for _, link := range []string{made, fromNode, fromNode[1:], " " + fromNode[:20] + "\r\n" + fromNode[20:] + "\n"} {
		require.True(t, share.IsLink(link), link)
		scene, err := share.Unpack(link)
		require.NoError(t, err, link)
		assert.JSONEq(t, bowl, string(scene))
	}
}

func TestALinkThatIsCutShortIsRefused(t *testing.T) {
	for end := len("#scene="); end < len(fromNode); end++ {
		_, err := share.Unpack(fromNode[:end])
		assert.ErrorContains(t, err, "cut short", end)
	}
}

func spaces(count int) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(bytes.Repeat([]byte(" "), count))
	_ = packer.Close()
	return "#scene=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestLimits(t *testing.T) {
	scene, err := share.Unpack(spaces(share.MaxScene))
	require.NoError(t, err)
	assert.Len(t, scene, share.MaxScene)
	_, err = share.Unpack(spaces(share.MaxScene + 1))
	require.ErrorContains(t, err, "limit of 1 MB")

	noise := make([]byte, share.MaxLength)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	_, err = share.Link("", noise)
	assert.ErrorIs(t, err, share.ErrTooLarge)
}

func TestMarkupStaysText(t *testing.T) {
	scene := []byte(`{"cost":"</script><b>"}`)
	for _, form := range []string{"tag", "iframe"} {
		code, err := share.Pack(`https://example.org/"><b>`, scene, share.Packing{Form: form, Title: `"><b>`})
		require.NoError(t, err)
		assert.NotContains(t, code, "<b>")
		assert.Contains(t, code, "&lt;b&gt;/dist/e")
	}
}

func TestATagIsInASCII(t *testing.T) {
	code, err := share.Pack("", []byte(`{"cost":"θ^2 + 𝑥"}`), share.Packing{Form: "tag"})
	require.NoError(t, err)
	assert.Contains(t, code, `{"cost":"\u03b8^2 + \ud835\udc65"}`)
}

func FuzzUnpack(f *testing.F) {
	f.Add(fromNode)
	f.Add(spaces(share.MaxScene + 1))
	f.Fuzz(func(t *testing.T, text string) {
		if scene, err := share.Unpack(text); err == nil {
			require.LessOrEqual(t, len(scene), share.MaxScene)
		}
		if link, err := share.Link("", []byte(text)); err == nil {
			scene, err := share.Unpack(link)
			require.NoError(t, err)
			require.Equal(t, text, string(scene))
		}
	})
}
