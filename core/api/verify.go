package api

import (
	"bytes"
	"encoding/json"
	"sync/atomic"

	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/core/words"
)

// document is a file's text, or the value that the text stands for.
type document []byte

func (d *document) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*d = document(text)
	return nil
}

// Verify replays a student's result on the lecturer's scene. A bad result is a mark, and no error.
func Verify(call Call) (Reply, error) {
	var lecturers, result document
	if err := (options{"scene": &lecturers, "result": &result}).read(call.Options, "scene", "result"); err != nil {
		return Reply{}, err
	}
	marker, err := prepareMarker(lecturers)
	if err != nil {
		return Reply{}, words.In("scene", err)
	}
	mark, err := marker.Verify(result, call.Pulse)
	if err != nil {
		marker.Close()
		return Reply{}, err
	}
	latestMarker.Store(marker)
	return Reply{Result: mark}, nil
}

// A class is marked against one scene, and opening that takes far longer than a result does.
// A call takes this for itself while it runs, since calls can overlap.
var latestMarker atomic.Pointer[preparedMarker]

type preparedMarker struct {
	*lab.Marker
	scene document
}

func prepareMarker(text document) (*preparedMarker, error) {
	if p := latestMarker.Swap(nil); p != nil && bytes.Equal(p.scene, text) {
		return p, nil
	}
	s, err := scene.Read(text)
	if err != nil {
		return nil, err
	}
	marker, err := lab.NewMarker(s)
	return &preparedMarker{marker, text}, err
}
