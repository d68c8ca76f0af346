package lab_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEmbedCodeCanHoldOneDrawing(t *testing.T) {
	u := open(t, `{`+houses+`}`)
	u.does("share", "embed-part=data")
	part := open(t, u.asks("copy-tag").Text)
	assert.Equal(t, u.text("data"), part.text("data"))
	assert.Nil(t, part.Controls().Find("map"))
	part.control("rate")
	open(t, u.asks("copy-link").Text).control("map")

	u.does("from-formula")
	u.control("embed-part")
	open(t, u.asks("copy-tag").Text).control("map")
}
