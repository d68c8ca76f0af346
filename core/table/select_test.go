package table

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDefaultChoice(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,0\n2,-1\n3,-2\n4,-3":               "y x",
		"x,z,y\n1,5,0\n2,3,-1\n3,9,-2\n4,1,-3":     "y x z",
		"id,x,y,name\n1,5,0,A\n2,3,1,B\n3,9,2,C":   "y x",
		"id,y\n1,5\n2,7":                           "y id",
		"hours,passed\n1,no\n2,yes\n3,yes":         "passed hours",
		"sex,height,mass\nF,170,60\nM,180,80\n":    "mass height",
		"1,5,0\n2,3,-1\n3,9,-2\n4,1,-3\n5,2,-34\n": "y x1 x2",
	} {
		s, err := mustRead(t, text).Select(Ref{}, nil)
		require.NoError(t, err, text)
		assert.Equal(t, want, s.Target.Name+" "+strings.Join(namesOf(s.Features), " "))
	}
}

func TestDefaultTargetIsNotAFeature(t *testing.T) {
	s, err := mustRead(t, "y,x\n1,2\n3,4").Select(Ref{}, []Ref{Name("x")})
	require.NoError(t, err)
	assert.Equal(t, "y", s.Target.Name)
}

func TestFind(t *testing.T) {
	table := mustRead(t, "Größe (m²),price_usd,Année,t,T,Mass (g),Mass (kg),Łódź,H\xf6he,2\n1,2,3,4,5,6,7,8,9,10")
	for name, want := range map[string]int{
		"größe (m²)": 0, "GROSSE": 0, "grosse m2": 0, "Price": 1, "price usd": 1, "annee": 2, "Anne\u0301e": 2, "année (a)": 2,
		"t": 3, "T": 4, "mass_kg": 6, "lodz": 7, "höhe": 8, "2": 9, "1": 1,
	} {
		position, err := table.Find(Name(name))
		require.NoError(t, err, name)
		assert.Equal(t, want, position, name)
	}
	for name, want := range map[string]string{
		"mass":      `fits the columns "Mass (g)" and "Mass (kg)"`,
		"prise":     `Did you mean "price_usd"? Choose from "Größe (m²)", "price_usd"`,
		"mass (lb)": "no column called",
		"elephant":  `"elephant". Choose from`,
		"10":        "Positions run from 0 to 9",
	} {
		_, err := table.Find(Name(name))
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryAccentedLetterHasAPlainOne(t *testing.T) {
	assert.Len(t, plainLetters, 'ž'-'à'+1)
	assert.Equal(t, "acdeghijklnorstuwyz", looseName("ąčđěģħıĵķłňőřšťůŵŷž"))
}

func TestRefInJSON(t *testing.T) {
	var refs []Ref
	require.NoError(t, json.Unmarshal([]byte(`["size",0,null]`), &refs))
	assert.Equal(t, []Ref{Name("size"), Position(0), {}}, refs)
	text, err := json.Marshal(refs)
	require.NoError(t, err)
	assert.JSONEq(t, `["size",0,""]`, string(text))
	assert.ErrorContains(t, json.Unmarshal([]byte(`[1.5]`), &refs), "whole number")
}

func TestOnlyChosenColumnsDropRows(t *testing.T) {
	table := mustRead(t, "Title\n\nx,z,y,note\n1,,2,\"two\nlines\"\n2,5,oops,b\n\n?,6,6,c\n4,7,8,d,e\n5,8,10,f\n")
	s, err := table.Select(Name("y"), []Ref{Position(0)})
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 5}, s.Features[0].Values)
	assert.Equal(t, []float64{2, 10}, s.Target.Values)
	assert.Equal(t, []int{2, 3}, []int{s.Rows, s.Dropped})
	assert.Equal(t, `Read 5 rows and 4 columns, separated by commas, under the header on line 3.
Skipped 1 line above the table, starting with "Title" on line 1.
Predicting "y" from "x", with 2 rows.
Left out "note", which holds text such as "two lines".
Left out as not chosen: "z".
Dropped 3 rows:
Line 6 has "oops" for "y", which is not a number.
Line 8 has no value for "x", only "?".
Line 9 has 5 cells, but the table has 4 columns.`, s.Summary.String())
}

