package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func mustRead(t *testing.T, text string) *Table {
	t.Helper()
	table, err := Read([]byte(text), Options{})
	require.NoError(t, err)
	return table
}

// show prints a table as "x[1 2] y[3 4]", with any kind but numeric after the name.
func show(table *Table) string {
	var parts []string
	for _, c := range table.Columns {
		name := c.Name
		if c.Kind != Numeric {
			name += ":" + c.Kind.String()
		}
		parts = append(parts, name+fmt.Sprint(c.Values))
	}
	return strings.Join(parts, " ")
}

func summaryOf(table *Table) string { return table.Summary().String() }

func TestOneTableInManyLayouts(t *testing.T) {
	for name, text := range map[string]string{
		"commas":              "x,y\n1.5,2\n-3,4000\n",
		"semicolons":          "x;y\n1,5;2\n-3;4.000",
		"tabs":                "x\ty\r\n1,5\t2\r\n-3\t4 000\r\n",
		"pipes":               "x|y\r1.5|2\r-3|4'000\r",
		"spaces":              "  x   y\n 1.5 \t 2  \n  -3 4e3\n",
		"spaces and commas":   "x y\n1,5 2\n-3 4000\n",
		"padding":             "x , y\n 1.5 , \"2\" \n-3, 4000\x00\n\x1a",
		"quotes":              "\"x\",\"y\"\n\"1.5\",\"2\"\n\"-3\",\"4,000\"\n",
		"quoted commas":       "x,y\n\"1,5\",2\n-3,4000\n",
		"byte-order mark":     "\ufeffx,y\n1.5,2\n-3,4000\n",
		"sep line":            "sep=:\r\nx:y\r\n1.5:2\r\n-3:4000\r\n",
		"title":               "Results, spring 2024\n\nx,y\n1.5,2\n-3,4000\n",
		"padded title":        "Results;\n;\nx;y\n1.5;2\n-3;4000\n;\n",
		"unclosed title":      "\"Results\nx,y\n1.5,2\n-3,4000\n",
		"details":             "Author,Me\nRows,2\n\nx,y\n1.5,2\n-3,4000\n",
		"details close above": "Author,Me\nx,y\n1.5,2\n-3,4000\n",
		"groups":              "Both,Both\nx,y\n1.5,2\n-3,4000\n",
		"comments":            "# 1,2\n// 3,4\nx,y\n1.5,2\n# 5,6\n#later\n-3,4000\n",
		"header in a comment": "# by a program\n# x y\n1.5 2\n-3 4000\n",
		"long preamble":       strings.Repeat("It was 1978, and the 14 readings were taken by hand.\n", 700) + "x y\n1.5 2\n-3 4000\n",
		"labelled header":     "14 Observations\nb1 = 500 250\n\nData: x y\n1.5 2\n-3 4000\n",
		"empty rows":          "\n\nx,y\n\n1.5,2\n,\n  \r\r\n-3,4000\n\n",
		"trailing separators": "x,y,,\n1.5,2,,\n-3,4000,,\n",
		"trailing in rows":    "x,y\n1.5,2,\n-3,4000,\n",
		"markdown":            "```\n| x | y |\n|---|--:|\n| 1.5 | 2 |\n| -3 | 4000 |\n```\n",
		"footer":              "x,y\n1.5,2\n-3,4000\n\nTotal,4002\nSource: a survey\n",
		"accounts":            "x,y\n$1.50,$2.00\n($3.00),\"$4,000.00\"\n",
		"euros":               "x;y\n1,50 €;2 €\n−3,00 €;4\u202f000 €\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, "x[1.5 -3] y[2 4000]", show(mustRead(t, text))) })
	}
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ text, want, note string }{
		{"x;y\n1,5;2,5\n2,5;4,5", "x[1.5 2.5] y[2.5 4.5]", "decimal commas"},
		{"1,5;2,5\n2,5;4,5", "x[1.5 2.5] y[2.5 4.5]", "no header"},
		{"1,5 2,5\n2,5 4,5", "x[1.5 2.5] y[2.5 4.5]", "spaces"},
		{"1,5\n2,7", "x[1 2] y[5 7]", "commas"},
		{"mass\n1,5\n2,7", "x[1 2] y[5 7]", "If this is one column with decimal commas"},
		{"mass in g\n1.5\n2.5", "mass in g[1.5 2.5]", "1 column"},
		{"x,y\n1,2", "x[1] y[2]", "1 row"},
		{"Room 5\t2\nRoom 6\t3\nRoom 7\t4", "x:text[NaN NaN NaN] y[2 3 4]", "tabs"},
		{"Living area   Price\n10 20\n30 40", "Living area[10 30] Price[20 40]", ""},
		{"t (s) v (m/s)\n10 20\n30 40", "t (s)[10 30] v (m/s)[20 40]", ""},
		{"car  mpg\nMazda RX4  21\nValiant  18\nFiat 128  32", "car:text[NaN NaN NaN] mpg[21 18 32]", ""},
		{"t,v\ns,m/s\n10,20\n30,40", "t (s)[10 30] v (m/s)[20 40]", ""},
		{"\"a\" \"b\"\n\"3\" 5 6\n\"7\" 7 8", "index:index[3 7] a[5 7] b[6 8]", ""},
		{"a,b\n1,5,6\n2,7,8", "index:index[1 2] a[5 7] b[6 8]", ""},
		{",0,1\n0,5,6\n1,7,8", "index:index[0 1] 0[5 7] 1[6 8]", ""},
		{"PassengerId,x,y\n892,1,6\n17,2,8", "PassengerId:index[892 17] x[1 2] y[6 8]", ""},
		{"#,x\n1,5\n2,6", "#:index[1 2] x[5 6]", ""},
		{"row,x\n1,5\n1,6", "row[1 1] x[5 6]", ""},
		{"land,2019,2020\nA,5,9\nB,7,1", "land:text[0 1] 2019[5 7] 2020[9 1]", ""},
		{"a,a,,a_2\n1,2,3,4", "a[1] a_3[2] column3[3] a_2[4]", ""},
		{"x,y\nNA,?\n1,oops\n2,3\n4,5", "x[NaN 1 2 4] y[NaN NaN 3 5]", ""},
		{"name,v\nA,oops\nB,1\nC,2", "name:text[NaN NaN NaN] v[NaN 1 2]", ""},
		{"name,v\nA,1\nB,oops\nC,2\nD,3", "name:text[NaN NaN NaN NaN] v[1 NaN 2 3]", ""},
		{"x,y\n1,2\n3,4,5\n6\n7,8", "x[1 NaN 6 7] y[2 NaN NaN 8]", `"6" on line 4`},
		{"x y z\n1 2 3\n4 5\n6 7 8", "x[1 NaN 6] y[2 NaN 7] z[3 NaN 8]", ""},
		{"x,y,note\n1,2\n3,4\n5,6,odd", "x[1 3 5] y[2 4 6] note:text[NaN NaN NaN]", ""},
		{"x,y\n\"1,2\n3,4\n\"5\",6", "x[NaN 3 5] y[2 4 6]", ""},
		{"d,y\n31.01.2024,2\n01.02.2024,4\n02.02.2024,6", "d:text[NaN NaN NaN] y[2 4 6]", ""},
		{"date,y\n45293,2\n45300,4", "date[45293 45300] y[2 4]", "seems to hold dates"},
		{"x,y\n1,5%\n2,7.5%\n3,0.1", "x[1 2 3] y[5 7.5 NaN]", "50% is 50"},
		{"x,y\n1,5 kg\n2,7 kg\n3,900 g", "x[1 2 3] y[5 7 NaN]", `without their "kg"`},
		{"x,y\n1,500\n2,1.2k\n3,700", "x[1 2 3] y[500 NaN 700]", ""},
		{"x,y\n1,$5\n2,€6\n3,7", "x[1 2 3] y[5 NaN 7]", ""},
		{"x;y\n1;1.5\n2;2,5", "x[1 2] y[1.5 2.5]", "both decimal marks"},
		{"k,v\nmean,1\nsum,2\nmean,3", "k:text[0 1 0] v[1 2 3]", ""},
		{"k,v\nA,1\nTotal,1\nB,3", "k:text[NaN NaN NaN] v[1 1 3]", "If it sums other rows"},
		{"k,v\nA,1\nB,3\nTotal,4", "k:text[0 1] v[1 3]", "totals from line 4"},
		{"k,v\nA,1\nB,3\nMittelwert,2\nDurchschnitt:,2", "k:text[0 1] v[1 3]", "totals from line 4"},
		{"Gr\xf6\xdfe;y\n1\xa0234,5;\xa37\n2,5;\xa38", "Gr\ufffd\ufffde[1234.5 2.5] y[7 8]", "encoding is not UTF-8"},
		{"x;y\n1;\x967\n2;8\n3;9", "x[1 2 3] y[NaN 8 9]", "encoding is not UTF-8"},
	} {
		t.Run(c.text, func(t *testing.T) {
			table := mustRead(t, c.text)
			assert.Equal(t, c.want, show(table))
			assert.Contains(t, summaryOf(table), c.note)
		})
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("Größe\t价格\r\n1,5\t2\r\n")
		require.NoError(t, err)
		assert.Equal(t, "Größe[1.5] 价格[2]", show(mustRead(t, text)))
	}
}

