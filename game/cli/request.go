package cli

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"downhill/core/api"
	"downhill/core/descent"
	"downhill/core/words"
)

// A command's fields are its flags and, as JSON, the options of its call to core/api, which checks them.

// number is a flag that may be left out.
type number = *api.Number

type methodFlags struct {
	Optimizer    string `json:"optimizer,omitempty" placeholder:"NAME" help:"${optimizers}, or a rule."`
	LearningRate number `json:"learningRate,omitempty" aliases:"lr" placeholder:"X" help:"Without one, Downhill chooses, and says what."`
	Schedule     string `json:"schedule,omitempty" placeholder:"NAME" help:"${schedules}, or a formula in lr, t and steps."`
	Steps        number `json:"steps,omitempty" placeholder:"N" help:"Take exactly this many. By default the run goes on until it has a verdict."`
	Tolerance    number `json:"tolerance,omitempty" placeholder:"X" help:"Stop this near a minimum, as a share of each parameter's size."`
	OneByOne     bool   `json:"oneByOne,omitempty" help:"Make the classic mistake: update the parameters one after the other."`

	Momentum    number `json:"momentum,omitempty" group:"Settings" placeholder:"X" help:"For momentum and nesterov."`
	Beta1       number `json:"beta1,omitempty" name:"beta1" group:"Settings" placeholder:"X" help:"Memory of the gradient."`
	Beta2       number `json:"beta2,omitempty" name:"beta2" group:"Settings" placeholder:"X" help:"Memory of its square."`
	Rho         number `json:"rho,omitempty" group:"Settings" placeholder:"X" help:"Memory of the squared gradient."`
	Epsilon     number `json:"epsilon,omitempty" group:"Settings" placeholder:"X" help:"Guard against division by zero."`
	WeightDecay number `json:"weightDecay,omitempty" group:"Settings" placeholder:"X" help:"For adamw and lion."`
	Decay       number `json:"decay,omitempty" group:"Settings" placeholder:"X" help:"Of the rate, in a schedule."`
	Period      number `json:"period,omitempty" group:"Settings" placeholder:"N" help:"In steps, of a schedule."`
}

// start is pairs such as x=1, or the name of a kind of start.
type start []string

func (s start) isKind() bool { return len(s) == 1 && !strings.Contains(s[0], "=") }

// MarshalJSON keeps the names in order.
func (s start) MarshalJSON() ([]byte, error) {
	if s.isKind() {
		return json.Marshal(s[0])
	}
	point, err := s.point()
	if err != nil {
		return nil, err
	}
	return json.Marshal(point)
}

func (s start) point() (point api.Point, err error) {
	for _, pair := range s {
		name, text, _ := strings.Cut(pair, "=")
		var value api.Number
		if value.UnmarshalJSON([]byte(strings.Replace(strings.TrimSpace(text), "−", "-", 1))) != nil {
			return point, words.In("start", words.Say("Write it like this: %v.", "x=1,y=2"))
		}
		point.Names, point.Values = append(point.Names, strings.TrimSpace(name)), append(point.Values, value)
	}
	return point, nil
}

func call(function func(api.Call) (api.Reply, error), flags any, data []byte, pulse descent.Pulse) (api.Reply, error) {
	options, err := json.Marshal(flags)
	if err != nil {
		return api.Reply{}, err
	}
	return function(api.Call{Options: options, Data: data, Pulse: pulse})
}

// printReply writes a result with its arrays as further fields, as the JavaScript API gives it.
func (t *terminal) printReply(reply api.Reply) error {
	text, err := json.Marshal(reply.Result)
	for _, name := range slices.Sorted(maps.Keys(reply.Arrays)) {
		if err == nil {
			text, err = appendField(text, name, reply.Arrays[name])
		}
	}
	if err != nil {
		return Unavailable(err)
	}
	return t.write(t.out, append(text, '\n'))
}

func appendField(object []byte, name string, value any) ([]byte, error) {
	object = append(object[:len(object)-1], `,"`+name+`":`...)
	numbers, isNumbers := value.([]float64)
	if !isNumbers {
		text, err := json.Marshal(value)
		return append(append(object, text...), '}'), err
	}
	object = append(object, '[')
	for i, x := range numbers {
		if i > 0 {
			object = append(object, ',')
		}
		text, _ := api.Number(x).MarshalJSON() // which takes any number
		object = append(object, text...)
	}
	return append(object, "]}"...), nil
}
