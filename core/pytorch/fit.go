package pytorch

import (
	"slices"
	"strconv"
	"strings"

	"downhill/core/formula"
	"downhill/core/words"
)

// MaxNumbers is the most that a script holds, of data and of its batches' rows together.
const MaxNumbers = 5_000_000

// addFit writes the data, the model and the cost.
func (s *script) addFit() error {
	f, batched := s.Fit, s.Fit.IsStochastic()
	columns := append(f.Features(), f.Data.Target.Values)
	count := int64(f.Data.Rows * len(columns))
	if batched {
		count += int64(s.Steps) * int64(f.Spec.BatchSize)
	}
	if count > MaxNumbers {
		return words.Say("A script holds at most %v numbers, for its data and its batches. Use fewer rows or epochs.", MaxNumbers)
	}
	s.add("def read(text, kind):\n    return [[kind(cell) for cell in line.split()] for line in text.strip().splitlines()]\n\n\n")
	s.add("COLUMNS = [%v]\nDATA = torch.tensor(read(\"\"\"", joined(append(f.FeatureNames(), f.Data.Target.Name), quoted))
	for row := range f.Data.Rows {
		gap := byte('\n')
		for _, column := range columns {
			s.text, gap = strconv.AppendFloat(append(s.text, gap), column[row], 'g', -1, 64), ' '
		}
	}
	s.add("\n\"\"\", float))\n")
	if f.Training == nil {
		s.add("TRAINING = list(range(len(DATA)))\n")
	} else {
		s.add("# The other rows are held out.\nTRAINING = read(\"%v\", int)[0]\n", rowList(f.Training))
	}
	if batched {
		s.add("# The rows of each step, as Downhill drew them.\nBATCHES = read(\"\"\"\n")
		for step := 1; step <= s.Steps; step++ {
			s.add("%v\n", rowList(f.Batch(step)))
		}
		s.add("\"\"\", int)\n")
	}
	s.add("rows = TRAINING\n\n\n")
	s.addScaling()
	s.addCost()
	return nil
}

func rowList(rows []int32) string {
	var line []byte
	for _, row := range rows {
		line = append(strconv.AppendInt(line, int64(row), 10), ' ')
	}
	return string(line[:max(len(line)-1, 0)])
}

// addScaling writes the change from the coordinates of descent to the user's units, which is affine.
func (s *script) addScaling() {
	if !s.Fit.Spec.Scale {
		s.add("def parameters(point):\n    return point\n\n\n")
		return
	}
	const far = 1 << 60 // so that taking off the shift costs no digits
	shift := s.Fit.ToUser(make([]float64, len(s.Start)))
	s.add("# Descent moves in scaled coordinates. These turn a point into the model's parameters.\nSHIFT = torch.tensor(%v)\nSCALE = torch.tensor([\n", numbers(shift))
	for i := range shift {
		point := make([]float64, len(shift))
		point[i] = far
		row := s.Fit.ToUser(point)
		for j := range row {
			row[j] = (row[j] - shift[j]) / far
		}
		s.add("    %v,\n", numbers(row))
	}
	s.add("])\n\n\ndef parameters(point):\n    return point @ SCALE + SHIFT\n\n\n")
}

func (s *script) addCost() {
	f := s.Fit
	model, args := f.Model.Formula, slices.Concat(f.Model.Params, f.Model.Inputs)
	if f.IsLogisticRegression() {
		model = &formula.Formula{Statements: []formula.Statement{{Value: model.Statements[0].Value.Args[0]}}}
		s.add("def loss(logit, y):  # the sigmoid is taken here, where it cannot round to 0 or 1\n" +
			"    return torch.nn.functional.binary_cross_entropy_with_logits(logit, y, reduction=\"none\")\n\n\n")
	} else {
		s.add("%v", function("loss", []string{"yhat", "y"}, f.Loss))
	}
	s.add("%vdef objective(point):\n    params, batch = parameters(point), DATA[rows].T\n    cost = loss(model(*params, *batch[:-1]), batch[-1]).mean()\n", function("model", args, model))
	if f.Spec.L1 > 0 || f.Spec.L2 > 0 {
		s.add("    weights = params[[%v]]\n    cost = cost + %v * weights.abs().sum() + %v * (weights**2).sum() / 2\n",
			strings.ReplaceAll(rowList(f.Model.Penalised()), " ", ", "), number(f.Spec.L1), number(f.Spec.L2))
	}
	s.add("    return cost\n\n\n")
}
