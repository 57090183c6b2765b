package layout

import (
	"math"
	"slices"

	"inkfit/ink"
)

// Direction is the way that the writing runs, in radians clockwise from left-to-right. It follows
// the pen's short hops from stroke to stroke, and is 0 where they show no clear way.
func Direction(strokes ink.Strokes) float64 {
	const fewestHops, sectors = 4, 36
	var hops []ink.Point
	var lengths []float64
	for i := 1; i < len(strokes); i++ {
		from, to := strokes[i-1].Bounds().Centre(), strokes[i].Bounds().Centre()
		hops, lengths = append(hops, ink.Point{X: to.X - from.X, Y: to.Y - from.Y}), append(lengths, from.Distance(to))
	}
	if len(hops) < fewestHops {
		return 0
	}
	longest := 3 * slices.Sorted(slices.Values(lengths))[len(lengths)*2/3] // longer hops start new lines
	// along sums the short hops within a quarter turn of a direction's own sector.
	along := func(angle, leastCosine float64) (sum ink.Point, all float64) {
		sin, cos := math.Sincos(angle)
		for i, hop := range hops {
			if lengths[i] <= longest {
				if all += lengths[i]; hop.X*cos+hop.Y*sin >= leastCosine*lengths[i] {
					sum = ink.Point{X: sum.X + hop.X, Y: sum.Y + hop.Y}
				}
			}
		}
		return sum, all
	}
	best, most := 0.0, 0.0
	for sector := range sectors {
		sum, all := along(2*math.Pi*float64(sector)/sectors, 0.87)
		if share := sum.Distance(ink.Point{}) / all; share > most {
			best, most = math.Atan2(sum.Y, sum.X), share
		}
	}
	if most < 0.3 {
		return 0
	}
	// Hops up to a dot and down again cancel in a wider sum.
	sum, _ := along(best, -0.3)
	return math.Atan2(sum.Y, sum.X)
}
