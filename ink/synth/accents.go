package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
)

const (
	cedilla          = '\u0327'
	sigmasPerXHeight = 2.3
)

// accentShapes follow the notation of alphabet.txt.
var accentShapes = map[rune][]string{
	'\u0300': {"06 24", "06 15 34"},
	'\u0301': {"26 04", "04 26", "36 15 04"},
	'\u0302': {"04 26 , 44", "04 16 , 24", "04 16 26 34"},
	'\u0308': {"04 / 34", "05 04 / 35 34", "04 / 24"},
	cedilla:  {"14 13 , 22 11 01", "24 12 01", "14 23 22 01"},
}

// frenchAccents lists the accents that each letter takes, the commoner ones more often.
var frenchAccents = map[rune][]rune{
	'a': []rune("\u0300\u0302"), 'c': {cedilla}, 'e': []rune("\u0301\u0301\u0301\u0300\u0300\u0302\u0308"),
	'i': []rune("\u0302\u0308"), 'o': []rune("\u0302"), 'u': []rune("\u0300\u0302\u0308"),
}

// letter is a character with its accent, if it has one.
type letter struct {
	base, accent rune
	text         string
}

// letters splits a word, and drops accents that have no shape here.
func letters(word string) (list []letter) {
	for _, r := range norm.NFD.String(word) {
		if !unicode.IsMark(r) {
			list = append(list, letter{base: r, text: string(r)})
		} else if last := len(list) - 1; last >= 0 && accentShapes[r] != nil && list[last].accent == 0 {
			list[last].accent, list[last].text = r, list[last].text+string(r)
		}
	}
	return list
}

// accented adds a letter's accent to its strokes, given in x-heights. An i loses its dot.
func accented(strokes ink.Strokes, l letter, random *rand.Rand) ink.Strokes {
	if l.accent == 0 {
		return strokes
	}
	if l.base == 'i' {
		strokes, _ = splitMarks(strokes, l.base)
	}
	return slices.Concat(strokes, accentOn(strokes.Bounds(), l.accent, 1, random))
}

// accentOn draws an accent over, or a cedilla under, the letter in box.
func accentOn(box ink.Box, accent rune, xHeight float64, random *rand.Rand) ink.Strokes {
	shapes, noise := accentShapes[accent], random.NormFloat64
	shape := drawn(shapes[random.IntN(len(shapes))])
	width, height := 0.85*xHeight*math.Exp(0.25*noise()), 0.85*xHeight*math.Exp(0.25*noise())
	x, y := box.Centre().X+xHeight*(0.08+0.13*noise()), box.Min.Y-xHeight*(0.15+0.45*random.Float64())
	if accent == cedilla {
		x, y = box.Centre().X+0.08*xHeight*noise(), box.Max.Y+xHeight*(0.2*random.Float64()-0.1)
	}
	middle, tilt := shape.Bounds().Centre().X, 0.12*noise()
	return shape.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: x + (p.X-middle)*width, Y: y + p.Y*height + tilt*(p.X-middle)*width}
	})
}

// GraftAccents gives accents to about a share of the letters of a normalized line, written at
// once or after the word. centres holds the x of each character, from forced alignment.
func GraftAccents(normalized ink.Strokes, characters []rune, centres []float64, share float64, random *rand.Rand) ink.Line {
	strokes, text, delays := slices.Clone(normalized), []rune{}, random.IntN(2) == 0
	for i, r := range characters {
		text = append(text, r)
		accents := frenchAccents[unicode.ToLower(r)]
		if accents == nil || random.Float64() >= share {
			continue
		}
		if r == 'i' {
			dot := slices.IndexFunc(strokes, func(s ink.Stroke) bool {
				box := s.Bounds()
				return s.ID >= 0 && s.Length() < 1.2 && box.Max.Y < -1 && math.Abs(box.Centre().X-centres[i]) < 1.5
			})
			if dot < 0 {
				continue
			}
			strokes = slices.Delete(strokes, dot, dot+1)
		}
		box, found := inkAt(strokes, centres[i], unicode.IsUpper(r))
		if !found {
			box = ink.Box{Min: ink.Point{X: centres[i], Y: -1}, Max: ink.Point{X: centres[i], Y: 1}}
		}
		accent, after := accents[random.IntN(len(accents))], centres[i]
		for j := i; delays && j < len(characters) && characters[j] != ' '; j++ {
			after = centres[j]
		}
		at := len(strokes)
		for at > 0 && strokes[at-1].Bounds().Min.X > after {
			at--
		}
		marks := accentOn(box, accent, sigmasPerXHeight, random)
		for k := range marks {
			marks[k].ID = -1 // so that a later i does not take it for its dot
		}
		strokes, text = slices.Insert(strokes, at, marks...), append(text, accent)
	}
	return ink.Line{Text: norm.NFC.String(string(text)), Strokes: strokes}
}

// inkAt bounds the letter around x, leaving out the tall strokes of its neighbours.
func inkAt(normalized ink.Strokes, x float64, capital bool) (ink.Box, bool) {
	var near ink.Stroke
	for _, s := range normalized {
		for _, p := range s.Points {
			if math.Abs(p.X-x) < 0.8 && p.Y < 1.9 && (capital || p.Y > -1.5) {
				near.Points = append(near.Points, p)
			}
		}
	}
	if near.Points == nil {
		return ink.Box{}, false
	}
	return near.Bounds(), true
}
