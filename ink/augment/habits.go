package augment

import (
	"math"
	"math/rand/v2"
	"slices"

	"inkfit/ink"
)

// OtherHabits rewrites normalized ink as another hand or device might have left it. The base
// model trains on this; a writer's own variants keep their habits.
func OtherHabits(normalized ink.Strokes, random *rand.Rand) ink.Strokes {
	strokes := slices.Clone(normalized)
	for _, habit := range []struct {
		chance float64
		apply  func(ink.Strokes, *rand.Rand) ink.Strokes
	}{{0.2, reverseSome}, {0.15, swapSome}, {0.15, finishLate}, {0.2, joinSome}, {0.1, breakSome}, {0.15, addHooks}, {0.15, wholePixels}} {
		if random.Float64() < habit.chance {
			strokes = habit.apply(strokes, random)
		}
	}
	return strokes
}

func reverseSome(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	for i, s := range strokes {
		if s.Length() < 9 && random.Float64() < 0.15 {
			strokes[i].Points = slices.Clone(s.Points)
			slices.Reverse(strokes[i].Points)
		}
	}
	return strokes
}

// swapSome changes the order of strokes that lie over one another, as in a t or an E.
func swapSome(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	for i := 1; i < len(strokes); i++ {
		if math.Abs(strokes[i].Bounds().Centre().X-strokes[i-1].Bounds().Centre().X) < 0.9 && random.Float64() < 0.4 {
			strokes[i-1], strokes[i] = strokes[i], strokes[i-1]
		}
	}
	return strokes
}

// finishLate leaves dots and crosses until the end of the line.
func finishLate(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	var first, late ink.Strokes
	for _, s := range strokes {
		if box := s.Bounds(); box.Height() < 0.8 && box.Max.Y < 0 && random.Float64() < 0.7 {
			late = append(late, s)
		} else {
			first = append(first, s)
		}
	}
	return append(first, late...)
}

// joinSome drags the pen across short hops.
func joinSome(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	rate := 0.7 * random.Float64()
	joined := strokes[:1]
	for _, s := range strokes[1:] {
		last := &joined[len(joined)-1]
		hop := last.Points[len(last.Points)-1].Distance(s.Points[0])
		if hop < 2.5 && last.Length() > 1.5 && s.Length() > 1.5 && random.Float64() < rate {
			last.Points = slices.Concat(last.Points, s.Points)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// breakSome makes the pen skip.
func breakSome(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	rate := 0.03 * random.Float64()
	var broken ink.Strokes
	for _, s := range strokes {
		start := 0
		for i := 2; i < len(s.Points)-2; i++ {
			if random.Float64() < rate {
				broken, start = append(broken, ink.Stroke{ID: s.ID, Points: s.Points[start:i]}), i
			}
		}
		broken = append(broken, ink.Stroke{ID: s.ID, Points: s.Points[start:]})
	}
	return broken
}

// addHooks lets the pen touch early and lift late, along its way between strokes.
func addHooks(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	longest := 0.7 * random.Float64()
	for i := 1; i < len(strokes); i++ {
		from, to := strokes[i-1].Points[len(strokes[i-1].Points)-1], strokes[i].Points[0]
		share := min(0.3, longest/(from.Distance(to)+1e-6))
		strokes[i-1].Points = slices.Concat(strokes[i-1].Points, []ink.Point{from.Towards(to, share*random.Float64())})
		strokes[i].Points = slices.Concat([]ink.Point{to.Towards(from, share*random.Float64())}, strokes[i].Points)
	}
	return strokes
}

// wholePixels rounds positions as a mouse does, at 3 to 10 pixels a σ.
func wholePixels(strokes ink.Strokes, random *rand.Rand) ink.Strokes {
	pixels := 3 + 7*random.Float64()
	return strokes.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: math.Round(p.X*pixels) / pixels, Y: math.Round(p.Y*pixels) / pixels}
	})
}