func TestDoubtfulNumbersThatTheFileSettles(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1,1.234\n2,5.678":             1.234,
		"x y\n1 1.234\n2 5.678":             1.234,
		"x;y\n1;1.234\n2;0.678":             1.234,
		"x;y\n1;1.234\n2;5.678.000":         1234,
		"x;y\n1,5;1.234\n2;5.678":           1234,
		"x;y\n1,5;1,234\n2;5,678":           1.234,
		"x,y\n1.5,\"1,234\"\n2,5":           1234,
		"x,y\n1,\"$1,234\"\n2,$5":           1234,
		"x;y\n1.5;1,234\n2.5;5,25":          1.234,
		"d;y\n1.2.2024;1,234\n3.2.2024;5,2": 1.234,
		// The only proof lies far beyond the first rows.
		"x;y\n" + strings.Repeat("1;1.234\n", 3*largeSample) + "2,5;7": 1234,
	} {
		assert.Equal(t, want, mustRead(t, text).Columns[1].Values[0], quote(text))
	}
}

func TestAmbiguousNumbersNeedTheOption(t *testing.T) {
	for _, c := range []struct {
		text, value  string
		point, comma float64
	}{
		{"x;y\n1;7\n2;1,234", "1,234", 1234, 1.234},
		{"x;y\n1;7\n2;1.234", "1.234", 1.234, 1234},
		{"x\ty\n1\t7\n2\t1.234", "1.234", 1.234, 1234},
		{"x,y\n1,7\n2,\"-1,234\"", "-1,234", -1234, -1.234},
		{"x;y\n1;7.5\n2;1,234\n3;7,5", "1,234", 1234, 1.234},
	} {
		_, err := Read([]byte(c.text), Options{})
		var ambiguous *AmbiguousError
		require.ErrorAs(t, err, &ambiguous, c.text)
		assert.Equal(t, AmbiguousError{Column: "y", Line: 3, Value: c.value}, *ambiguous)
		assert.Contains(t, err.Error(), fmt.Sprintf("point to read it as %v, or to comma to read it as %v.", c.point, c.comma))
		for decimal, want := range map[Decimal]float64{DecimalPoint: c.point, DecimalComma: c.comma} {
			table, err := Read([]byte(c.text), Options{Decimal: decimal})
			require.NoError(t, err)
			assert.Equal(t, want, table.Columns[1].Values[1])
		}
	}
}

