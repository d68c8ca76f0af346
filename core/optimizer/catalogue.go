// Package optimizer holds update rules and learning-rate schedules. Both are formulas, so the rule
// that a student reads is the rule that runs.
package optimizer

import "downhill/core/words"

// Preset is a named rule or schedule.
type Preset struct {
	Name     string
	Title    words.Phrase
	Text     string
	Defaults map[string]float64 // where they differ from those in Settings

	// Rate is an optimizer's usual learning rate, or 0 if that depends on how steep the surface is.
	Rate float64
	// Stride is a rate that shows such an optimizer well in a view of width 1, if its steps are
	// about as long as its rate.
	Stride float64
	// Stable is a formula in the settings. The optimizer settles in a minimum only if the learning
	// rate times the largest curvature there is below it.
	Stable string
	// Torch is the optimizer in torch.optim, if that has it. Settings go by their names.
	Torch string
}

const adamMoments = "m = beta1*m + (1 - beta1)*g\nv = beta2*v + (1 - beta2)*g^2\n"

const adamStep = "theta = theta - lr/(1 - beta1^t)*m/(sqrt(v/(1 - beta2^t)) + epsilon)"

// Optimizers follow torch.optim in their rules and defaults, except Lion (Chen et al., 2023) and
// the last two, which it does not have.
var Optimizers = []Preset{
	{Name: "gd", Title: words.Say("Gradient descent"), Stable: "2",
		Torch: "SGD([theta], lr)",
		Text:  "theta = theta - lr*g"},
	{Name: "momentum", Title: words.Say("Momentum"), Stable: "if(momentum < 1, 2(1 + momentum), 0)",
		Torch: "SGD([theta], lr, momentum=momentum)",
		Text:  "v = momentum*v + g\ntheta = theta - lr*v"},
	{Name: "nesterov", Title: words.Say("Nesterov"), Stable: "2(1 + momentum)/(1 + 2momentum)",
		Torch: "SGD([theta], lr, momentum=momentum, nesterov=momentum > 0)",
		Text:  "v = momentum*v + g\ntheta = theta - lr*(g + momentum*v)"},
	{Name: "adagrad", Title: words.Say("AdaGrad"), Rate: 0.01, Stride: 0.07, Defaults: map[string]float64{"epsilon": 1e-10},
		Torch: "Adagrad([theta], lr, eps=epsilon)",
		Text:  "s = s + g^2\ntheta = theta - lr*g/(sqrt(s) + epsilon)"},
	{Name: "rmsprop", Title: words.Say("RMSprop"), Rate: 0.01, Stride: 0.007, Defaults: map[string]float64{"rho": 0.99},
		Torch: "RMSprop([theta], lr, alpha=rho, eps=epsilon)",
		Text:  "s = rho*s + (1 - rho)*g^2\ntheta = theta - lr*g/(sqrt(s) + epsilon)"},
	{Name: "adadelta", Title: words.Say("Adadelta"), Rate: 1, Defaults: map[string]float64{"epsilon": 1e-6},
		Torch: "Adadelta([theta], lr, rho=rho, eps=epsilon)",
		Text:  "s = rho*s + (1 - rho)*g^2\nd = sqrt(u + epsilon)/sqrt(s + epsilon)*g\nu = rho*u + (1 - rho)*d^2\ntheta = theta - lr*d"},
	{Name: "adam", Title: words.Say("Adam"), Rate: 0.001, Stride: 0.025,
		Torch: "Adam([theta], lr, betas=(beta1, beta2), eps=epsilon)",
		Text:  adamMoments + adamStep},
	{Name: "adamw", Title: words.Say("AdamW"), Rate: 0.001, Stride: 0.025,
		Torch: "AdamW([theta], lr, betas=(beta1, beta2), eps=epsilon, weight_decay=weightDecay)",
		Text:  adamMoments + "theta = theta*(1 - lr*weightDecay)\n" + adamStep},
	{Name: "nadam", Title: words.Say("NAdam"), Rate: 0.002, Stride: 0.025,
		Torch: "NAdam([theta], lr, betas=(beta1, beta2), eps=epsilon)",
		Text: adamMoments + `mu = beta1*(1 - 0.96^(0.004t)/2)
nu = beta1*(1 - 0.96^(0.004(t + 1))/2)
p = if(t == 1, 1, p)*mu
d = nu*m/(1 - p*nu) + (1 - mu)*g/(1 - p)
theta = theta - lr*d/(sqrt(v/(1 - beta2^t)) + epsilon)`},
	{Name: "radam", Title: words.Say("RAdam"), Rate: 0.001, Stride: 0.025,
		Torch: "RAdam([theta], lr, betas=(beta1, beta2), eps=epsilon)",
		Text: adamMoments + `a = 2/(1 - beta2) - 1
b = a - 2t*beta2^t/(1 - beta2^t)
r = sqrt((b - 4)(b - 2)a/((a - 4)(a - 2)b))
d = if(b > 5, r*sqrt(1 - beta2^t)/(sqrt(v) + epsilon), 1)
theta = theta - lr*d*m/(1 - beta1^t)`},
	{Name: "lion", Title: words.Say("Lion"), Rate: 0.0001, Stride: 0.005, Defaults: map[string]float64{"beta2": 0.99},
		Text: "theta = theta - lr*sign(beta1*m + (1 - beta1)*g)\nm = beta2*m + (1 - beta2)*g"},
	{Name: "newton", Title: words.Say("Newton's method"), Rate: 1,
		Text: "theta = theta - lr*newton"},
	{Name: "linesearch", Title: words.Say("Line search"), Rate: 1,
		Text: "theta = theta - lr*backtrack*g"},
}

