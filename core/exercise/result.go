package exercise

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strings"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Limits of a result, in bytes.
const (
	MaxResult = 1 << 18
	MaxName   = 200
)

const (
	format  = "downhill-result"
	version = 1
)

// Result is what a student hands in. It claims nothing: it holds only what a replay needs.
type Result struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Name     string `json:"name"`
	Exercise string `json:"exercise"` // the Digest of all that the lecturer fixed

	Methods   []optimizer.Method   `json:"methods"`
	Starts    []map[string]float64 `json:"starts"`
	Scale     bool                 `json:"scale,omitempty"`
	BatchSize int                  `json:"batchSize,omitempty"`
	Epochs    int                  `json:"epochs,omitempty"`
	Word2vec  *word2vec.Settings   `json:"word2vec,omitempty"`
	Answer    Answer               `json:"answer,omitzero"`

	// Checksum shows up a file that was edited. It is no signature, since anyone can compute it.
	Checksum string `json:"checksum"`
}

// Answer is to a question: how the run ends and in which minimum, or where the step lands.
type Answer struct {
	Status descent.Status `json:"status,omitempty"`
	At     []float64      `json:"at,omitempty"`
}

// Digest is a short name for a value, which must be one that JSON can hold.
func Digest(value any) string {
	text, _ := json.Marshal(value)
	hash := fnv.New64a()
	hash.Write(text)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// File writes the result, with its checksum.
func (r Result) File() []byte {
	r.Format, r.Version, r.Checksum = format, version, ""
	r.Checksum = Digest(r)
	text, _ := json.Marshal(r) // its numbers come from a scene, and are finite
	return append(text, '\n')
}

// IsResult reports whether a file means to be a result.
func IsResult(file []byte) bool {
	return bytes.Contains(file[:min(len(file), MaxResult)], []byte(`"`+format+`"`))
}

// Read returns what it could read even with an error, so that a failure can bear a name.
func Read(file []byte) (r Result, err error) {
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return r, words.Say("This is an archive. Unpack it first.")
	}
	if len(file) > MaxResult || !IsResult(file) {
		return r, words.Say("This is not the result of an exercise.")
	}
	// It may come inside a message, whose lines have been wrapped.
	before, _, _ := bytes.Cut(file, []byte(`"`+format+`"`))
	file = file[max(bytes.LastIndexByte(before, '{'), 0):]
	err = json.NewDecoder(strings.NewReader(strings.ReplaceAll(strings.ReplaceAll(string(file), "\r", ""), "\n", " "))).Decode(&r)
	unsealed := r
	unsealed.Checksum = ""
	switch {
	case len(r.Name) > MaxName:
		return Result{}, words.Say("The name is too long.")
	case r.Version > version:
		return r, words.Say("This result is from a newer Downhill. Update yours to check it.")
	case err != nil || r.Version != version || r.Checksum != Digest(unsealed):
		return r, words.Say("This result has been damaged or altered since it was made.")
	}
	return r, nil
}
