package chart

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// pens tell lines apart by shape as well as colour. The colours are near Okabe and Ito's, which
// suit colour-blind readers.
var pens = [...]draw.GlyphStyle{
	{Color: sky, Radius: 9, Shape: draw.CircleGlyph{}},
	{Color: amber, Radius: 10, Shape: draw.BoxGlyph{}},
	{Color: color.RGBA{0x1f, 0xc7, 0x95, 0xff}, Radius: 12, Shape: draw.PyramidGlyph{}},
	{Color: color.RGBA{0xe8, 0x8f, 0xc3, 0xff}, Radius: 11, Shape: polygon{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}},
	{Color: color.RGBA{0xf0, 0xe4, 0x42, 0xff}, Radius: 10, Shape: polygon{{X: 1, Y: .8}, {X: -1, Y: .8}, {Y: -1}}},
	{Color: color.RGBA{0xf2, 0x5c, 0x3a, 0xff}, Radius: 10, Shape: polygon{{X: 1}, {X: -.8, Y: 1}, {X: -.8, Y: -1}}},
	{Color: color.RGBA{0x8f, 0x80, 0xff, 0xff}, Radius: 9, Shape: polygon{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}},
}

// A polygon is a filled glyph, given for a radius of 1.
type polygon []vg.Point

// DrawGlyph implements [draw.GlyphDrawer].
func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	corners := make([]vg.Point, len(p))
	for i, corner := range p {
		corners[i] = at.Add(corner.Scale(style.Radius))
	}
	c.FillPolygon(style.Color, corners)
}

const (
	legendRow   vg.Length = 42
	belowFrame  vg.Length = 92 // entry numbers and dates
	panelHeight vg.Length = 132
)

func (b Balances) legendHeight() vg.Length { return vg.Length((len(b.Lines)+1)/2)*legendRow + margin/2 }

func (b Balances) togetherHeight() vg.Length { return header + 380 + belowFrame + b.legendHeight() }

// together draws all lines in one frame, over a legend.
func (b Balances) together(s *sheet) (key []string) {
	s.heading(b.Currency+" over time", "By entry and date"+b.dashes())
	f := frame{Canvas: draw.Crop(s.Canvas, margin, -margin, b.legendHeight()+belowFrame, -header-textSize)}
	f.across, f.up = b.scales()
	s.grid(&f, f.up.ticks(7, true), "")
	dates := row{sheet: s, y: f.Min.Y - 60}
	var shown string
	for _, tick := range s.ticksBelow(f, 100) {
		if date := b.date(min(int(tick), b.last())); date != shown {
			shown = date
			dates.label(f.x(tick), date)
		}
	}
	chapters := row{sheet: s, y: f.Max.Y + 20}
	for _, end := range b.markEnds(f) {
		chapters.label(f.x(float64(end.Entry)), strconv.Itoa(end.Chapter))
	}
	f.markZero()
	for i, line := range b.Lines {
		// Equal balances are common, so each line is nudged aside to leave all of them in sight.
		nudged := f
		nudge := (vg.Length(len(b.Lines)-1)/2 - vg.Length(i)) * 3
		nudged.Min.Y, nudged.Max.Y = f.Min.Y+nudge, f.Max.Y+nudge
		path := line.path(nudged)
		s.stroke(pens[i].Color, path)
		s.DrawGlyph(pens[i], path[len(path)-1])

		at := vg.Point{X: margin + vg.Length(i%2)*(width-margin)/2, Y: b.legendHeight() - (vg.Length(i/2)+0.5)*legendRow}
		s.DrawGlyph(pens[i], at.Add(vg.Point{X: 10}))
		style := s.style(textSize+2, pens[i].Color, draw.XLeft)
		key = append(key, s.holder(style, at.Add(vg.Point{X: 30}), (width-3*margin)/2-30, i, line)...)
	}
	return key
}

func (b Balances) panelColumns() int {
	const rows, mostColumns = 7, 4
	return min((len(b.Lines)-1)/rows+1, mostColumns)
}

func (b Balances) panelRows() int { return (len(b.Lines)-1)/b.panelColumns() + 1 }

func (b Balances) panelsHeight() vg.Length {
	return header + textSize + vg.Length(b.panelRows())*panelHeight
}