// RateInView suggests a rate that shows a rule well in a view of some width, given one that suits gradient descent there.
func (r Recipe) RateInView(width, descentRate float64) float64 {
	switch {
	case r.Rule.Stride > 0:
		return r.Rule.Stride * width
	case r.Rule.Name == "adadelta": // its first steps are a few thousandths of its rate
		return width / 2
	case r.Uses("newton"):
		return 1
	case r.Uses("backtrack"):
		return 10 * descentRate
	case r.Rule.Name != "gd":
		return 0.3 * descentRate
	}
	return descentRate
}

// Schedules give the rate of step t. The first step has t = 1.
var Schedules = []Preset{
	{Name: "constant", Title: words.Say("Constant"), Text: "lr"},
	{Name: "step", Title: words.Say("Step"), Defaults: map[string]float64{"decay": 0.5},
		Text: "lr*decay^floor((t - 1)/period)"},
	{Name: "exponential", Title: words.Say("Exponential"), Text: "lr*decay^(t - 1)"},
	{Name: "1/t", Title: words.Say("1/t"), Defaults: map[string]float64{"period": 1},
		Text: "lr/(1 + (t - 1)/period)"},
	{Name: "cosine", Title: words.Say("Cosine"), Defaults: map[string]float64{"period": wholeRun},
		Text: "lr*(1 + cos(pi*min((t - 1)/period, 1)))/2"},
	{Name: "warmup", Title: words.Say("Warm-up"), Text: "lr*min(t/period, 1)"},
}

// wholeRun stands for the number of steps in the run.
const wholeRun = -1

// Setting is a number that rules and schedules may use.
type Setting struct {
	Name    string
	Title   words.Phrase
	Default float64
	// A value must be at least Least and less than Below.
	Least, Below float64
}

// Settings lists them all.
var Settings = []Setting{
	{"momentum", words.Say("Momentum"), 0.9, 0, 10},
	{"beta1", words.Say("β₁, memory of the gradient"), 0.9, 0, 1},
	{"beta2", words.Say("β₂, memory of its square"), 0.999, 0, 1},
	{"rho", words.Say("ρ, memory of the squared gradient"), 0.9, 0, 1},
	{"epsilon", words.Say("ε, guard against division by zero"), 1e-8, 0, 1e9},
	{"weightDecay", words.Say("Weight decay"), 0.01, 0, 1e9},
	{"decay", words.Say("Decay of the rate"), 0.95, 0, 10},
	{"period", words.Say("Period in steps"), 10, 1, 1e15},
}
