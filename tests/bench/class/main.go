// Command class reads a scene with an exercise, and prints a JSON list of so many results for it, each with a rate of its own.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"downhill/core/exercise"
	"downhill/core/lab"
	"downhill/core/optimizer"
	"downhill/core/scene"
)

func main() {
	count := flag.Int("students", 1, "")
	flag.Parse()
	if err := printResults(*count); err != nil {
		log.Fatal(err)
	}
}

func printResults(count int) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	s, err := scene.Read(text)
	if err != nil {
		return err
	}
	l, err := lab.New(s, lab.Viewer{})
	if err != nil {
		return err
	}
	var notes struct{ Exercise string }
	if err := json.Unmarshal([]byte(l.Notes()), &notes); err != nil {
		return err
	}
	files := make([]string, count)
	for i := range files {
		r := exercise.Result{Name: fmt.Sprint("Student ", i), Exercise: notes.Exercise, Starts: l.Scene().Starts, Scale: s.Data.Scale,
			Methods: []optimizer.Method{{Optimizer: "gd", LearningRate: 0.1 + float64(i)/float64(count)}}}
		files[i] = string(r.File())
	}
	return json.NewEncoder(os.Stdout).Encode(files)
}
