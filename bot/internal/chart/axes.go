package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A scale is the values along one side of a frame.
type scale struct{ low, high float64 }

func (s scale) share(v float64) float64 { return (v - s.low) / (s.high - s.low) }

// ticks returns round values within the scale, at most one more than the steps asked for. With
// whole set, they are whole numbers.
func (s scale) ticks(steps int, whole bool) []float64 {
	least := (s.high - s.low) / float64(max(steps, 1))
	if whole {
		least = max(least, 1)
	}
	exponent := int(math.Floor(math.Log10(least)))
	var step float64
	for _, step = range []float64{1, 2, 5, 10} {
		if step*math.Pow10(exponent) >= least {
			break
		}
	}
	// Dividing by a power of ten gives 0.3 where multiplying gives 0.30000000000000004.
	up, down := math.Pow10(max(exponent, 0)), math.Pow10(max(-exponent, 0))
	var ticks []float64
	for n := int64(math.Ceil(s.low * down / up / step)); float64(n)*step*up/down <= s.high; n++ {
		ticks = append(ticks, float64(n)*step*up/down)
	}
	return ticks
}

// A frame is the part of a sheet that holds data.
type frame struct {
	draw.Canvas
	across, up scale
}

func (f frame) x(v float64) vg.Length { return f.X(f.across.share(v)) }
func (f frame) y(v float64) vg.Length { return f.Y(f.up.share(v)) }

// grid labels the values up the left of a frame, which it narrows to make room, and rules a line
// for each.
func (s *sheet) grid(f *frame, ticks []float64, unit string) {
	style := s.style(textSize, muted, draw.XRight)
	var widest vg.Length
	for _, v := range ticks {
		widest = max(widest, style.Width(number(v)+unit))
	}
	f.Min.X += widest + 12
	for _, v := range ticks {
		s.FillText(style, vg.Point{X: f.Min.X - 12, Y: f.y(v)}, number(v)+unit)
		s.StrokeLine2(draw.LineStyle{Color: rule, Width: 1.5}, f.Min.X, f.y(v), f.Max.X, f.y(v))
	}
}

// A row sets centred labels from left to right, and leaves out any that would touch the last.
type row struct {
	*sheet
	y, taken vg.Length
}

func (r *row) label(x vg.Length, words string) {
	style := r.style(textSize, muted, draw.XCenter)
	half := style.Width(words) / 2
	x = min(max(x, half+4), width-half-4)
	if x-half >= r.taken {
		r.FillText(style, vg.Point{X: x, Y: r.y}, words)
		r.taken = x + half + 12
	}
}

// ticksBelow marks as many whole values under a frame as have room for their labels, and returns them.
func (s *sheet) ticksBelow(f frame, least vg.Length) []float64 {
	style := s.style(textSize, muted, draw.XCenter)
	widest := max(least, style.Width(number(math.Ceil(f.across.low))), style.Width(number(math.Floor(f.across.high))))
	ticks := f.across.ticks(int(f.Size().X/(widest+16)), true)
	labels := row{sheet: s, y: f.Min.Y - 28}
	for _, v := range ticks {
		s.StrokeLine2(draw.LineStyle{Color: faint, Width: 2}, f.x(v), f.Min.Y, f.x(v), f.Min.Y-8)
		labels.label(f.x(v), number(v))
	}
	return ticks
}
