// Command desktop makes the basin map that its argument describes, twice, and prints the map and
// the milliseconds taken as JSON.
package main

import (
	"encoding/json"
	"log"
	"os"
	"time"

	"downhill/core/api"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("Give the options of basins as JSON.")
	}
	var (
		times [2]float64
		reply api.Reply
		err   error
	)
	for i := range times {
		began := time.Now()
		if reply, err = api.Basins(api.Call{Options: []byte(os.Args[1])}); err != nil {
			log.Fatal(err)
		}
		times[i] = time.Since(began).Seconds() * 1000
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"times": times, "result": reply.Result, "arrays": reply.Arrays}); err != nil {
		log.Fatal(err)
	}
}
