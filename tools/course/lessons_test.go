package course

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/game/golf/levels"
)

const numeral = `[−-]?\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?(?:e[−-]?\d+| \\times 10\^\{?-?\d+\}?)?`

var numerals = regexp.MustCompile(numeral)

// quoted reads a number as the text writes it, and gives half a unit of its last digit. Zeros that end a large whole number are taken as rounding.
func quoted(text string) (value, leeway float64, ok bool) {
	text = strings.NewReplacer("−", "-", "{,}", "", ",", "", ` \times 10^`, "e", "{", "", "}", "").Replace(text)
	value, err := strconv.ParseFloat(text, 64)
	digits, power, _ := strings.Cut(text, "e")
	exponent, _ := strconv.Atoi(power)
	if _, fraction, isDecimal := strings.Cut(digits, "."); isDecimal {
		exponent -= len(fraction)
	} else if len(digits) > 4 {
		exponent += min(len(digits)-len(strings.TrimRight(digits, "0")), len(digits)-2)
	}
	return value, 0.500001 * math.Pow10(exponent), err == nil
}

func eachLesson(t *testing.T, check func(*testing.T, *Lesson)) {
	lessons, err := Read("../../public/lessons")
	require.NoError(t, err)
	require.NotEmpty(t, lessons)
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			check(t, lesson)
		})
	}
}

func TestFiguresShowTheirControlsAndBearOutTheClaims(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *Lesson) {
		readers := map[string]*reader{}
		for _, b := range lesson.All() {
			if b.Scene == "" {
				continue
			}
			r := open(t, b.Scene)
			readers[b.Name] = r
			for _, id := range r.Scene().Controls.Only {
				assert.NotNil(t, cmp.Or(r.Controls().Find(id), r.Controls().Find(id+"-slider")), "%v does not show %v", b.Name, id)
			}
			if b.Kind == "exercise" {
				assert.Contains(t, r.says("outcome"), "Not solved", b.Name)
			}
		}
		for _, claim := range lesson.Claims {
			t.Run(claim.Shown, func(inner *testing.T) {
				if setup := strings.Split(claim.Setup, ";"); claim.Setup != "" && readers[claim.Setup] == nil {
					i := slices.IndexFunc(lesson.All(), func(b *Block) bool { return b.Scene != "" && b.Name == setup[0] })
					require.GreaterOrEqual(inner, i, 0, "there is no figure %v", setup[0])
					readers[claim.Setup] = open(inner, lesson.All()[i].Scene, setup[1:]...)
				}
				checkClaim(inner, claim, readers[claim.Setup])
			})
		}
	})
}

func checkClaim(t *testing.T, claim Claim, r *reader) {
	want, leeway, isNumber := quoted(claim.Shown)
	measures := map[string]float64{}
	if r != nil {
		r.t = t
	}
	if id, phrase, _ := strings.Cut(claim.Quantity, " "); id[0] == '#' {
		pattern := strings.Replace(regexp.QuoteMeta(phrase), `\?`, "("+numeral+")", 1)
		require.Regexp(t, pattern, r.says(id[1:]), claim)
		if found := regexp.MustCompile(pattern).FindStringSubmatch(r.says(id[1:])); isNumber {
			require.Len(t, found, 2, "a ? must stand for the number")
			got, _, _ := quoted(found[1])
			assert.InDelta(t, want, got, leeway, claim)
		}
		return
	}
	if r != nil {
		measures = r.measures()
	}
	names := slices.AppendSeq([]string{}, maps.Keys(measures))
	var values []float64
	for _, name := range names {
		values = append(values, measures[name])
	}
	quantity, err := descent.Parse(claim.Quantity, names)
	require.NoError(t, err)
	if got := quantity.Costs(values)[0]; isNumber {
		assert.InDelta(t, want, got, leeway, "%v is %v", claim, got)
	} else {
		assert.Equal(t, 1.0, got, "%v is false of %v", claim, measures)
	}
}