func TestDecimalOption(t *testing.T) {
	table, err := Read([]byte("mass\n1,5\n2,7"), Options{Decimal: ","})
	require.NoError(t, err)
	assert.Equal(t, "mass[1.5 2.7]", show(table))

	_, err = Read([]byte("1,2"), Options{Decimal: "dot"})
	require.ErrorContains(t, err, `Use "point" or "comma"`)

	_, err = Read([]byte("x,y\n1.5,2.5\n3.5,4.5"), Options{Decimal: DecimalComma})
	require.ErrorContains(t, err, "decimal mark is set to comma")
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "no data",
		"# nothing\n\n":                          "no data",
		"x,y\n":                                  "no rows",
		"PK\x03\x04\x14\x00":                     "workbook",
		"\xd0\xcf\x11\xe0\xa1\xb1":               ".xls",
		"%PDF-1.7\n1 0 obj":                      "PDF",
		"<!DOCTYPE html>\n1,2":                   "web page",
		"[\n  {\"x\": 1},\n":                     "JSON",
		"x\x00,\x00y\x00\n\x001\x00,\x002\x00":   "UTF-16 without",
		"Dear all\nhere it is\nat last\nBye":     "No column of the file holds numbers",
		"size,price\n2,104,399,900\n1,600,329,0": "Line 1 names 2 columns, but line 2 has 4 cells",
		"a,b\n1,2\n\nc,d\n3,4\n5,6":              "second table starts on line 4",

		strings.Repeat("1,", MaxColumns) + "1":                                "2,000 columns",
		"x,y\n1,2\n3," + strings.Repeat("a", maxRowBytes):                     "line 3 is longer",
		"n,x,y\n" + strings.Repeat("a", maxRowBytes+9) + ",1,2\nb,2,3\nc,3,5": "line 2 is longer",
		strings.Repeat("1\n", MaxRows+1):                                      "5,000,000 rows",
		strings.Repeat("a,", 999) + "a\n" + strings.Repeat("1,2\n", 50_001):   "50,000,000 cells",
	} {
		_, err := Read([]byte(text), Options{})
		require.ErrorContains(t, err, want, quote(text))
	}
	require.NoError(t, CheckBytes(MaxBytes))
	require.ErrorContains(t, CheckBytes(MaxBytes+1), "500 MB")
}

