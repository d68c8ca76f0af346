package descent

import (
	"math"
	"slices"
	"sort"

	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/numeric"
)

// Axis is a principal direction of the surface at a point, and the curvature along it.
type Axis struct {
	Direction []float64
	Curvature float64
}

// maxAxes bounds the work with very many parameters, where only the directions that matter most to
// the gradient are examined.
const maxAxes = 64

// Axes returns the principal axes at a point, the most curved upwards first.
// It returns nil where the curvature is not finite.
func (p *Problem) Axes(at []float64) []Axis {
	return p.axesIn(slices.Repeat([]float64{1}, len(at)), at)
}

// axesIn measures each parameter in the given units.
func (p *Problem) axesIn(units, at []float64) []Axis {
	bend := func(directions ...[]float64) [][]float64 {
		stretched := make([][]float64, len(directions))
		for i, d := range directions {
			stretched[i] = times(d, units)
		}
		bent := p.bend(at, stretched)
		for i := range bent {
			bent[i] = times(bent[i], units)
		}
		return bent
	}
	var basis, matrix [][]float64
	if len(at) <= maxAxes {
		basis = identity(len(at))
		matrix = bend(basis...)
	} else {
		basis, matrix = krylovBasis(times(p.Slopes(at)[0], units), func(d []float64) []float64 { return bend(d)[0] })
	}
	for i, bent := range matrix {
		if !allFinite(bent) {
			return nil
		}
		matrix[i] = make([]float64, len(basis))
		for j := range basis {
			matrix[i][j] = numeric.Dot(bent, basis[j])
		}
	}
	diagonalise(matrix, basis)
	axes := make([]Axis, len(basis))
	for i := range axes {
		axes[i] = Axis{basis[i], matrix[i][i]}
	}
	sort.SliceStable(axes, func(i, j int) bool { return axes[i].Curvature > axes[j].Curvature })
	return axes
}

// krylovBasis spans the gradient and a scattered direction, and what bending makes of them.
// It also returns each of its vectors bent.
func krylovBasis(gradient []float64, bend func([]float64) []float64) (basis, bent [][]float64) {
	for queue, seed := [][]float64{gradient, scattered(len(gradient), 0)}, 1; len(basis) < maxAxes; queue = queue[1:] {
		v := unit(queue[0])
		for pass := 0; pass < 2 && v != nil; pass++ {
			for _, b := range basis {
				v = moved(v, -numeric.Dot(v, b), b)
			}
		}
		if largest(v) < 1e-10 {
			queue, seed = append(queue, scattered(len(gradient), seed)), seed+1
			continue
		}
		basis, bent = append(basis, unit(v)), append(bent, bend(unit(v)))
		queue = append(queue, bent[len(bent)-1])
	}
	return basis, bent
}

// diagonalise applies Jacobi rotations to a symmetric matrix and its basis. A library's routine
// would give different bits on different processors, and lose the small curvatures of a ravine.
func diagonalise(matrix, basis [][]float64) {
	for sweep, turned := 0, true; turned && sweep < 50; sweep++ {
		turned = false
		for i := range matrix {
			for j := range i {
				off := matrix[i][j]
				if math.Abs(off) <= 1e-17*math.Sqrt(math.Abs(matrix[i][i]))*math.Sqrt(math.Abs(matrix[j][j])) {
					continue
				}
				half := (matrix[j][j] - matrix[i][i]) / off / 2
				tangent := math.Copysign(1, half) / (math.Abs(half) + math.Sqrt(float64(half*half)+1))
				cos := 1 / math.Sqrt(float64(tangent*tangent)+1)
				turn := func(a, b *float64) {
					*a, *b = cos*(*a-float64(tangent**b)), cos*(*b+float64(tangent**a))
				}
				for k := range matrix {
					turn(&matrix[i][k], &matrix[j][k])
				}
				for _, row := range matrix {
					turn(&row[i], &row[j])
				}
				for k := range basis[i] {
					turn(&basis[i][k], &basis[j][k])
				}
				matrix[i][j], matrix[j][i], turned = 0, 0, true
			}
		}
	}
}

// Steepest returns the largest size of any curvature at a point, or 0 if that is not finite.
func (p *Problem) Steepest(at []float64) float64 {
	axes := p.Axes(at)
	if len(axes) == 0 {
		return 0
	}
	return max(axes[0].Curvature, -axes[len(axes)-1].Curvature)
}

// maxOnePass is the most parameters whose second derivatives are all averaged in one pass.
const maxOnePass = 24

// bendInOnePass is bend for as many directions as parameters, which would take a pass each.
func (p *Problem) bendInOnePass(at []float64, directions [][]float64) [][]float64 {
	count := len(at)
	if p.curvatures == nil {
		var triangle []*graph.Node
		for i, slope := range p.Gradient {
			triangle = append(triangle, graph.Gradient(slope, p.Params[:i+1])...)
		}
		p.curvatures = kernel.NewMap(p.Shared, p.Params, triangle)
	}
	triangle, matrix := kernel.Columns(count*(count+1)/2, 1), kernel.Columns(count, count)
	p.compute(p.curvatures, transpose([][]float64{at}, count), triangle)
	for i := range count {
		for j := range i + 1 {
			matrix[i][j], matrix[j][i], triangle = triangle[0][0], triangle[0][0], triangle[1:]
		}
	}
	bent := make([][]float64, len(directions))
	for i, d := range directions {
		bent[i] = applied(matrix, d)
	}
	return bent
}

// afterNewtonStep takes it along axes that are in the given units.
func afterNewtonStep(at, slope, units []float64, axes []Axis) []float64 {
	return moved(at, 1, times(NewtonStep(times(slope, units), axes), units))
}
