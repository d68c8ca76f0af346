package levels

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf"
)

// files has a scene for each stop, and the solver's play for it.
//
//go:embed tour/*.json pars.json
var files embed.FS

// Stop is a level of the tour.
type Stop struct {
	ID          string
	Chapter     int    // from 0
	Brings      string // the choice that is new here, if any
	Title, Hint words.Phrase
	Lesson      words.Phrase // shown once the ball has dropped
}

// Chapters are the tour's, by their titles.
var Chapters = []words.Phrase{
	words.Say("Step size"), words.Say("Ravines and momentum"), words.Say("Local minima"),
	words.Say("Saddles and plateaus"), words.Say("Noise and batch size"), words.Say("Adaptive rates and schedules"),
}

// Tour lists the designed levels in order.
var Tour = []Stop{
	{"first-swing", 0, "", words.Say("First swing"), words.Say("Roll to the lowest point."),
		words.Say("Each step is the slope times the learning rate.")},
	{"teacup", 0, "", words.Say("The teacup"), words.Say("Steeper ground makes longer steps."),
		words.Say("The more the ground curves, the lower the rate must be.")},
	{"drive-and-putt", 0, "", words.Say("Drive and putt"), words.Say("One rate may not suit the whole way."),
		words.Say("A high rate covers ground, and a low one settles.")},

	{"gorge", 1, "", words.Say("The gorge"), words.Say("Steep across, gentle along."),
		words.Say("The walls limit the rate, so the floor takes ages. If only the ball kept its speed…")},
	{"heavy-ball", 1, "optimizer", words.Say("Heavy ball"), words.Say("New: momentum. The ball keeps its speed from step to step."),
		words.Say("Momentum adds up the steady pull along the floor, while the zigzags cancel.")},
	{"river-bend", 1, "", words.Say("River bend"), words.Say("A heavy ball is slow to turn, and slow to stop."),
		words.Say("Much momentum for the long run, and less to come to rest.")},

	{"two-lakes", 2, "", words.Say("Two lakes"), words.Say("Move the ball in the tee. Not every hollow is the hole."),
		words.Say("The gradient only leads down the valley that the ball is in, so the start decides.")},
	{"potholes", 2, "", words.Say("Potholes"), words.Say("A slow ball stops in the first dip."),
		words.Say("Speed carries a ball through shallow minima.")},
	{"lake-district", 2, "", words.Say("Lake district"), words.Say("Restarts are cheap here. Scout, and compare the costs."),
		words.Say("With many minima, try several starts and keep the best.")},

	{"mountain-pass", 3, "", words.Say("Mountain pass"), words.Say("The straight way is not always the way down."),
		words.Say("A saddle holds only a ball that arrives dead centre. A start to one side slides off.")},
	{"salt-flat", 3, "", words.Say("Salt flat"), words.Say("Almost level is not quite level."),
		words.Say("On a plateau the gradient is tiny but true, so the rate can be huge.")},
	{"terraces", 3, "", words.Say("Terraces"), words.Say("Take speed from each drop across the next shelf."),
		words.Say("Momentum coasts over level ground, where the gradient gives nothing.")},

	{"census", 4, "", words.Say("The census"), words.Say("This land is a line's error on 64 rows of data. Each step pays for every row."),
		words.Say("An exact gradient is dear. Would a rough one have done?")},
	{"small-change", 4, "batch", words.Say("Small change"), words.Say("New: batch size. Fewer rows a step buy more steps."),
		words.Say("Many rough steps beat a few exact ones.")},
	{"steady-hands", 4, "", words.Say("Steady hands"), words.Say("These rows disagree, and the cup is small."),
		words.Say("Travel on small batches. Arrive on larger ones, or with a lower rate.")},

	{"cliff-and-plain", 5, "", words.Say("Cliff and plain"), words.Say("The slope will change a hundredfold. Follow it with the rate."),
		words.Say("You divided the rate by the size of the slope. An optimizer can do that for you.")},
	{"even-stride", 5, "optimizer", words.Say("Even stride"), words.Say("New: RMSprop and Adam. Their rate sets the step, whatever the slope."),
		words.Say("Dividing by the gradient's recent size gives each parameter a rate of its own.")},
	{"needle", 5, "", words.Say("The needle"), words.Say("An even stride does not know when to stop."),
		words.Say("At a sharp minimum the steps never shrink by themselves, so the rate must.")},
	{"soft-landing", 5, "schedule", words.Say("Soft landing"), words.Say("New: schedules. They lower the rate during a stroke."),
		words.Say("A schedule drives and putts in one run.")},
	{"portland", 5, "", words.Say("Portland"), words.Say("Four real houses, and every tool. Fit price to size."),
		words.Say("Price ≈ $230 a square foot, less $43,000. You have trained a model.")},
}

// Find returns the tour's stop with an ID, or nil.
func Find(id string) *Stop {
	if i := Position(id); i >= 0 {
		return &Tour[i]
	}
	return nil
}

// Position is a stop's index in Tour, or -1.
func Position(id string) int { return slices.IndexFunc(Tour, func(s Stop) bool { return s.ID == id }) }

// Scene returns the stop's scene.
func (s *Stop) Scene() (scene.Scene, error) {
	text, err := files.ReadFile("tour/" + s.ID + ".json")
	if err != nil {
		return scene.Scene{}, err
	}
	return scene.Read(text)
}

func (s *Stop) open() (*golf.Course, error) {
	stored, err := s.Scene()
	if err != nil {
		return nil, err
	}
	c, err := golf.Open(stored)
	if err != nil {
		return nil, err
	}
	var pars map[string][]golf.Move
	text, _ := files.ReadFile("pars.json") // it is embedded
	if err := json.Unmarshal(text, &pars); err != nil {
		return nil, err
	}
	if pars[s.ID] == nil {
		return nil, fmt.Errorf("pars.json has no line for %v", s.ID)
	}
	return c, c.SetPar(pars[s.ID])
}
