package scene

import "downhill/core/terrain"

// Level says how the game plays a scene. The game checks it, and chooses whatever it leaves out.
type Level struct {
	Title string `json:"title,omitempty"`
	Hint  string `json:"hint,omitempty"`

	Tee *[2]terrain.Interval `json:"tee,omitempty"` // in shares of the view, across and along
	Cup float64              `json:"cup,omitempty"` // the hole's radius, as a share of the view

	// These count gradients, or rows if there are BatchSizes.
	Budget  int `json:"budget,omitempty"`
	Stroke  int `json:"stroke,omitempty"`
	Restart int `json:"restart,omitempty"`
	Settle  int `json:"settle,omitempty"` // what a ball must spend inside the cup before it drops

	Rates      *terrain.Interval `json:"rates,omitempty"` // of the optimizers whose steps grow with the slope
	Optimizers []string          `json:"optimizers,omitempty"`
	Schedules  []string          `json:"schedules,omitempty"`
	BatchSizes []int             `json:"batchSizes,omitempty"`
}
