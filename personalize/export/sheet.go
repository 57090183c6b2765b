package export

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"inkfit/ink"
	"inkfit/personalize/notes"
)

// sheet is a page ready to draw, in points, with text lying on each word.
type sheet struct {
	width, height float64
	pen           float64 // its width
	strokes       ink.Strokes
	labels        []label
}

type label struct {
	text        string
	start       ink.Point // of its baseline
	width, size float64
	direction   float64 // radians clockwise
	endsLine    bool
}

func newSheet(page notes.Page) sheet {
	const margin, largest, usualUnit = 24, 14000, 4 // points; PDF readers stop at 14,400
	var all ink.Strokes
	var units []float64
	for _, line := range page.Lines {
		if all = append(all, line.Ink...); line.Text != "" {
			units = append(units, line.Upright().Spread())
		}
	}
	if len(all) == 0 {
		return sheet{width: 595, height: 842}
	}
	box, scale, unit := all.Bounds(), 1.0, float64(usualUnit)
	if slices.Sort(units); len(units) > 0 && units[len(units)/2] > 0 {
		unit = units[len(units)/2]
	}
	if unit < usualUnit/8.0 || unit > usualUnit*8 { // the file named no unit of length
		scale = usualUnit / unit
	}
	scale = min(scale, largest/max(box.Width(), box.Height()))
	place := func(p ink.Point) ink.Point {
		return ink.Point{X: margin + (p.X-box.Min.X)*scale, Y: margin + (p.Y-box.Min.Y)*scale}
	}
	s := sheet{width: box.Width()*scale + 2*margin, height: box.Height()*scale + 2*margin, pen: unit * scale / 4, strokes: all.Map(place)}
	for _, line := range page.Lines {
		if line.Ink = line.Ink.Map(place); line.Text != "" {
			s.labels = append(s.labels, labels(line)...)
		}
	}
	return s
}

// labels share one straight baseline and one size, so that a PDF reader sees a line of text.
func labels(line notes.Line) (placed []label) {
	upright := line.Upright()
	var xs, ys, spreads []float64
	for _, word := range line.Words {
		strokes := upright.Only(word.Strokes)
		if len(strokes) == 0 && len(placed) > 0 {
			placed[len(placed)-1].text += " " + word.Text // joined to the word before
			continue
		} else if len(strokes) == 0 {
			strokes = upright[:1]
		}
		box, centre := strokes.Bounds(), strokes.Centroid()
		placed = append(placed, label{text: word.Text, start: box.Min, width: box.Width(), direction: line.Direction})
		xs, ys, spreads = append(xs, centre.X), append(ys, centre.Y), append(spreads, strokes.Spread())
	}
	size := max(1, 6*slices.Sorted(slices.Values(spreads))[len(spreads)/2])
	level, slope := stat.Mean(ys, nil), 0.0
	if len(xs) > 2 && slices.Max(xs) > slices.Min(xs) {
		level, slope = stat.LinearRegression(xs, ys, nil, false)
	}
	for i, l := range placed {
		start := ink.Strokes{{Points: []ink.Point{{X: l.start.X, Y: level + slope*xs[i] + size/4}}}}
		l.start, l.size, l.width, l.endsLine = start.Turned(line.Direction)[0].Points[0], size, max(l.width, size/4), i == len(placed)-1
		placed[i] = l
	}
	return placed
}