// panels draws each line in a small frame of its own, all to one scale.
func (b Balances) panels(s *sheet) (key []string) {
	low, high := b.extent()
	s.heading(b.Currency+" over time", fmt.Sprintf("Entries %d to %d, %s to %s", b.First, b.last(), b.date(b.First), b.date(b.last())))
	style := s.style(textSize, muted, draw.XLeft)
	scaleText := fmt.Sprintf("Scale %s to %s. White: zero%s", number(float64(low)), number(float64(high)), b.dashes())
	s.FillText(style, vg.Point{X: margin, Y: s.Max.Y - 112}, shorten(style, scaleText, width-2*margin))

	tiles := draw.Tiles{
		Cols: b.panelColumns(), Rows: b.panelRows(), PadX: 20, PadY: 14,
		PadLeft: margin, PadRight: margin, PadTop: header + textSize, PadBottom: margin,
	}
	var f frame
	f.across, f.up = b.scales()
	for i, line := range b.Lines {
		tile := tiles.At(s.Canvas, i%tiles.Cols, i/tiles.Cols)
		f.Canvas = draw.Crop(tile, 0, 0, 0, -textSize-8)
		s.box(rule, f.Min.X, f.Min.Y, f.Max.X, f.Max.Y)
		b.markEnds(f)
		s.stroke(sky, line.path(f))
		f.markZero()
		at := vg.Point{X: tile.Min.X, Y: tile.Max.Y - textSize/2}
		key = append(key, s.holder(s.style(textSize-2, ink, draw.XLeft), at, tile.Size().X, i, line)...)
	}
	return key
}

func (b Balances) dashes() string {
	if len(b.Ends) == 0 {
		return ""
	}
	return ". Dashed: " + strings.ToLower(b.Chapter) + " ends"
}

// holder writes a line's name and closing balance.
func (s *sheet) holder(style text.Style, at vg.Point, room vg.Length, i int, line Line) (key []string) {
	balance := ": " + number(float64(line.closing()))
	label, key := s.name(style, i, line.Name, room-style.Width(balance))
	s.FillText(style, at, shorten(style, label+balance, room))
	return key
}

// markEnds rules the chapters' ends, and returns those that were far enough apart to draw.
func (b Balances) markEnds(f frame) (drawn []End) {
	const apart = 20
	for _, end := range b.Ends {
		x := f.x(float64(end.Entry))
		if len(drawn) == 0 || x-f.x(float64(drawn[len(drawn)-1].Entry)) >= apart {
			f.StrokeLine2(dashed(faint), x, f.Min.Y, x, f.Max.Y)
			drawn = append(drawn, end)
		}
	}
	return drawn
}

func (f frame) markZero() {
	f.StrokeLine2(draw.LineStyle{Color: ink, Width: 1.5}, f.Min.X, f.y(0), f.Max.X, f.y(0))
}

// stroke draws a path in overlapping pieces, since the rasteriser takes quadratic time over one
// that zigzags.
func (s *sheet) stroke(c color.Color, path []vg.Point) {
	const piece = 32
	for i := 0; i < len(path)-1; i += piece {
		s.StrokeLines(draw.LineStyle{Color: c, Width: 3.5}, path[i:min(i+piece+2, len(path))])
	}
}

// path follows a balance across a frame. Steps that fall in one narrow column become one stroke
// from their lowest to their highest, so that a long journal is no more work and loses no peak.
func (l Line) path(f frame) []vg.Point {
	const column = 2
	y := f.y(float64(l.Opening))
	path := []vg.Point{{X: f.Min.X, Y: y}}
	for i := 0; i < len(l.Steps); {
		x, before, low, high := f.x(float64(l.Steps[i].Entry)), y, y, y
		for ; i < len(l.Steps) && f.x(float64(l.Steps[i].Entry)) < x+column; i++ {
			y = f.y(float64(l.Steps[i].Balance))
			low, high = min(low, y), max(high, y)
		}
		for _, through := range []vg.Length{before, low, high, y} {
			if next := (vg.Point{X: x, Y: through}); next != path[len(path)-1] {
				path = append(path, next)
			}
		}
	}
	return append(path, vg.Point{X: f.Max.X, Y: y})
}
