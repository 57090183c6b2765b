package synth

import (
	"cmp"
	"math"
	"slices"

	"inkfit/ink"
)

// Headline says when a writer draws the line from which a word's letters hang.
type Headline int

// The habits.
const (
	HeadlineLast Headline = iota
	HeadlineFirst
	HeadlineNever
)

// findHeadline is the y, in the upper half of some letters, at which most level ink lies.
func (o *outlines) findHeadline(letters string) float64 {
	const bins = 25 // to an x-height
	var level [2 * bins]float64
	for _, r := range letters {
		for _, e := range o.skeleton(o.shape([]rune{r})[0].id).edges {
			for i, p := range e.points[1:] {
				if bin := int(-p.Y * bins); bin > bins/2 && bin < len(level) {
					level[bin] += math.Abs(p.X - e.points[i].X)
				}
			}
		}
	}
	return -(float64(slices.Index(level[:], slices.Max(level[:]))) + 0.5) / bins
}

// takeHeadline removes the edges, and the ends of edges, that run along the headline at y.
func (s *skeleton) takeHeadline(y float64) (taken []ink.Box) {
	const near, shortest = 0.085, 0.2 // x-heights
	along := func(points []ink.Point) (count int) {
		for count < len(points) && math.Abs(points[count].Y-y) < near {
			count++
		}
		if count == 0 {
			return 0
		}
		box := ink.Stroke{Points: points[:count]}.Bounds()
		if box.Width() < box.Height() || box.Width() < shortest && count < len(points) {
			return 0
		}
		taken = append(taken, ink.Box{Min: ink.Point{X: box.Min.X, Y: y}, Max: ink.Point{X: box.Max.X, Y: y}})
		return count - 1
	}
	for i := range s.edges {
		e := &s.edges[i]
		for side := 0; side < 2 && len(e.points) > 1; side++ {
			if cut := along(e.points); cut > 0 {
				e.points, e.ends[0] = e.points[cut:], math.MaxInt-2*i-side // a new tip
			}
			slices.Reverse(e.points)
			e.ends[0], e.ends[1] = e.ends[1], e.ends[0]
		}
	}
	s.edges = slices.DeleteFunc(s.edges, func(e edge) bool { return len(e.points) < 2 })
	return taken
}

// withHeadline adds a word's headline to its strokes. Writers bridge most of a font's gaps in it.
func (p *pen) withHeadline(strokes ink.Strokes, parts []ink.Box) ink.Strokes {
	if p.habits.Headline == HeadlineNever && len(strokes) > 0 {
		return strokes
	}
	slices.SortFunc(parts, func(a, b ink.Box) int { return cmp.Compare(a.Min.X, b.Min.X) })
	var runs []ink.Box
	for _, part := range parts {
		if last := len(runs) - 1; last >= 0 && part.Min.X < runs[last].Max.X+0.2+2*p.habits.Joins {
			runs[last] = runs[last].Union(part)
		} else {
			runs = append(runs, part)
		}
	}
	var headline ink.Strokes
	for _, run := range runs {
		noise := p.random.NormFloat64
		at := func(x float64) ink.Point { return ink.Point{X: x + 0.08*noise(), Y: run.Min.Y + 0.045*noise()} }
		through := []ink.Point{at(run.Min.X), at(run.Centre().X), at(run.Max.X)}
		headline = append(headline, ink.Stroke{Points: ink.Stroke{Points: curve(through)}.Resample(2 + int(8*run.Width()))})
	}
	if p.habits.Headline == HeadlineFirst {
		return append(headline, strokes...)
	}
	return append(strokes, headline...)
}
