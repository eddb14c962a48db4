package dice

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// script returns a Roller that gives these faces, all of which must be drawn.
func script(t *testing.T, faces ...int) Roller {
	t.Cleanup(func() { assert.Empty(t, faces, "faces left over") })
	return func(low, high int) int {
		require.NotEmpty(t, faces, "too many faces drawn")
		face := faces[0]
		require.True(t, face >= low && face <= high, "%d is not from %d to %d", face, low, high)
		faces = faces[1:]
		return face
	}
}

func parsed(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := Parse(text)
	require.NoError(t, err, text)
	return e
}

// show marks dice as added (+), rerolled (r), dropped (x) or successes (*).
func show(working []Line) string {
	var lines []string
	for _, line := range working {
		words := strings.Fields(line.Text)
		for _, d := range line.Dice {
			mark := func(on bool) int {
				if on {
					return 1
				}
				return 0
			}
			words = append(words, fmt.Sprint("+"[:mark(d.Added)], d.Face, "r"[:mark(d.Rerolled)], "x"[:mark(d.Dropped)], "*"[:mark(d.Hit)]))
		}
		lines = append(lines, strings.Join(append(words, "→", line.Result), " "))
	}
	return strings.Join(lines, "; ")
}

func TestRoll(t *testing.T) {
	for _, c := range []struct {
		text    string
		faces   []int
		total   int64
		working string
	}{
		{"2d6+3", []int{1, 5}, 9, "1 5 → 6 + 3 = 9"},
		{"1D20 − 1", []int{1}, 0, "1 → 1 − 1 = 0"},
		{"(1d4+1)×2", []int{3}, 8, "3 → (3 + 1) × 2 = 8"},
		{"1+1d4*2", []int{3}, 7, "3 → 1 + (3 × 2) = 7"},
		{"10-1d4-2", []int{3}, 5, "3 → 10 − 3 − 2 = 5"},
		{"1d6/2", []int{5}, 2, "5 → 5 ÷ 2 = 2"},
		{"-1d6/2", []int{5}, -3, "5 → (−5) ÷ 2 = −3"},
		{"d%", []int{100}, 100, "100 → 100"},
		{"4dF", []int{-1, 0, -1, 1}, -1, "-1 0 -1 1 → −1"},
		{"4d6k3+2", []int{6, 1, 4, 3}, 15, "6 1x 4 3 → 13 + 2 = 15"},
		{"2d20kl", []int{7, 7}, 7, "7 7x → 7"},
		{"4d6dl1", []int{2, 2, 4, 3}, 9, "2x 2 4 3 → 9"},
		{"4d6dh1", []int{6, 1, 4, 3}, 8, "6x 1 4 3 → 8"},
		{"3d6!", []int{6, 6, 2, 6, 1, 3}, 24, "6 6 2 +6 +1 +3 → 24"},
		{"2d10!>=9", []int{9, 8, 1}, 18, "9 8 +1 → 18"},
		{"2d6ro1", []int{1, 5, 1}, 6, "1r 5 1 → 6"},
		{"2d6r<3", []int{1, 2, 2, 3, 4}, 7, "1r 2r 2r 3 4 → 7"},
		{"2d6!r1", []int{6, 1, 6, 1, 2}, 15, "6 1r 6 +1 +2 → 15"},
		{"1d6ro6!", []int{6, 2}, 2, "6r 2 → 2"},
		{"2d6!kh2", []int{6, 2, 5}, 11, "6 2x +5 → 11"},
		{"3d6>4", []int{4, 5, 6}, 2, "4 5* 6* → 2 successes"},
		{"3d6>4kl2", []int{4, 5, 6}, 1, "4 5* 6x → 1 success"},
		{"2cod9", []int{9, 3, 8}, 2, "9* 3 +8* → 2 successes"},
		{"2cod9", []int{8, 7}, 1, "8* 7 → 1 success"},
		{"3cod", []int{10, 10, 9, 8, 8}, 5, "10* 10* 9* +8* +8* → 5 successes, exceptional"},
		{"2codr", []int{10, 3, 10, 2, 4}, 2, "10* 3r 10* +2 +4 → 2 successes"},
		{"chance", []int{10}, 1, "10* → 1 success"},
		{"chance", []int{9}, 0, "9 → 0 successes"},
		{"0codr", []int{1}, 0, "1 → 0 successes, a dramatic failure"},
		{"0codr", []int{2, 10}, 1, "2r 10* → 1 success"},
		{"1d6! + 1 d 4", []int{6, 2, 3}, 11, "1d6! 6 +2 → 8; 1d4 3 → 3; Total → 8 + 3 = 11"},
		{"2+3", nil, 5, "Total → 2 + 3 = 5"},
	} {
		t.Run(c.text, func(t *testing.T) {
			result, err := parsed(t, c.text).Roll(script(t, c.faces...))
			require.NoError(t, err)
			assert.Equal(t, c.total, result.Total)
			assert.Equal(t, c.working, show(result.Working))
		})
	}
}

func highest(_, high int) int { return high }

func TestRollRefusesWhatPassesALimit(t *testing.T) {
	for text, want := range map[string]error{
		"1d6!":                              errDice,
		"1d6r6":                             errDice,
		"1cod":                              errDice,
		"501d6ro6":                          errDice,
		"500d6ro6+1d6":                      errDice,
		"1d6/0":                             errZero,
		"1/(1d2-2)":                         errZero,
		"1000000000000000+1d1":              errOverflow,
		"-1000000000000000-1d1":             errOverflow,
		"4294967296*4294967296":             errOverflow,
		"1d1000000*1d1000000*1d1000000/100": errOverflow,
		"500d6ro6":                          nil,
		"1000000000000000*1d1":              nil,
	} {
		drawn := 0
		_, err := parsed(t, text).Roll(func(_, high int) int { drawn++; return high })
		assert.Equal(t, want, err, text)
		assert.LessOrEqual(t, drawn, maxDice, text)
	}
}

func TestLargeRollsAreSummarised(t *testing.T) {
	for text, want := range map[string]string{
		"1000d1000000":                    "1000 dice from 1000000 to 1000000 → 1000000000",
		"60d6ro6kh3":                      "120 dice from 6 to 6, 60 rerolled, 57 dropped → 18",
		"1d4+100d6":                       "1d4 4 → 4; 100d6, 100 dice from 6 to 6 → 600; Total → 4 + 600 = 604",
		strings.Repeat("d6+", 165) + "d8": "166 dice from 6 to 8 → 998",
	} {
		result, err := parsed(t, text).Roll(highest)
		require.NoError(t, err)
		assert.Equal(t, want, show(result.Working))
	}
}

func TestFairIsUniform(t *testing.T) {
	const throws, parts = 30_000, 3
	for _, faces := range []span{fudge, {1, 6}, {1, 192}, {1, 999_999}} {
		var counts [parts]float64
		for range throws {
			counts[(Fair(faces.low, faces.high)-faces.low)/(faces.size()/parts)]++
		}
		for _, count := range counts {
			assert.InDelta(t, throws/parts, count, 6*math.Sqrt(throws/parts), faces)
		}
	}
	assert.Equal(t, 4, Fair(4, 4))
}

func BenchmarkParseAndRoll(b *testing.B) {
	for _, text := range []string{"4d6kh3+2", "10d10>=8"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				e, err := Parse(text)
				if err == nil {
					_, err = e.Roll(Fair)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
