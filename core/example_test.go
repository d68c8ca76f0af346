package core_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/lab"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/terrain"
)

func Example_minimize() {
	run, err := descent.Minimize("(x-1)^2 + 3y^2", map[string]float64{"x": 0, "y": 2}, optimizer.Method{}, descent.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %v %.4f\n", run.Status, run.Names, run.Params)
	// Output: converged [x y] [1.0000 0.0000]
}

func Example_gradient() {
	problem, err := descent.Parse("x^2*y + 3y", []string{"x", "y"})
	if err != nil {
		log.Fatal(err)
	}
	at := []float64{1, 2}
	fmt.Println(problem.Costs(at)[0], problem.Slopes(at)[0], problem.Hessian(at))
	// Output: 8 [4 4] [[4 2] [2 0]]
}

func Example_ownRule() {
	method := optimizer.Method{Optimizer: "theta = theta - lr*sign(g)", LearningRate: 0.25}
	run, err := descent.Minimize("x^2", map[string]float64{"x": 1}, method, descent.Options{Steps: 3, Exactly: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Path.Rows())
	// Output: [[1] [0.75] [0.5] [0.25]]
}

func Example_mistake() {
	_, err := descent.Minimize("sine(x)", nil, optimizer.Method{}, descent.Options{})
	fmt.Println(err)
	// Output: At character 1: sine is not a function. Did you mean sin?
}

func Example_cancel() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := descent.Minimize("x^4", map[string]float64{"x": 1}, optimizer.Method{}, descent.Options{Pulse: func(float64) error { return ctx.Err() }})
	fmt.Println(err)
	// Output: context canceled
}

func Example_fit() {
	homes, err := table.Read([]byte("size,price\n2104,460\n1416,232\n1534,315\n852,178\n"), table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	f, err := fit.New(homes, fit.Spec{Target: table.Name("price"), Scale: true})
	if err != nil {
		log.Fatal(err)
	}
	run, err := f.Train(f.Start(), optimizer.Method{}, descent.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v: %v with %.4f\n", run.Status, f.Model, f.ToUser(run.Params))
	// Output: converged: theta0 + theta1*size with [-42.7833 0.2296]
}

func Example_basins() {
	method := optimizer.Method{LearningRate: 0.05}
	problem, err := descent.Parse("(x^2 - 1)^2 + y^2", nil)
	if err != nil {
		log.Fatal(err)
	}
	runner, err := descent.NewRunner(problem, method)
	if err != nil {
		log.Fatal(err)
	}
	view := terrain.Slice([]float64{0, 0}, 0, 1, [2]terrain.Interval{{-0.5, 1.5}, {-1, 1}})
	found, err := basin.Find(runner, basin.Request{Plane: view, Scale: []float64{2, 2}, Size: 64, Steps: 500, Method: method})
	if err != nil {
		log.Fatal(err)
	}
	for _, minimum := range found.Minima {
		fmt.Printf("%.0f%% reach %.2f\n", 100*minimum.Share, minimum.At)
	}
	// Unordered output:
	// 25% reach [-1.00 0.00]
	// 75% reach [1.00 0.00]
}

func Example_scene() {
	s, err := scene.Read([]byte(`{"surface": "bowl", "methods": [{"learningRate": 0.5}], "starts": [{"x": 2, "y": 1}]}`))
	if err != nil {
		log.Fatal(err)
	}
	theme := palette.Themes["light"]
	l, err := lab.New(s, lab.Viewer{Theme: theme, Still: true})
	if err != nil {
		log.Fatal(err)
	}
	defer l.Close()
	for l.Work(time.Second) {
	}
	svg := l.Controls().Find("loss").Figure.Document("Loss", theme.Paper)
	fmt.Println(l.Verdict(), strings.HasPrefix(svg, "<svg"))
	// Output: Converged in 1 step to a minimum at x = 0, y = 0, with cost 0. true
}
