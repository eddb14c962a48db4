package chart

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// style is text that is centred on its point from top to bottom.
func (s *sheet) style(size vg.Length, c color.Color, align text.XAlignment) text.Style {
	f := s.face.Font
	f.Size = size
	const middle = -0.4 // of digits and capitals, which have no descenders
	return text.Style{Color: c, Font: f, XAlign: align, YAlign: middle, Handler: s.fonts}
}

// drawable leaves out what would be drawn wrongly: characters that the font lacks, and Hebrew,
// which it has but the canvas would set from left to right.
func (s *sheet) drawable(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		glyph, err := s.face.Face.GlyphIndex(nil, r)
		if err != nil || glyph == 0 || !unicode.IsPrint(r) || unicode.In(r, unicode.Hebrew, unicode.Mn) {
			return -1
		}
		return r
	}, name)), " ")
}

// name returns the label for the ith name. One that cannot be drawn whole is numbered, and comes
// with a line for the picture's key.
func (s *sheet) name(style text.Style, i int, name string, room vg.Length) (label string, key []string) {
	drawable := s.drawable(name)
	if drawable == name && style.Width(name) <= room {
		return name, nil
	}
	number := "#" + strconv.Itoa(i+1)
	return shorten(style, strings.TrimSpace(number+" "+drawable), max(room, style.Width(number+" …"))), []string{number + " is " + name}
}

func shorten(style text.Style, words string, room vg.Length) string {
	const neverFits = 100
	runes := []rune(words)
	for n := min(len(runes), neverFits); n > 0 && style.Width(words) > room; n-- {
		words = strings.TrimSpace(string(runes[:n-1])) + "…"
	}
	return words
}

// number writes a real minus sign, which unlike a hyphen shows on a small screen.
func number(n float64) string {
	digits := strconv.FormatFloat(math.Abs(n), 'f', -1, 64)
	if n < 0 {
		return "−" + digits
	}
	return digits
}

// describe joins as many sentences as fit a file's description.
func describe(sentences []string) string {
	const room = 1000 // Discord allows 1,024 characters, and a character takes a byte at least
	alt := sentences[0]
	for i, sentence := range sentences[1:] {
		if len(alt)+len(sentence) >= room {
			return fmt.Sprintf("%s And %d more.", alt, len(sentences)-1-i)
		}
		alt += " " + sentence
	}
	return alt
}
