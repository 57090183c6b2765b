package synth

import (
	"errors"
	"image"
	"math/rand/v2"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"inkfit/ink"
)

// xHeightPixels is the size at which glyphs are thinned.
const xHeightPixels = 30

// Font is a way of writing every character: an outline font turned into pen strokes.
// Several goroutines may use it at once.
type Font struct {
	Name         string
	Joined       bool // cursive
	CapitalsOnly bool

	glyphs map[rune]func() glyph
}

// glyph is in x-heights, standing on y = 0 with the pen at x = 0.
type glyph struct {
	ways    []ink.Strokes
	advance float64
}

// ParseFont reads a TrueType or OpenType font. Each glyph is traced when first used, and one
// that the font lacks is taken from the plain hand.
func ParseFont(name string, data []byte) (*Font, error) {
	outlines, err := opentype.Parse(data)
	if err != nil {
		return nil, err
	}
	faceAt := func(size float64) (font.Face, error) {
		return opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: 72})
	}
	face, err := faceAt(100)
	if err != nil {
		return nil, err
	}
	xHeight := 0.0 // fonts state theirs too loosely
	for _, r := range "aenou" {
		bounds, _, _ := face.GlyphBounds(r)
		xHeight -= float64(bounds.Min.Y) / 64 / 5
	}
	if xHeight < 8 {
		return nil, errors.New("the font has no small letters")
	}
	if face, err = faceAt(100 * xHeightPixels / xHeight); err != nil {
		return nil, err
	}
	f := &Font{Name: name, glyphs: map[rune]func() glyph{}}
	var faceInUse sync.Mutex
	for r, guides := range plainWays() {
		f.glyphs[r] = sync.OnceValue(func() glyph {
			faceInUse.Lock()
			picture, advance := rasterize(face, r)
			faceInUse.Unlock()
			if index, _ := outlines.GlyphIndex(nil, r); index == 0 {
				return plainGlyph(guides[0])
			}
			return traceGlyph(picture, advance, guides, r)
		})
	}
	return f, nil
}

func plainGlyph(strokes ink.Strokes) glyph {
	return glyph{[]ink.Strokes{strokes}, strokes.Bounds().Max.X + 0.3}
}

// rasterize draws a character with its origin at (0, 0).
func rasterize(face font.Face, r rune) (picture *image.Alpha, advance float64) {
	area, mask, corner, width, found := face.Glyph(fixed.Point26_6{}, r)
	picture = image.NewAlpha(area.Inset(-2))
	if found {
		draw.Draw(picture, area, mask, corner, draw.Src)
	}
	return picture, float64(width) / 64 / xHeightPixels
}

func traceGlyph(picture *image.Alpha, advance float64, guides []ink.Strokes, r rune) glyph {
	const mostEdges = 24 // more is ornament or texture
	s := skeletonOf(picture)
	if len(s.edges)+len(s.dots) == 0 || len(s.edges) > mostEdges || len(s.dots) > 3 {
		return plainGlyph(guides[0])
	}
	toXHeights := func(points []ink.Point) {
		for i, p := range points {
			points[i] = ink.Point{X: (p.X + float64(picture.Rect.Min.X)) / xHeightPixels, Y: (p.Y + float64(picture.Rect.Min.Y)) / xHeightPixels}
		}
	}
	toXHeights(s.dots)
	for i, e := range s.edges {
		toXHeights(e.points)
		s.edges[i].length /= xHeightPixels
	}
	return glyph{s.trace(guides, rand.New(rand.NewPCG(uint64(r), 0))), advance}
}