func manyRows(rows int) []byte {
	return []byte("id;x;y;ok;name;cost\n" + strings.Repeat(
		"1;1,25;-17,125e2;yes;Ann;1.234,50 €\r\n2;NA;0,30000000000000004;no;\"B \"\"b\"\"\";(7,00 €)\r\n3;oops;7;no;Cy;3 €\r\n4;1;2;no;Di;4\r\n", rows/4))
}

func TestProgressRisesToOne(t *testing.T) {
	data := manyRows(100_000)
	var fractions []float64
	_, err := Read(data, Options{Progress: func(fraction float64) error {
		fractions = append(fractions, fraction)
		return nil
	}})
	require.NoError(t, err)
	assert.True(t, slices.IsSorted(fractions))
	assert.Equal(t, 1.0, fractions[len(fractions)-1])
	assert.GreaterOrEqual(t, len(slices.Compact(fractions)), len(data)/bytesPerReport)
}

func TestCancel(t *testing.T) {
	stop, stopped := errors.New("stop"), 0
	table, err := Read(manyRows(100_000), Options{Progress: func(fraction float64) error {
		if fraction > 0.5 {
			stopped++
			return stop
		}
		return nil
	}})
	require.ErrorIs(t, err, stop)
	assert.Nil(t, table)
	assert.Equal(t, 1, stopped)
}

func TestOnlyTheColumnsGrowWithTheFile(t *testing.T) {
	overhead := func(rows int) float64 {
		data := manyRows(rows)
		original := bytes.Clone(data)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		table, err := Read(data, Options{})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		require.Equal(t, rows, table.Rows())
		require.True(t, bytes.Equal(original, data))
		return float64(after.TotalAlloc-before.TotalAlloc) - float64(8*rows*len(table.Columns))
	}
	assert.Less(t, math.Abs(overhead(200_000)-overhead(2_000)), 100_000.0)
}
