//go:build !js

// Command window opens files in the desktop app, less its window, and prints the milliseconds until
// all work on them has ended and the widgets are painted.
package main

import (
	"fmt"
	"image"
	"log"
	"os"
	"time"

	"downhill/game/jit"
	"downhill/game/source"
	"downhill/game/workbench"
)

// noWindow is never called, as there is no input.
type noWindow struct{ workbench.Window }

func main() {
	if len(os.Args) < 3 {
		log.Fatal("Give a scene file, and a folder for unsaved work. Any further files are dropped on it.")
	}
	jit.Use()
	began := time.Now()
	file, err := source.Read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	bench, err := workbench.New(noWindow{}, workbench.Options{File: &file, Folder: os.Args[2]})
	if err != nil {
		log.Fatal(err)
	}
	bench.Resize(image.Pt(1280, 800), 1)
	for _, path := range os.Args[3:] {
		bench.Open(path)
	}
	for quietTicks := 0; quietTicks < 2; {
		bench.Tick(time.Minute) // which also ends playback
		if bench.Paint(); bench.IsBusy() {
			quietTicks = 0
		} else {
			quietTicks++
		}
	}
	fmt.Println(time.Since(began).Milliseconds())
}
