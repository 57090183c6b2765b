package synth

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"inkfit/ink"
)

const (
	walksTried   = 120
	walksKept    = 3
	sketchPoints = 24
)

// trace finds ways to write a skeleton, given in x-heights. It tries many random walks that
// cover it, and keeps those that are smooth and most like one of the guides. Without guides, it
// prefers those that start at the top left and move right.
func (s skeleton) trace(guides []ink.Strokes, random *rand.Rand) (ways []ink.Strokes) {
	type attempt struct {
		strokes ink.Strokes
		cost    float64
	}
	if len(s.edges)+len(s.dots) == 0 {
		return []ink.Strokes{nil}
	}
	var sketches [][]ink.Point
	for _, guide := range guides {
		sketches = append(sketches, sketch(guide))
	}
	var attempts []attempt
	for range min(walksTried, 4+6*len(s.edges)*len(s.edges)) {
		strokes, effort := s.walk(random)
		own, unlike := sketch(strokes), math.Inf(1)
		if guides == nil {
			unlike = 0.1 * (2*own[0].X + own[0].Y - own[sketchPoints-1].X)
		}
		for _, guide := range sketches {
			unlike = min(unlike, sketchDistance(own, guide))
		}
		attempts = append(attempts, attempt{strokes, unlike + effort})
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(a.cost, b.cost) })
	attempts = slices.CompactFunc(attempts, func(a, b attempt) bool { return math.Abs(a.cost-b.cost) < 1e-6 })
	for _, a := range attempts[:min(walksKept, len(attempts))] {
		if a.cost < attempts[0].cost+0.06 {
			ways = append(ways, a.strokes)
		}
	}
	return ways
}

// move is an edge taken from one of its ends.
type move struct{ edge, from int }

func (s skeleton) pointsOf(m move) []ink.Point {
	points := slices.Clone(s.edges[m.edge].points)
	if m.from == 1 {
		slices.Reverse(points)
	}
	return points
}

// walk covers every edge once, preferring to go straight on. At a dead end it goes back along
// an edge that leads to more, or lifts the pen. effort counts sharp turns, retracing and lifts.
func (s skeleton) walk(random *rand.Rand) (strokes ink.Strokes, effort float64) {
	done, left, node := make([]bool, len(s.edges)), len(s.edges), -1
	movesFrom := func(node int, wanted bool) (moves []move) {
		for i, e := range s.edges {
			for side, end := range e.ends {
				if done[i] == wanted && (end == node || node < 0) {
					moves = append(moves, move{i, side})
				}
			}
		}
		return moves
	}
	target := func(m move) int { return s.edges[m.edge].ends[1-m.from] }
	for left > 0 {
		moves := movesFrom(node, false)
		if len(moves) == 0 && random.IntN(3) > 0 {
			moves = slices.DeleteFunc(movesFrom(node, true), func(m move) bool { return len(movesFrom(target(m), false)) == 0 })
		}
		if len(moves) == 0 {
			node = -1
			continue
		}
		chosen := moves[random.IntN(len(moves))]
		if node < 0 {
			strokes, effort = append(strokes, ink.Stroke{}), effort+0.06
		} else {
			written, rival := strokes[len(strokes)-1].Points, moves[random.IntN(len(moves))]
			if turn(written, s.pointsOf(rival)) < turn(written, s.pointsOf(chosen)) {
				chosen = rival
			}
			effort += 0.012 * turn(written, s.pointsOf(chosen))
		}
		if done[chosen.edge] {
			effort += 0.015 * s.edges[chosen.edge].length
		} else {
			done[chosen.edge], left = true, left-1
		}
		last := &strokes[len(strokes)-1]
		last.Points, node = append(last.Points, s.pointsOf(chosen)...), target(chosen)
	}
	for _, dot := range s.dots {
		strokes = append(strokes, ink.Stroke{Points: []ink.Point{dot}})
	}
	return strokes, effort
}

// turn is 0 when next goes straight on from written, and 2 when it turns back.
func turn(written, next []ink.Point) float64 {
	a, b, c, d := written[max(0, len(written)-3)], written[len(written)-1], next[0], next[min(2, len(next)-1)]
	return 1 - ((b.X-a.X)*(d.X-c.X)+(b.Y-a.Y)*(d.Y-c.Y))/(a.Distance(b)*c.Distance(d)+1e-9)
}

// sketch is a glyph's path at a few even steps, scaled to about a unit square.
func sketch(strokes ink.Strokes) []ink.Point {
	box, path := strokes.Bounds(), ink.Stroke{}
	for _, s := range strokes {
		for _, p := range s.Points {
			path.Points = append(path.Points, ink.Point{X: (p.X - box.Centre().X) / (box.Width() + 0.4), Y: (p.Y - box.Centre().Y) / (box.Height() + 0.2)})
		}
	}
	return path.Resample(sketchPoints - 1)
}

// sketchDistance compares position and heading by dynamic time warping.
func sketchDistance(a, b []ink.Point) float64 {
	const reach = 6
	var costs [sketchPoints][sketchPoints]float64
	for i := range costs {
		for j := range costs[i] {
			if i+j > 0 && (i == 0 || j == 0 || max(i-j, j-i) > reach) {
				costs[i][j] = math.Inf(1)
			} else if i > 0 {
				heading := ink.Point{X: a[i].X - a[i-1].X, Y: a[i].Y - a[i-1].Y}.Distance(ink.Point{X: b[j].X - b[j-1].X, Y: b[j].Y - b[j-1].Y})
				costs[i][j] = a[i].Distance(b[j]) + 3*heading + min(costs[i-1][j-1], costs[i-1][j], costs[i][j-1])
			}
		}
	}
	return costs[sketchPoints-1][sketchPoints-1] / sketchPoints
}
