package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"

	"inkfit/ink"
)

// shapedFont writes a script whose glyphs depend on their neighbours.
type shapedFont struct {
	*outlines
	headline  float64  // its y, or 0 if the script has none
	plainSize float64  // of digits and signs taken from the plain hand
	traced    sync.Map // font.GID to func() glyph
}

// ParseShapedFont reads a font of any script that runs from left to right. The text's commonest
// letters give its size, and show whether they hang from a headline.
func ParseShapedFont(name string, data []byte, text string) (*Font, error) {
	const pixels = 44
	usual := usualLetters(text)
	o, err := parseOutlines(data, usual, pixels)
	if err != nil {
		return nil, err
	}
	f := &shapedFont{outlines: o, plainSize: 0.62}
	if strings.ContainsFunc(usual, unicode.IsLower) {
		f.plainSize = 1
	}
	if ink.Hangs(usual) {
		f.headline = o.findHeadline(usual)
	}
	return &Font{Name: name, shaped: f}, nil
}

func usualLetters(text string) string {
	const wanted = 7
	counts, letters := map[rune]int{}, []rune{}
	for _, r := range text {
		if counts[r]++; counts[r] == 1 && unicode.IsLetter(r) {
			letters = append(letters, r)
		}
	}
	slices.SortStableFunc(letters, func(a, b rune) int { return counts[b] - counts[a] })
	return string(letters[:min(wanted, len(letters))])
}

func (f *shapedFont) glyph(id font.GID) glyph {
	trace, found := f.traced.Load(id)
	if !found {
		trace, _ = f.traced.LoadOrStore(id, sync.OnceValue(func() (g glyph) {
			s := f.skeleton(id)
			if f.headline != 0 {
				g.headline = s.takeHeadline(f.headline)
			}
			g.ways = s.trace(nil, rand.New(rand.NewPCG(uint64(id), 0)))
			return g
		}))
	}
	return trace.(func() glyph)()
}

// dandas end sentences in many Indic scripts, whose fonts often leave them to another font.
var dandas = map[rune]string{'।': "1b 14", '॥': "1b 14 / 3b 34"}

// plain is the plain hand's glyph for a digit or a sign.
func (f *shapedFont) plain(r rune, order int) (g glyph, found bool) {
	ways := plainWays()[r]
	if drawing, found := dandas[r]; found {
		ways = []ink.Strokes{drawn(drawing)}
	}
	if ways == nil {
		return g, false
	}
	return plainGlyph(ways[order%len(ways)].Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X * f.plainSize, Y: p.Y * f.plainSize} })), true
}

// writeShaped writes one word, and reports false, writing nothing, if the font lacks a part of it.
func (p *pen) writeShaped(word string) bool {
	f, x := p.font.shaped, p.x
	var strokes ink.Strokes
	var headline []ink.Box
	for _, shaped := range f.shape([]rune(word)) {
		g := f.glyph(shaped.id)
		if plain, found := f.plain(shaped.first, p.habits.Order); found && (shaped.id == 0 || shaped.first <= '~' && p.habits.Order%2 == 0) {
			g, shaped.advance = plain, plain.advance
		} else if shaped.id == 0 {
			return false
		}
		if shaped.advance > 0.3 && len(g.ways) > 0 && len(g.ways[0]) > 0 && g.ways[0].Bounds().Min.X > -0.1 {
			x += p.habits.LetterGap * p.random.Float64() // a sign stays with its letter
		}
		own := rand.New(rand.NewPCG(uint64(p.habits.Order), uint64(shaped.id)))
		way := g.ways[own.IntN(len(g.ways))]
		habitual, today := warp(way.Bounds().Centre(), p.habits.Quirks, own), warp(way.Bounds().Centre(), 0.6, p.random)
		strokes = append(strokes, way.Map(func(at ink.Point) ink.Point {
			at = today(habitual(at))
			return ink.Point{X: x + shaped.offset.X + at.X, Y: shaped.offset.Y + at.Y}
		})...)
		for _, part := range g.headline {
			part.Min.X, part.Max.X = part.Min.X+x+shaped.offset.X, part.Max.X+x+shaped.offset.X
			headline = append(headline, part)
		}
		x += shaped.advance
	}
	p.x, p.line.Text = x, p.line.Text+word
	p.line.Strokes = append(p.line.Strokes, p.withHeadline(strokes, headline)...)
	return true
}

// warp is a smooth change of shape about a centre. At strength 1 it is about as large as that
// between two tidy hands.
func warp(centre ink.Point, strength float64, random *rand.Rand) func(ink.Point) ink.Point {
	noise := func(size float64) float64 { return strength * size * min(max(random.NormFloat64(), -2), 2) }
	width, height, lean, tilt, dx, dy := math.Exp(noise(0.08)), math.Exp(noise(0.09)), noise(0.09), noise(0.07), noise(0.03), noise(0.04)
	var waves [2]struct{ alongX, alongY, phase, x, y float64 }
	for i := range waves {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		rate := 3 + 3.5*float64(i)
		waves[i].alongX, waves[i].alongY, waves[i].phase = rate*cos, rate*sin, 2*math.Pi*random.Float64()
		waves[i].x, waves[i].y = noise(0.17/rate), noise(0.17/rate)
	}
	return func(p ink.Point) ink.Point {
		x, y := p.X-centre.X, p.Y-centre.Y
		moved := ink.Point{X: centre.X + dx + x*width - lean*y, Y: centre.Y + dy + y*height + tilt*x}
		for _, w := range waves {
			swing := math.Sin(w.alongX*x + w.alongY*y + w.phase)
			moved.X, moved.Y = moved.X+w.x*swing, moved.Y+w.y*swing
		}
		return moved
	}
}
