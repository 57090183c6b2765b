package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"inkfit/personalize/score"
)

// Chart colours read on both light and dark backgrounds, and apart for the colour-blind.
var (
	BeforeColour = color.NRGBA{0x8b, 0x93, 0xa1, 0xff}
	AfterColour  = color.NRGBA{0x2f, 0x7d, 0xf0, 0xff}
	LimitColour  = color.NRGBA{0xe0, 0x62, 0x1e, 0xff}
)

// Chart is a plot with the height, in points, that suits a width of ChartWidth.
type Chart struct {
	*plot.Plot
	Height vg.Length
}

// ChartWidth is in points.
const ChartWidth vg.Length = 360

// NewPlot is an empty plot on a clear background, with its text in one colour.
func NewPlot(title, x string, text color.Color) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.BackgroundColor, p.Title.Padding = title, x, nil, 6
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font, style.Color = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9.5}, text
		style.Handler = lettering{style.Handler}
	}
	p.Title.TextStyle.Font.Size, p.X.Tick.Marker, p.Y.Tick.Marker = 11, plot.TickerFunc(wholeTicks), plot.TickerFunc(wholeTicks)
	p.X.Color, p.Y.Color, p.X.Tick.Color, p.Y.Tick.Color = BeforeColour, BeforeColour, BeforeColour, BeforeColour
	return p
}

// wholeTicks marks at most eight multiples of 1, 2 or 5 times a power of ten.
func wholeTicks(low, high float64) (ticks []plot.Tick) {
	step := 1.0
	for i := 0; (high-low)/step > 7; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for value := math.Ceil(low/step)*step + 0; value <= high; value += step {
		ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprint(value)})
	}
	return ticks
}

// AddLine draws a line through points.
func AddLine(p *plot.Plot, colour color.Color, width vg.Length, points ...plotter.XY) *plotter.Line {
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: width}}
	p.Add(line)
	return line
}

// AddDots draws a dot at each point.
func AddDots(p *plot.Plot, colour color.Color, points ...plotter.XY) *plotter.Scatter {
	dots := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 3, Shape: draw.CircleGlyph{}}}
	p.Add(dots)
	return dots
}

// AddInterval draws an estimate along x, in row y.
func AddInterval(p *plot.Plot, colour color.Color, y float64, e score.Estimate) {
	AddLine(p, colour, 2, plotter.XY{X: e.Low, Y: y}, plotter.XY{X: e.High, Y: y})
	AddDots(p, colour, plotter.XY{X: e.CER, Y: y})
}

// NameRows names rows 0, -1, ... from the top, and starts x at zero or below.
func NameRows(p *plot.Plot, names ...string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: name})
	}
	p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Width, p.Y.Padding = ticks, 0, 0, 6
	p.Y.Min, p.Y.Max, p.X.Min, p.X.Max = 0.4-float64(len(names)), 0.6, min(0, p.X.Min), 1.06*max(1, p.X.Max)
}

// AddLimit draws a dashed line down all rows.
func AddLimit(p *plot.Plot, x float64, rows int) {
	AddLine(p, LimitColour, 1.2, plotter.XY{X: x, Y: 0.5}, plotter.XY{X: x, Y: 0.4 - float64(rows)}).Dashes = []vg.Length{4, 3}
}

func addBars(p *plot.Plot, row int, before, after float64) {
	for _, bar := range []struct {
		colour   color.Color
		y, value float64
	}{{BeforeColour, 0.19 - float64(row), before}, {AfterColour, -0.19 - float64(row), after}} {
		AddLine(p, bar.colour, 5, plotter.XY{Y: bar.y}, plotter.XY{X: bar.value, Y: bar.y})
	}
}

const colourKey = " (grey before, blue after)"

func (f Figures) charts(text color.Color) (intervals, latency, confusions Chart) {
	intervals = Chart{NewPlot(fmt.Sprintf("Error rate against the %.0f%% target", TargetCER), "character error rate, %, with its 95% interval", text), 125}
	AddInterval(intervals.Plot, BeforeColour, 0, f.Before)
	AddInterval(intervals.Plot, AfterColour, -1, f.After)
	AddLimit(intervals.Plot, TargetCER, 2)
	NameRows(intervals.Plot, "before", "after")

	latency = Chart{NewPlot(fmt.Sprintf("Time to read a line against the %.0f ms budget", LatencyBudget), "milliseconds"+colourKey, text), 125}
	addBars(latency.Plot, 0, f.Latency.Before.P50, f.Latency.After.P50)
	addBars(latency.Plot, 1, f.Latency.Before.P95, f.Latency.After.P95)
	AddLimit(latency.Plot, LatencyBudget, 2)
	NameRows(latency.Plot, "median", "p95")

	confusions = Chart{NewPlot("Characters most confused", "errors"+colourKey, text), 175}
	names := []string{"no errors"}
	for i, confusion := range f.Confusions {
		addBars(confusions.Plot, i, float64(confusion.Before), float64(confusion.After))
		names = append(names[:i], Describe(confusion.Pair))
	}
	NameRows(confusions.Plot, names...)
	return intervals, latency, confusions
}

// Charts are the intervals, the latency, each line before and after, and the confusions.
func (r Report) Charts(text color.Color) []Chart {
	intervals, latency, confusions := r.charts(text)
	pairs := Chart{NewPlot("Line by line", "lines, the hardest first"+colourKey, text), 175}
	lines := slices.SortedStableFunc(slices.Values(r.Scored()), func(a, b score.Line) int {
		return int(1e6 * (score.Rate(b.Truth, b.Before) - score.Rate(a.Truth, a.Before)))
	})
	for i, line := range lines {
		before := plotter.XY{X: float64(i + 1), Y: 100 * score.Rate(line.Truth, line.Before)}
		after := plotter.XY{X: before.X, Y: 100 * score.Rate(line.Truth, line.After)}
		AddLine(pairs.Plot, BeforeColour, 1, before, after)
		AddDots(pairs.Plot, BeforeColour, before)
		AddDots(pairs.Plot, AfterColour, after).Radius = 2.2
	}
	pairs.Y.Label.Text, pairs.Y.Min, pairs.Y.Max = "error rate, %", 0, max(10, pairs.Y.Max)
	return []Chart{intervals, latency, pairs, confusions}
}

// Charts are the pooled intervals, the latency, each writer's intervals, and the confusions.
func (c Cohort) Charts(text color.Color) []Chart {
	intervals, latency, confusions := c.charts(text)
	writers := Chart{NewPlot("Each writer", "error rate, %"+colourKey, text), max(confusions.Height, 60+17*vg.Length(len(c.Rows)))}
	var names []string
	for i, row := range c.Rows {
		AddInterval(writers.Plot, BeforeColour, 0.19-float64(i), row.Before)
		AddInterval(writers.Plot, AfterColour, -0.19-float64(i), row.After)
		name := []rune(row.Writer)
		names = append(names, string(name[:min(len(name), 20)]))
	}
	AddLimit(writers.Plot, TargetCER, len(names))
	NameRows(writers.Plot, names...)
	return []Chart{intervals, latency, writers, confusions}
}
