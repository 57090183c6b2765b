package synth

import (
	"math"
	"math/rand/v2"
	"slices"

	"inkfit/ink"
)

// TestSymbols are characters that no base model knows, for measuring how they are learned.
var TestSymbols = []rune("→✓ßλ")

var testSymbolShapes = map[rune]string{
	'→': "06 76 / 58 76 , 54",
	'✓': "06 24 , 6b",
	'ß': "02 09 1b 3a 18 , 46 34 24",
	'λ': "0b 1a 44 / 28 04",
}

// WithSymbol is a line, normalized, with one of TestSymbols drawn before or after it.
func WithSymbol(line ink.Line, symbol rune, random *rand.Rand) ink.Line {
	strokes, noise := ink.Normalize(line.Strokes), random.NormFloat64
	width, height, lean, lift, bend := sigmasPerXHeight*math.Exp(0.15*noise()), sigmasPerXHeight*math.Exp(0.15*noise()), 0.15*noise(), 0.25*noise(), 0.2*noise()
	shape := drawn(testSymbolShapes[symbol]).Map(func(p ink.Point) ink.Point {
		return ink.Point{X: p.X*width - lean*p.Y*height + bend*math.Sin(3*p.Y), Y: p.Y*height + 1.1 + lift + bend*math.Sin(3*p.X)}
	})
	at := func(x float64) ink.Strokes {
		return shape.Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X + x, Y: p.Y} })
	}
	if space := 3 + 2*random.Float64(); random.IntN(2) == 0 {
		line.Text, line.Strokes = string(symbol)+" "+line.Text, slices.Concat(at(-space-shape.Bounds().Max.X), strokes)
	} else {
		line.Text, line.Strokes = line.Text+" "+string(symbol), slices.Concat(strokes, at(strokes.Bounds().Max.X+space))
	}
	return line
}
