package ink

import "math"

// Lengths from here on are in σ, the standard deviation of a line's y weighted by arc length.
// σ is a little under half the height of an x.
const (
	finestDetail   = 0.15   // closer points are sensor noise or the staircase of whole pixels
	widestStroke   = 60     // gives a size to flat ink, whose σ is zero
	widestLine     = 100000 // about 40,000 characters; bounds the work on stray points
	midlineReach   = 16     // half the window over which a drifting baseline is followed
	slopeTrustedAt = 200    // elongation^1.5 at which half of a measured slope is believed
)

// Normalize levels a line, straightens its baseline, centres it on y = 0 and scales it to σ = 1.
// The result is the same for any unit of length, and has one stroke for each stroke given.
func Normalize(strokes Strokes) Strokes {
	box := strokes.Bounds()
	centre, size := box.Centre(), max(box.Width(), box.Height())
	if size == 0 {
		size = 1
	}
	unit := strokes.Map(func(p Point) Point { return Point{(p.X - centre.X) / size, (p.Y - centre.Y) / size} })
	level := rescale(unit.Turned(-slope(unit)))
	for i, s := range level {
		level[i] = Stroke{ID: s.ID, Points: thin(s.Points)}
	}
	return rescale(straighten(level))
}

// moments are the mean and covariance of ink, weighted by arc length.
type moments struct {
	mean       Point
	xx, xy, yy float64
}

func measure(strokes Strokes) moments {
	var mass, x, y, xx, xy, yy float64
	for _, s := range strokes {
		for i := 1; i < len(s.Points); i++ {
			a, b := s.Points[i-1], s.Points[i]
			w, mid, dx, dy := a.Distance(b), a.Towards(b, 0.5), b.X-a.X, b.Y-a.Y
			// Integrating along each segment makes the sampling rate irrelevant.
			mass, x, y = mass+w, x+w*mid.X, y+w*mid.Y
			xx += w * (mid.X*mid.X + dx*dx/12)
			xy += w * (mid.X*mid.Y + dx*dy/12)
			yy += w * (mid.Y*mid.Y + dy*dy/12)
		}
	}
	if mass == 0 {
		return moments{mean: strokes.Bounds().Centre()}
	}
	x, y = x/mass, y/mass
	return moments{Point{x, y}, max(0, xx/mass-x*x), xy/mass - x*y, max(0, yy/mass-y*y)}
}

// Centroid is the centre of mass of the ink.
func (strokes Strokes) Centroid() Point { return measure(strokes).mean }

// Spread is the standard deviation of the ink's y.
func (strokes Strokes) Spread() float64 { return math.Sqrt(measure(strokes).yy) }

// slope is the line's angle in radians. A short word's own shape looks like a slope, so the
// angle is believed only as far as the ink is long and thin.
func slope(strokes Strokes) float64 {
	m := measure(strokes)
	if m.xx <= 2*m.yy {
		return 0
	}
	mid, spread := (m.xx+m.yy)/2, math.Hypot((m.xx-m.yy)/2, m.xy)
	elongation := math.Pow((mid+spread)/max(mid-spread, mid*1e-12), 1.5)
	return math.Atan2(2*m.xy, m.xx-m.yy) / 2 * elongation / (elongation + slopeTrustedAt)
}

func rescale(strokes Strokes) Strokes {
	m, box := measure(strokes), strokes.Bounds()
	sigma := max(math.Sqrt(m.yy), max(box.Width(), box.Height())/widestLine)
	for _, s := range strokes {
		sigma = max(sigma, s.Bounds().Width()/widestStroke)
	}
	if sigma == 0 {
		sigma = 1
	}
	return strokes.Map(func(p Point) Point { return Point{(p.X - box.Min.X) / sigma, (p.Y - m.mean.Y) / sigma} })
}

// thin drops points too close to the one before, in place. Both ends stay.
func thin(points []Point) []Point {
	kept := points[:1]
	for i := 1; i < len(points); i++ {
		if i == len(points)-1 || kept[len(kept)-1].Distance(points[i]) >= finestDetail {
			kept = append(kept, points[i])
		}
	}
	return kept
}

// straighten subtracts the running mean of y. The ink starts at x = 0.
func straighten(strokes Strokes) Strokes {
	columns := int(strokes.Bounds().Max.X) + 2
	mass, moment := make([]float64, columns), make([]float64, columns)
	for _, s := range strokes {
		for i := 1; i < len(s.Points); i++ {
			mid, w := s.Points[i-1].Towards(s.Points[i], 0.5), s.Points[i-1].Distance(s.Points[i])
			mass[int(mid.X)] += w
			moment[int(mid.X)] += w * mid.Y
		}
	}
	midline := make([]float64, columns)
	for c := range midline {
		total, sum := 10.0, 0.0 // two letters' worth of pull towards zero, for lonely marks
		for n := max(0, c-midlineReach); n <= min(columns-1, c+midlineReach); n++ {
			w := 1 - math.Abs(float64(n-c))/(midlineReach+1)
			total, sum = total+w*mass[n], sum+w*moment[n]
		}
		midline[c] = sum / total
	}
	return strokes.Map(func(p Point) Point {
		c := int(p.X)
		return Point{p.X, p.Y - midline[c] - (p.X-float64(c))*(midline[c+1]-midline[c])}
	})
}
