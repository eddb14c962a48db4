// Package chart draws the bot's pictures. One can take 20 MB to draw, so callers limit how many
// they draw at once.
//
// It uses gonum/plot's canvas, text and glyph layers, and must not import the package plot itself
// or plotter: those parse twelve fonts as the program starts, whether or not it ever draws.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A Picture is a drawn chart.
type Picture struct {
	PNG []byte
	// Alt says what the picture shows, within Discord's limit for a file's description.
	Alt string
	// Key explains the names that could not be drawn whole, each as "#3 is 雪". It is users' text.
	Key []string
}

// Lengths are in pixels. A phone shows the picture at a little under half its width.
const (
	width     vg.Length = 800
	margin    vg.Length = 24
	titleSize vg.Length = 34
	textSize  vg.Length = 27
	header    vg.Length = 116 // a title and a caption
)

// A picture brings its own background, so it reads the same in either theme.
var (
	paper = color.RGBA{0x23, 0x25, 0x2b, 0xff}
	rule  = color.RGBA{0x3d, 0x40, 0x49, 0xff}
	faint = color.RGBA{0x7c, 0x82, 0x8f, 0xff}
	muted = color.RGBA{0xbf, 0xc4, 0xce, 0xff}
	ink   = color.RGBA{0xf5, 0xf6, 0xf8, 0xff}
	sky   = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	amber = color.RGBA{0xf0, 0xa0, 0x20, 0xff}
)

// A sheet is a picture being drawn. Its origin is at the bottom left.
type sheet struct {
	draw.Canvas
	face  font.Face
	fonts text.Plain
}

// render keeps nothing afterwards, not even the font, which is quick to parse.
func render(height vg.Length, paint func(s *sheet)) ([]byte, error) {
	sans, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		return nil, fmt.Errorf("reading the font: %w", err)
	}
	face := font.Face{Font: font.Font{Typeface: "Liberation Sans"}, Face: sans}
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(int(vg.Inch)), vgimg.UseBackgroundColor(paper))
	paint(&sheet{draw.New(canvas), face, text.Plain{Fonts: font.NewCache(font.Collection{face})}})
	var out bytes.Buffer
	err = png.Encode(&out, canvas.Image())
	return out.Bytes(), err
}

func (s *sheet) heading(title, caption string) {
	big, small := s.style(titleSize, ink, draw.XLeft), s.style(textSize, muted, draw.XLeft)
	s.FillText(big, vg.Point{X: margin, Y: s.Max.Y - 40}, shorten(big, title, width-2*margin))
	s.FillText(small, vg.Point{X: margin, Y: s.Max.Y - 80}, shorten(small, caption, width-2*margin))
}

func (s *sheet) box(c color.Color, left, bottom, right, top vg.Length) {
	s.SetColor(c)
	s.Fill(vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}.Path())
}

func dashed(c color.Color) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: 2, Dashes: []vg.Length{8, 6}}
}
