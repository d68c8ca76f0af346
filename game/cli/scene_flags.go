package cli

import (
	"encoding/json"
	"reflect"
	"strings"

	"downhill/core/lab"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/source"
)

// SceneFlags change a scene just as the element's attributes of the same names do.
type SceneFlags struct {
	Surface      *string `name:"surface" group:"Scene" placeholder:"NAME" xor:"problem" help:"A built-in surface, such as himmelblau."`
	Dial         *string `name:"dial" group:"Scene" placeholder:"X" help:"The position of its dial."`
	Cost         *string `name:"cost" group:"Scene" placeholder:"FORMULA" xor:"problem" help:"In place of a surface."`
	Example      *string `name:"example" group:"Scene" placeholder:"NAME" xor:"problem" help:"A lecture's table: portland or six-rows."`
	Target       *string `name:"target" group:"Scene" placeholder:"COLUMN" help:"What to predict from a table."`
	Features     *string `name:"features" group:"Scene" placeholder:"COLUMN,..." help:"What to predict it from."`
	Model        *string `name:"model" group:"Scene" placeholder:"NAME" help:"Or a formula over the columns."`
	BatchSize    *string `name:"batch-size" group:"Scene" placeholder:"N" help:"Rows in a step."`
	Optimizer    *string `name:"optimizer" group:"Scene" placeholder:"NAME,..." help:"Several race."`
	LearningRate *string `name:"learning-rate" aliases:"lr" group:"Scene" placeholder:"X,..." help:"One for all, or one for each."`
	Momentum     *string `name:"momentum" group:"Scene" placeholder:"X,..." help:"Likewise."`
	Schedule     *string `name:"schedule" group:"Scene" placeholder:"NAME" help:"Or a formula in lr, t and steps."`
	Steps        *string `name:"steps" group:"Scene" placeholder:"N" help:"The most that a ball takes."`
	Start        *string `name:"start" group:"Scene" placeholder:"x=1,y=2" help:"Put ; between starts, or give '' for none."`
	Range        *string `name:"range" group:"Scene" placeholder:"x=-5..5,..." help:"In view."`
	Show         *string `name:"show" group:"Scene" placeholder:"NAME,..." help:"Such as basins, rain, arrows, lens or log."`

	Camera string `group:"Scene" placeholder:"YAW,PITCH" help:"In degrees, and then a zoom if you like."`
}

func (f SceneFlags) attributes() map[string]string {
	given := map[string]string{}
	for field, value := range reflect.ValueOf(f).Fields() {
		if text, _ := value.Interface().(*string); text != nil {
			given[field.Tag.Get("name")] = *text
		}
	}
	return given
}

// open reads a scene and changes it. It is as given if it was stored, and still has its own problem.
func (f SceneFlags) open(argument string) (s scene.Scene, isAsGiven bool, err error) {
	hasProblem := f.Surface != nil || f.Cost != nil || f.Example != nil
	if argument != "" || !hasProblem {
		var file source.Source
		if file, err = read(argument, words.Say("Give a scene, a table or a link, or else --surface or --cost.")); err != nil {
			return s, false, err
		}
		if s, err = file.SceneFor(strings.TrimSpace(f.attributes()["target"])); err != nil {
			return s, false, err
		}
		isAsGiven = file.IsScene() && !hasProblem
	}
	s, err = f.Change(s)
	return s, isAsGiven, err
}

// Change applies the flags to a scene.
func (f SceneFlags) Change(s scene.Scene) (scene.Scene, error) {
	if f.Camera != "" {
		var numbers []float64
		if json.Unmarshal([]byte("["+f.Camera+"]"), &numbers) != nil || len(numbers) < 2 || len(numbers) > 3 {
			return s, words.In("camera", words.Say("Write it like this: %v.", "-30,45"))
		}
		s.Camera = &picture.Camera{Yaw: numbers[0], Pitch: numbers[1], Zoom: append(numbers, 1)[2]}
	}
	if err := lab.CheckNames(f.attributes()); err != nil {
		return s, err
	}
	return s.With(f.attributes())
}