// A number in the text is a claim, or is given: it stands in a scene, or in what a claim or a solution does.
func TestNoNumberGoesUnchecked(t *testing.T) {
	notQuantities := regexp.MustCompile(`(?i)word2vec|lesson \d+|\]\([^)]*\)|<[a-z][^>]*>|\(20\d\d\)|(?m)^\d+\. |\bL[12]\b`)
	eachLesson(t, func(t *testing.T, lesson *Lesson) {
		known, text := "0 1 2", lesson.Summary
		for _, claim := range lesson.Claims {
			known += " " + claim.Shown + " " + claim.Setup
		}
		for _, b := range lesson.All() {
			known += " " + strings.Join(b.Solves, " ")
			if text += " " + b.Text; b.Scene != "" {
				s, err := scene.Read([]byte(b.Scene))
				require.NoError(t, err)
				if e := s.Exercise; e != nil {
					text += " " + e.Task + " " + strings.Join(e.Hints, " ")
					e.Task, e.Hints = "", nil
				}
				s.Range, s.Camera = nil, nil
				known += " " + string(s.Write())
				if s.Data != nil && s.Data.Synthetic == nil {
					table, _ := s.Data.Open()
					known += " " + strings.ReplaceAll(string(table.CSV()), ",", " ")
				}
			}
			for _, choice := range b.Choices {
				text += " " + choice.Text
			}
		}
		sizes := map[float64]bool{}
		for _, number := range numerals.FindAllString(known, -1) {
			value, _, _ := quoted(number)
			sizes[math.Abs(value)] = true
		}
		for _, number := range numerals.FindAllString(notQuantities.ReplaceAllString(text, " "), -1) {
			value, _, _ := quoted(number)
			assert.True(t, sizes[math.Abs(value)], "nothing bears out %v", number)
		}
	})
}

func TestExercisesCanBeSolvedAndFailed(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *Lesson) {
		for _, b := range lesson.All() {
			if b.Kind != "exercise" {
				continue
			}
			require.NotEmpty(t, b.Solves, b.Name)
			require.NotEmpty(t, b.Fails, b.Name)
			for _, actions := range b.Fails {
				assert.Contains(t, open(t, b.Scene, strings.Split(actions, ";")...).says("outcome"), "Not solved", actions)
			}
			for _, actions := range b.Solves {
				r := open(t, b.Scene, strings.Split(actions+"; student=A student; copy-result", ";")...)
				s, _ := scene.Read([]byte(b.Scene))
				marker, err := lab.NewMarker(s)
				require.NoError(t, err)
				effects := r.Effects()
				mark, err := marker.Verify([]byte(effects[len(effects)-1].Text), nil)
				marker.Close()
				require.NoError(t, err)
				assert.True(t, mark.Solved, "%v: %v", actions, mark.Message)
			}
		}
	})
}

func TestEachLessonHasItsParts(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *Lesson) {
		kinds, names := map[string]int{}, map[string]bool{}
		for _, b := range lesson.All() {
			_, err := prose(b.Text)
			require.NoError(t, err)
			if kinds[b.Kind]++; b.Kind == "" {
				continue
			}
			assert.False(t, names[b.Name], "%v is named twice", b.Name)
			if names[b.Name] = true; b.Kind == "predict" {
				assert.Len(t, slices.DeleteFunc(slices.Clone(b.Choices), func(c Choice) bool { return !c.IsRight }), 1, b.Name)
			}
		}
		assert.GreaterOrEqual(t, kinds["figure"], 2)
		assert.Positive(t, kinds["predict"])
		assert.Positive(t, kinds["exercise"])
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *Lesson) {
		for _, b := range lesson.All() {
			for _, link := range regexp.MustCompile(`\]\(([^)]+)\)`).FindAllStringSubmatch(b.Text, -1) {
				if id, isLevel := strings.CutPrefix(link[1], "../game/#level="); isLevel {
					assert.NotNil(t, levels.Find(id), id)
				} else {
					sources, _ := filepath.Glob("../../public/lessons/*-" + strings.TrimSuffix(link[1], ".html") + ".md")
					assert.Len(t, sources, 1, link[1])
				}
			}
		}
	})
}