func TestDroppedRowsAreCapped(t *testing.T) {
	s, err := mustRead(t, "x,y\n"+strings.Repeat("1,2\n3,NA\n", 1200)).Select(Ref{}, nil)
	require.NoError(t, err)
	assert.Contains(t, s.Summary.String(), "Dropped 1,200 rows, of which the first 5 are:")
	assert.Equal(t, maxGaps, strings.Count(s.Summary.String(), "\nLine "))
}

func TestCompleteColumnsAreShared(t *testing.T) {
	table := mustRead(t, "x,z,y\n1,NA,2\n3,5,4")
	s, err := table.Select(Name("y"), []Ref{Name("x")})
	require.NoError(t, err)
	assert.Same(t, &table.Columns[0].Values[0], &s.Features[0].Values[0])
	assert.Same(t, &table.Columns[2].Values[0], &s.Target.Values[0])
}

func TestTwoValuedTargetWhateverTheOrder(t *testing.T) {
	for one, zero := range map[string]string{"yes": "no", "M": "F", "TRUE": "FALSE", "ja": "nein", "admitted": "not admitted"} {
		for _, rows := range []string{"1," + one + "\n0," + zero, "0," + zero + "\n1," + one} {
			s, err := mustRead(t, "x,y\n"+rows+"\n7,NA\n1,"+strings.ToUpper(one)).Select(Name("y"), nil)
			require.NoError(t, err)
			assert.Equal(t, s.Features[0].Values, s.Target.Values)
			assert.Contains(t, s.Summary.String(), `"`+one+`" is 1 and "`+zero+`" is 0`)
		}
	}
}

func TestAThirdValueIsPointedOut(t *testing.T) {
	_, err := mustRead(t, "x,ok\n1,yes\n2,no\n3,yse").Select(Name("ok"), nil)
	assert.ErrorContains(t, err, `a third, "yse" on line 4`)
}

func TestImpossibleChoices(t *testing.T) {
	table := mustRead(t, "x,y,day,z\n1,NA,2024-01-01,5\nNA,2,2024-01-02,6\nNA,3,2024-01-03,7")
	for want, refs := range map[string][]Ref{
		"holds dates":                   {Name("day")},
		"both the target and a feature": {Name("x"), Position(0)},
		"twice":                         {Name("z"), Name("x"), Name("X")},
		"No row has a number":           {Name("y"), Name("x")},
		"no column at position -1":      {Position(-1)},
		"No numeric column is left":     {{}, Name("x"), Name("y"), Name("z")},
	} {
		_, err := table.Select(refs[0], refs[1:])
		assert.ErrorContains(t, err, want)
	}
}

func TestNew(t *testing.T) {
	table, err := New(Column{Name: "x", Values: []float64{1, 2}}, Column{Name: "y", Values: []float64{3, math.NaN()}})
	require.NoError(t, err)
	s, err := table.Select(Ref{}, nil)
	require.NoError(t, err)
	assert.Contains(t, s.Summary.String(), `Row 2 has no value for "y".`)
	assert.Equal(t, "x,y\n1,3\n2,NA\n", string(table.CSV()))

	for want, columns := range map[string][]Column{
		"at least one column": nil,
		"same number":         {{Values: []float64{1}}, {}},
		"infinite":            {{Values: []float64{math.Inf(1)}}},
		"use 0 or 1":          {{Values: []float64{2}, Labels: []string{"no", "yes"}}},
	} {
		_, err := New(columns...)
		assert.ErrorContains(t, err, want)
	}
}
