package synth

import (
	"math/rand/v2"
	"sync"

	"inkfit/ink"
)

// Font is a way of writing every character: an outline font turned into pen strokes.
// Several goroutines may use it at once.
type Font struct {
	Name         string
	Joined       bool // cursive
	CapitalsOnly bool
	Unguided     bool // the order of strokes is guessed from the outlines alone; set it before writing

	glyphs map[rune]func() glyph // of a Latin font
	shaped *shapedFont           // of any other
}

// glyph is in x-heights, standing on y = 0 with the pen at x = 0.
type glyph struct {
	ways     []ink.Strokes
	advance  float64
	headline []ink.Box // the stretches of it that were taken out of the ways
}

// ParseFont reads a TrueType, OpenType or WOFF font of Latin letters. Each glyph is traced when
// first used, and one that the font lacks is taken from the plain hand.
func ParseFont(name string, data []byte) (*Font, error) {
	const pixels, mostEdges = 30, 24 // more edges are ornament or texture
	o, err := parseOutlines(data, "aenou", pixels)
	if err != nil {
		return nil, err
	}
	f := &Font{Name: name, glyphs: map[rune]func() glyph{}}
	for r, guides := range plainWays() {
		f.glyphs[r] = sync.OnceValue(func() glyph {
			shaped := o.shape([]rune{r})[0]
			s := o.skeleton(shaped.id)
			if shaped.id == 0 || len(s.edges)+len(s.dots) == 0 || len(s.edges) > mostEdges || len(s.dots) > 3 {
				return plainGlyph(guides[0])
			}
			if f.Unguided {
				guides = nil
			}
			return glyph{ways: s.trace(guides, rand.New(rand.NewPCG(uint64(r), 0))), advance: shaped.advance}
		})
	}
	return f, nil
}

func plainGlyph(strokes ink.Strokes) glyph {
	return glyph{ways: []ink.Strokes{strokes}, advance: strokes.Bounds().Max.X + 0.3}
}
