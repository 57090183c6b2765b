package ink

import "math"

// A column of the picture fills two points: one has its even rows, the other its odd rows.
const (
	columnWidth  = 0.25 // σ, at the usual step
	pictureRows  = 16
	orientations = 3 // level, and 60 degrees to either side
)

// scanPicture measures how much ink of each orientation lies in each cell of the line.
func scanPicture(normalized Strokes, step float64) Features {
	box, total := normalized.Bounds(), 0.0
	for _, s := range normalized {
		total += s.Length()
	}
	width := max(columnWidth*step/Step, 2*box.Width()/mostPoints)
	grain := max(columnWidth*0.8, total/mostPoints)
	f := newFeatures(2*(int(box.Width()/width)+2), len(normalized))
	for i := range f.Places {
		f.Places[i] = box.Min.X + float64(i/2)*width
	}
	cells := f.Values[FrameValues:]
	deposit := func(p Point, shares [orientations]float32) {
		x, y := max(0, p.X-box.Min.X)/width, pictureRow(p.Y)
		column, row := int(x), int(y)
		right, down := float32(x-float64(column)), float32(y-float64(row))
		for corner, weight := range [4]float32{(1 - right) * (1 - down), (1 - right) * down, right * (1 - down), right * down} {
			r := row + corner&1
			cell := cells[(2*(column+corner>>1)+r&1)*FeatureCount+r/2*orientations:]
			for o, share := range shares {
				cell[o] += weight * share
			}
		}
	}
	for i, s := range normalized {
		bounds := s.Bounds()
		f.Starts[i] = 1 + 2*(bounds.Min.X+min(1, bounds.Width()/2)-box.Min.X)/width/PointsPerFrame
		if missing := float32(0.5-s.Length()) / orientations; missing > 0 { // a dot has no length, but shows
			deposit(bounds.Centre(), [orientations]float32{missing, missing, missing})
		}
		for k := 1; k < len(s.Points); k++ {
			a, b := s.Points[k-1], s.Points[k]
			pieces := math.Ceil(a.Distance(b) / grain)
			shares := orientationShares(Point{(b.X - a.X) / pieces, (b.Y - a.Y) / pieces})
			for piece := 0.5; piece < pieces; piece++ {
				deposit(a.Towards(b, piece/pieces), shares)
			}
		}
	}
	for i, length := range cells {
		cells[i] = 4 * length / (length + 0.35) // retraced ink is not much darker
	}
	return f
}

// pictureRow is from 0 to just under pictureRows - 1. Rows lie 0.35σ apart at the midline, and
// farther apart among the signs above and below it.
func pictureRow(y float64) float64 {
	const middle = (pictureRows - 1) / 2.0
	return min(max(middle+y/(0.35*math.Sqrt(1+y*y/22)), 0), pictureRows-1.001)
}

// orientationShares splits a move's length among the orientations, by the fourth power of the
// cosine to each.
func orientationShares(move Point) (shares [orientations]float32) {
	squared := move.X*move.X + move.Y*move.Y + 1e-30
	for o, along := range [orientations]float64{move.X, move.X/2 + move.Y*math.Sqrt(0.75), move.X/2 - move.Y*math.Sqrt(0.75)} {
		shares[o] = float32(along * along * along * along / (squared * math.Sqrt(squared)) * 8 / 9)
	}
	return shares
}
