package table

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
)

const referenceData = "../../../shared/reference/data"

func referenceFile(t *testing.T, name string) []byte {
	t.Helper()
	if _, err := os.Stat(referenceData); err != nil {
		t.Skip("the reference data is absent")
	}
	data, err := os.ReadFile(filepath.Join(referenceData, name))
	require.NoError(t, err)
	return data
}

// leastSquares depends on every chosen cell, so a published fit checks them all at once.
func leastSquares(t *testing.T, s *Selection) []float64 {
	t.Helper()
	x := mat.NewDense(s.Rows, 1+len(s.Features), nil)
	for row := range s.Rows {
		x.Set(row, 0, 1)
	}
	for i, c := range s.Features {
		x.SetCol(i+1, c.Values)
	}
	var fit mat.VecDense
	require.NoError(t, fit.SolveVec(x, mat.NewVecDense(s.Rows, s.Target.Values)))
	return fit.RawVector().Data
}

func TestPublishedFits(t *testing.T) {
	for _, c := range []struct {
		file, target, feature string
		rows, dropped         int
		fit                   []float64
	}{
		{"ex1data1.txt", "", "", 97, 0, []float64{-3.895780878, 1.193033644}},
		{"ex1data2.txt", "", "", 47, 0, []float64{89597.909543, 139.210674, -8738.019112}},
		{"Advertising.csv", "", "", 200, 0, []float64{2.938889369, 0.045764645, 0.188530017, -0.001037493}},
		{"Auto.csv", "mpg", "horsepower", 392, 5, []float64{39.935861021, -0.157844733}},
		{"mtcars.csv", "mpg", "wt", 32, 0, []float64{37.285126167, -5.344471573}},
		{"penguins.csv", "body mass", "flipper length", 342, 2, []float64{-5780.831358077, 49.685566406}},
		{"penguins_raw.csv", "body mass", "flipper_length_mm", 342, 2, []float64{-5780.831358077, 49.685566406}},
		{"winequality-red.csv", "", "alcohol", 1599, 0, []float64{1.874974887, 0.360841765}},
		{"norris.csv", "y", "", 36, 0, []float64{-0.262323073774029, 1.00211681802045}},
		{"longley.csv", "y", "", 16, 0, []float64{-3482258.63459582, 15.0618722713733, -0.035819179292591,
			-2.02022980381683, -1.03322686717359, -0.0511041056535807, 1829.15146461355}},
	} {
		t.Run(c.file, func(t *testing.T) {
			var features []Ref
			if c.feature != "" {
				features = []Ref{Name(c.feature)}
			}
			s, err := mustRead(t, string(referenceFile(t, c.file))).Select(Name(c.target), features)
			require.NoError(t, err)
			assert.Equal(t, []int{c.rows, c.dropped}, []int{s.Rows, s.Dropped})
			assert.InEpsilonSlice(t, c.fit, leastSquares(t, s), 1e-6)
		})
	}
}

func TestPublishedLogisticCost(t *testing.T) {
	s, err := mustRead(t, string(referenceFile(t, "ex2data1.txt"))).Select(Ref{}, nil)
	require.NoError(t, err)
	cost := 0.0
	for row, y := range s.Target.Values {
		z := -25.161333567 + 0.206231713*s.Features[0].Values[row] + 0.201471600*s.Features[1].Values[row]
		cost += math.Log1p(math.Exp(z)) - y*z
	}
	assert.InDelta(t, 0.203497702, cost/float64(s.Rows), 1e-9)
}

func TestMisra1aHasItsCertifiedResiduals(t *testing.T) {
	table := mustRead(t, string(referenceFile(t, "Misra1a.dat")))
	require.Equal(t, []string{"y", "x"}, table.Names())
	squares := 0.0
	for row, y := range table.Columns[0].Values {
		residual := y - 238.94212918*(1-math.Exp(-0.00055015643181*table.Columns[1].Values[row]))
		squares += residual * residual
	}
	assert.InDelta(t, 0.12455138894, squares, 1e-9)
}

func TestCSVSpectrum(t *testing.T) {
	for _, name := range strings.Fields(`comma_in_quotes empty empty_crlf escaped_quotes json newlines newlines_crlf
		quotes_and_newlines simple simple_crlf utf8`) {
		t.Run(name, func(t *testing.T) {
			var want, got []map[string]string
			require.NoError(t, json.Unmarshal(referenceFile(t, "csv-spectrum/json/"+name+".json"), &want))
			data := referenceFile(t, "csv-spectrum/csvs/"+name+".csv")
			rows := splitAll(data)
			for _, row := range rows[1:] {
				record := map[string]string{}
				for i, text := range row {
					record[rows[0][i]] = text
				}
				got = append(got, record)
			}
			assert.Equal(t, want, got)

			table := mustRead(t, string(data))
			assert.Equal(t, rows[0], table.Names())
			assert.Equal(t, len(want), table.Rows())
		})
	}
}
