// Package augment varies ink as one hand varies from day to day.
//
// It works on normalized ink, in σ, and its results are not normalized again: that would undo
// rotation and scale.
package augment

import (
	"math"
	"math/rand/v2"

	"inkfit/ink"
)

// VariantsPerLine is the number of variants that each of a writer's lines becomes.
const VariantsPerLine = 40

// Variant is varied ink with the resampling step that stands for its writing speed.
type Variant struct {
	Strokes ink.Strokes
	Step    float64
}

// Features is what the network sees of the variant.
func (v Variant) Features(view ink.View) ink.Features { return view.Extract(v.Strokes, v.Step) }

// A transform never mirrors ink or removes a stroke while strength is at most MaxStrength.
type transform func(v Variant, strength float64, random *rand.Rand) Variant

// MaxStrength is the strongest variation that stays legible. A writer's variants use 1.
const MaxStrength = 1.8

var transforms = []transform{dropPoints, wobble, slant, scale, rotate, jitter, speed}

// Nth is one of the variants of a normalized line. The same seed and n give the same variant.
func Nth(normalized ink.Strokes, seed uint64, n int) Variant {
	return Vary(normalized, 1, rand.New(rand.NewPCG(seed, uint64(n))))
}

// Variants is all VariantsPerLine variants of a normalized line.
func Variants(normalized ink.Strokes, seed uint64) []Variant {
	variants := make([]Variant, VariantsPerLine)
	for n := range variants {
		variants[n] = Nth(normalized, seed, n)
	}
	return variants
}

// Vary applies every transform once.
func Vary(normalized ink.Strokes, strength float64, random *rand.Rand) Variant {
	v := Variant{normalized, ink.Step}
	for _, apply := range transforms {
		v = apply(v, strength, random)
	}
	return v
}

// spread is a draw between -limit and limit, most often near zero.
func spread(random *rand.Rand, limit float64) float64 {
	return limit * (random.Float64() - random.Float64())
}

func (v Variant) moved(move func(ink.Point) ink.Point) Variant {
	return Variant{v.Strokes.Map(move), v.Step}
}

func slant(v Variant, strength float64, random *rand.Rand) Variant {
	shear := spread(random, 0.35*strength)
	return v.moved(func(p ink.Point) ink.Point { return ink.Point{X: p.X - shear*p.Y, Y: p.Y} })
}

func scale(v Variant, strength float64, random *rand.Rand) Variant {
	height := math.Exp(spread(random, 0.16*strength))
	width := height * math.Exp(spread(random, 0.25*strength))
	return v.moved(func(p ink.Point) ink.Point { return ink.Point{X: p.X * width, Y: p.Y * height} })
}

// rotate turns a long line less than a short one, so that its ends stay near the midline.
func rotate(v Variant, strength float64, random *rand.Rand) Variant {
	box := v.Strokes.Bounds()
	middle := box.Centre().X
	sin, cos := math.Sincos(spread(random, strength*min(0.1, 1/box.Width())))
	return v.moved(func(p ink.Point) ink.Point {
		x := p.X - middle
		return ink.Point{X: middle + x*cos - p.Y*sin, Y: x*sin + p.Y*cos}
	})
}

// jitter shakes each point a little and shifts each stroke a little more.
func jitter(v Variant, strength float64, random *rand.Rand) Variant {
	tremor, shift := 0.04*strength*random.Float64(), 0.2*strength*random.Float64()
	shaken := v.moved(func(p ink.Point) ink.Point {
		return ink.Point{X: p.X + spread(random, tremor), Y: p.Y + spread(random, tremor)}
	})
	for _, s := range shaken.Strokes {
		dx, dy := spread(random, shift), spread(random, shift)
		for i, p := range s.Points {
			s.Points[i] = ink.Point{X: p.X + dx, Y: p.Y + dy}
		}
	}
	return shaken
}

func speed(v Variant, strength float64, random *rand.Rand) Variant {
	return Variant{v.Strokes, v.Step * math.Exp(spread(random, 0.14*strength))}
}

// dropPoints skips samples as a slow device does. Ends stay, and no gap grows wide enough to
// cut a loop off.
func dropPoints(v Variant, strength float64, random *rand.Rand) Variant {
	rate, widestGap := 0.5*strength*random.Float64(), 0.5+0.3*strength
	thinned := make(ink.Strokes, len(v.Strokes))
	for i, s := range v.Strokes {
		kept := append(make([]ink.Point, 0, len(s.Points)), s.Points[0])
		gap := 0.0
		for j := 1; j < len(s.Points); j++ {
			gap += s.Points[j-1].Distance(s.Points[j])
			if j == len(s.Points)-1 || gap+s.Points[j].Distance(s.Points[j+1]) > widestGap || random.Float64() >= rate {
				kept, gap = append(kept, s.Points[j]), 0
			}
		}
		thinned[i] = ink.Stroke{ID: s.ID, Points: kept}
	}
	return Variant{thinned, v.Step}
}

// wobble bends the line with slow waves in position, letter height and slant. Each of its
// three steps can be undone, so the ink never folds over.
func wobble(v Variant, strength float64, random *rand.Rand) Variant {
	wave := func(amplitude, shortest, longest float64) func(float64) float64 {
		a, phase := strength*amplitude*random.Float64(), 2*math.Pi*random.Float64()
		rate := 2 * math.Pi / (shortest + (longest-shortest)*random.Float64())
		return func(at float64) float64 { return a * math.Sin(rate*at+phase) }
	}
	stretch, lift, height, lean := wave(0.22, 5, 14), wave(0.25, 7, 30), wave(0.14, 6, 24), wave(0.08, 9, 24)
	ascenders := spread(random, 0.1*strength) // their size against that of an x
	return v.moved(func(p ink.Point) ink.Point {
		x, y := p.X+stretch(p.X), p.Y
		y = y*(1+height(x))*(1+ascenders*(min(math.Abs(y), 2.5)-1)) + lift(x)
		return ink.Point{X: x + lean(x)*float64(min(max(y, -3), 3)), Y: y}
	})
}
