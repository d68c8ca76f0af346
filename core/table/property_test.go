package table

import (
	"bytes"
	"encoding/csv"
	"math"
	"math/rand"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/quick"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sameBits(a, b Column) bool {
	return a.Name == b.Name && slices.EqualFunc(a.Values, b.Values, func(x, y float64) bool {
		return math.Float64bits(x) == math.Float64bits(y)
	})
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.Intn(len(choices))] }

func TestCSVReadsBackToTheSameBits(t *testing.T) {
	require.NoError(t, quick.Check(func(seed int64) bool {
		random := rand.New(rand.NewSource(seed))
		columns, rows := make([]Column, 1+random.Intn(4)), 1+random.Intn(6)
		for i := range columns {
			c := &columns[i]
			c.Name = pick(random, "x", "y", "", "2019", "1,5", "NA", "# n", `a "b"`, "a;b", "a 1 2", "Größe (m²)", "sep=;", "Total", "kg")
			for range rows {
				c.Values = append(c.Values, pick(random, math.Float64frombits(random.Uint64()&^(1<<52)), random.NormFloat64(),
					float64(random.Intn(9000))/1000, float64(random.Intn(3)), math.Copysign(0, -1), math.NaN()))
			}
			if i > 0 && rows > 1 && random.Intn(5) == 0 {
				c.Kind, c.Labels = Text, pick(random, []string{"no", "yes"}, []string{"a, b", "c; d"})
				for row := range rows {
					c.Values[row] = float64(row % 2)
				}
			}
		}
		columns[0].Values[rows-1] = float64(random.Intn(9000)) / 1000 // at least one number
		table, err := New(columns...)
		require.NoError(t, err)
		again, err := Read(table.CSV(), Options{})
		return assert.NoError(t, err, "%s", table.CSV()) &&
			assert.True(t, slices.EqualFunc(table.Columns, again.Columns, sameBits), "%s\n%s", table.CSV(), show(again))
	}, seeded(3000)))
}

func TestAnyDialectGivesTheSameNumbers(t *testing.T) {
	require.NoError(t, quick.Check(func(seed int64) bool {
		random := rand.New(rand.NewSource(seed))
		sep, mark, end := pick(random, ",", ";", "\t", "|", "   "), pick(random, ".", ","), pick(random, "\n", "\r\n", "\r")
		group := pick(random, "", "'", "\u00a0", string(otherMark(mark[0])))
		want := make([][]float64, 2+random.Intn(3))
		text := pick(random, "", "\ufeff") + pick(random, "", "Survey of 2024"+end+end, "# a note"+end)
		text += pick(random, "", strings.Join([]string{"a", "b", "c", "d"}[:len(want)], sep)+end)
		for range 2 + random.Intn(8) {
			var cells []string
			for i := range want {
				cents := random.Intn(pick(random, 1000, 1_000_000_000))
				want[i] = append(want[i], float64(cents)/100)
				whole := strings.ReplaceAll(grouped(cents/100).String(), ",", group)
				text := whole + mark + strconv.Itoa(100 + cents%100)[1:]
				if strings.Contains(text, sep) {
					text = `"` + text + `"`
				}
				cells = append(cells, text)
			}
			text += strings.Join(cells, sep) + end + pick(random, "", "", end)
		}
		var got [][]float64
		for _, c := range mustRead(t, text).Columns {
			got = append(got, c.Values)
		}
		return assert.Equal(t, want, got, text)
	}, seeded(2000)))
}

func splitAll(text []byte) (rows [][]string) {
	for s := (splitter{text: text, separator: ','}); !s.done(); {
		var row []string
		for _, c := range s.next() {
			row = append(row, s.string(c))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSplitterUndoesEncodingCSV(t *testing.T) {
	require.NoError(t, quick.Check(func(picks [3][3][4]uint8) bool {
		rows := make([][]string, len(picks))
		for i, row := range picks {
			for _, letters := range row {
				text := ""
				for _, letter := range letters {
					text += []string{"", "a", "é", `"`, ",", "\n", "\r", "1 2"}[letter%8]
				}
				rows[i] = append(rows[i], text)
			}
		}
		var text bytes.Buffer
		require.NoError(t, csv.NewWriter(&text).WriteAll(rows))
		return assert.Equal(t, rows, splitAll(text.Bytes()))
	}, seeded(2000)))
}

func TestCountLines(t *testing.T) {
	require.NoError(t, quick.Check(func(text []byte, cut uint8) bool {
		for i, b := range text {
			text[i] = "\n\r\x0b\x8a,a"[b%6]
		}
		text = append(text, '\n')
		at := int(cut) % len(text)
		want := len(strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }))
		return countLines(text, 0, at)+countLines(text, at, len(text)) == want
	}, seeded(2000)))
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"x,y\n1,2\n3,NA\n", "sep=;\r\n;a;b\r\n1;1.234,5 €;ja\r\n2;(3);nein\r\nTotal;1;\r\n", "T\n\n# x y\n 1 2\n 3 4e5 6\n",
		"\xff\xfex\x00\t\x001\x00", "\"a\",\"b\"\n\"1\",\"x\ny\",2\n", "|a|b|\n|---|---|\n|kg|m|\n|5%|\xa37|\n",
		"0 0 0 0\t0 0 0 0 0 0 0 0 0 0 0 0 0\r00\t000",
	} {
		f.Add([]byte(text), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, comma bool) {
		var options Options
		if comma {
			options.Decimal = DecimalComma
		}
		table, err := Read(data, options)
		if err != nil {
			require.True(t, utf8.ValidString(err.Error()) && strings.HasSuffix(err.Error(), "."), err.Error())
			return
		}
		_, err = New(table.Columns...)
		require.NoError(t, err)
		require.Equal(t, len(table.Columns), distinct(table.Names()))
		s, err := table.Select(Ref{}, nil)
		if err != nil {
			return
		}
		require.Equal(t, table.Rows(), s.Rows+s.Dropped)
		require.NotContains(t, s.Summary.String(), "\nRow ", "every dropped row has a line number")
		for _, c := range append(s.Features, s.Target) {
			require.Len(t, c.Values, s.Rows)
			require.False(t, slices.ContainsFunc(c.Values, math.IsNaN))
		}
		numeric, err := New(slices.DeleteFunc(table.Columns, func(c Column) bool { return c.Kind == Text })...)
		require.NoError(t, err)
		again, err := Read(numeric.CSV(), Options{})
		require.NoError(t, err, "%s", numeric.CSV())
		require.True(t, slices.EqualFunc(numeric.Columns, again.Columns, sameBits), "%s\n%s", numeric.CSV(), show(again))
	})
}
