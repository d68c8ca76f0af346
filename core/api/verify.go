package api

import (
	"encoding/json"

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
	s, err := scene.Read(lecturers)
	if err != nil {
		return Reply{}, words.In("scene", err)
	}
	marker, err := lab.NewMarker(s)
	if err != nil {
		return Reply{}, words.In("scene", err)
	}
	defer marker.Close()
	mark, err := marker.Verify(result, call.Pulse)
	return Reply{Result: mark}, err
}
