package workbench

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"downhill/game/widget"
)

// BenchmarkFrame times the lab's answer and the widgets' painting, without the landscape.
func BenchmarkFrame(b *testing.B) {
	for _, scale := range []int{1, 2} {
		u := open(b, `{"data": {"example": "portland", "scale": true}, "starts": [{"theta0": 0, "theta1": 0}]}`)
		u.Resize(image.Pt(1400, 880).Mul(scale), float64(scale))
		u.wait()
		measure := func(name string, act func(i int)) {
			b.Run(fmt.Sprint(name, " at ", scale, "x"), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					act(i)
					u.exchange(time.Minute)
					u.show()
					u.Paint()
				}
			})
		}
		measure("scroll", func(i int) { u.Feed(widget.Event{Kind: widget.Wheel, X: 9, Y: 300, Away: float64(i%2*2 - 1)}) })
		measure("step", func(i int) { u.mouse("cursor", float64(i%20)/20+0.02, widget.Down, widget.Up) })
		measure("new rate", func(i int) { u.mouse("rate", float64(i%20)/40+0.1, widget.Down, widget.Up) })
	}
}

// BenchmarkOpen times a table of four columns, until all work on it has ended.
func BenchmarkOpen(b *testing.B) {
	for _, rows := range []int{1000, 100_000, 1_000_000} {
		random, table := rand.New(rand.NewPCG(1, 2)), &strings.Builder{}
		for range rows {
			x := random.Float64()
			fmt.Fprintf(table, "%.4f,%.4f,%.4f,%.4f\n", x, random.Float64(), random.Float64(), 3*x+random.Float64())
		}
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			for b.Loop() {
				u := open(b, bowl)
				u.Open(u.file("table.csv", "a,b,c,y\n"+table.String()))
				u.wait()
				u.Paint()
				u.quit()
			}
		})
	}
}
