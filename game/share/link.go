// Package share packs scenes into links and embed code, and unpacks links, as wasm/src/link.ts and
// sharing.ts do in a page.
package share

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"strings"
	"unicode"

	"downhill/core/words"
)

// Limits of a link.
const (
	MaxScene  = 1_000_000 // bytes of JSON
	MaxLength = 16_000    // of a link that is made, since mail and chat programs cut longer ones
)

const marker = "#scene="

// ErrTooLarge says that a scene can be shared only as a file.
var ErrTooLarge = words.Say("This scene has too much data for a link. Share it as a file, which opens when it is dropped on the lab.")

// Link adds a scene's JSON to the address of a page. With no address, it gives the fragment alone.
func Link(page string, scene []byte) (string, error) {
	if len(scene) > MaxScene {
		return "", ErrTooLarge
	}
	page, _, _ = strings.Cut(page, "#")
	link := page + marker + Deflate(scene)
	if len(link) > MaxLength {
		return "", ErrTooLarge
	}
	return link, nil
}

// Deflate compresses a text with zlib, and writes it in base64url.
func Deflate(text []byte) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(text) // a buffer takes everything
	_ = packer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// IsLink reports whether a text means to be a link, or the fragment of one.
func IsLink(text string) bool {
	return strings.Contains(text, marker) || strings.HasPrefix(strings.TrimSpace(text), marker[1:])
}

// Unpack returns the JSON in a link.
func Unpack(link string) ([]byte, error) {
	_, packed, found := strings.Cut(link, marker)
	if !found {
		packed = strings.TrimPrefix(strings.TrimSpace(link), marker[1:])
	}
	return Inflate(packed)
}

// Inflate undoes Deflate, up to MaxScene bytes. It ignores white space, which mail programs put into long links.
func Inflate(packed string) ([]byte, error) {
	packed = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, packed)
	var scene []byte
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(strings.TrimRight(packed, "="))))
	if err == nil {
		scene, err = io.ReadAll(io.LimitReader(unpacker, MaxScene+1))
	}
	switch {
	case len(scene) > MaxScene:
		return nil, words.Say("It unpacks to more than the limit of 1 MB. Ask for the scene as a file.")
	case err != nil:
		return nil, words.Say("It is damaged or was cut short. Copy all of it, or ask for it again.")
	}
	return scene, nil
}
