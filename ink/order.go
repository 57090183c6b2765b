package ink

import "slices"

const (
	lateBy       = 2.0 // σ by which ink must lie right of a stroke's centre to count as coming after it
	splitPenalty = 8   // points' worth of disorder accepted rather than cut a stroke in two
	movePenalty  = 10  // and rather than move a stroke at all
	farthestMove = 4000
)

// piece is a resampled stroke, or the part of one on either side of a late stroke.
type piece struct {
	stroke int // index in the line
	points []Point
}

// placeLate moves dots, crosses and inserted letters to where they lie along the line, so
// that it matters little whether they were written at once, after the word or after the line.
func placeLate(written []piece) []piece {
	var placed []piece
	for _, next := range written {
		at, cut := bestPlace(placed, Stroke{Points: next.points}.Bounds().Centre().X)
		if cut == 0 {
			placed = slices.Insert(placed, at, next)
			continue
		}
		whole := placed[at]
		placed[at].points = whole.points[:cut]
		placed = slices.Insert(placed, at+1, next, piece{whole.stroke, whole.points[cut:]})
	}
	return placed
}

// bestPlace finds the place, before point cut of piece at, that leaves the fewest points on
// the wrong side of a stroke centred on x. It looks back at most farthestMove points.
func bestPlace(placed []piece, x float64) (at, cut int) {
	at = len(placed)
	best, disorder, seen := -movePenalty, 0, 0
	for i := len(placed) - 1; i >= 0 && seen < farthestMove && disorder < best+200; i-- {
		points := placed[i].points
		for j := len(points) - 1; j >= 0; j-- {
			switch {
			case points[j].X > x+lateBy:
				disorder--
			case points[j].X < x+lateBy/4:
				disorder++
			}
			cost := disorder
			if j > 0 {
				cost += splitPenalty
			}
			if cost < best {
				best, at, cut = cost, i, j
			}
		}
		seen += len(points)
	}
	return at, cut
}
