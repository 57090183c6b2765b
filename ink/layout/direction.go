package layout

import (
	"math"
	"slices"

	"inkfit/ink"
)

// Direction is the way that the writing runs, in radians clockwise from left-to-right: the sum of
// the pen's moves without its jumps back to the start of a line. An angle that may be only the
// shape of a few letters gives way to the nearest quarter turn.
func Direction(strokes ink.Strokes) float64 {
	const sectors, quarterTurn = 24, math.Pi / 2
	if len(strokes) == 0 {
		return 0
	}
	var jumps []ink.Point
	var sizes []float64
	var first, last ink.Point
	for i, s := range strokes {
		box, along := s.Bounds(), s.Resample(12)
		from, to := middle(along[:7]), middle(along[6:])
		if sizes = append(sizes, max(min(box.Width(), box.Height()), max(box.Width(), box.Height())/3)); i == 0 {
			first = from
		} else {
			jumps = append(jumps, ink.Point{X: from.X - last.X, Y: from.Y - last.Y})
		}
		last = to
	}
	size := slices.Sorted(slices.Values(sizes))[len(sizes)*2/3] // about a letter's
	// progress leaves out the jumps that go back, and those that go far across to another block.
	progress := func(angle float64) (sum ink.Point, left int) {
		sin, cos := math.Sincos(angle)
		sum = ink.Point{X: last.X - first.X, Y: last.Y - first.Y}
		for _, jump := range jumps {
			ahead, across := jump.X*cos+jump.Y*sin, math.Abs(jump.Y*cos-jump.X*sin)
			if ahead < -3*size || ahead > 12*size || across > 2.5*size+max(ahead, 0)/3 {
				sum, left = ink.Point{X: sum.X - jump.X, Y: sum.Y - jump.Y}, left+1
			}
		}
		return sum, left
	}
	best, most := 0.0, 0.0
	for sector := range sectors {
		angle := 2 * math.Pi * float64(sector) / sectors
		if sum, _ := progress(angle); sum.X*math.Cos(angle)+sum.Y*math.Sin(angle) > most {
			best, most = math.Atan2(sum.Y, sum.X), sum.X*math.Cos(angle)+sum.Y*math.Sin(angle)
		}
	}
	_, breaks := progress(best)
	doubt := 1.2 * size * math.Sqrt(float64(breaks+1)) / most
	switch square := quarterTurn * math.Round(best/quarterTurn); {
	case !(doubt < 0.6):
		return 0
	case math.Abs(best-square) < doubt:
		return square + 0 // adding zero turns -0 into 0
	}
	return best
}

func middle(points []ink.Point) (mean ink.Point) {
	for i, p := range points {
		mean = mean.Towards(p, 1/float64(i+1))
	}
	return mean
}
