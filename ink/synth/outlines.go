package synth

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/vector"

	"inkfit/ink"
)

// ErrLacksLetters is the error for a font of another script.
var ErrLacksLetters = errors.New("the font lacks the script's letters")

// outlines is a font file. Its unit, here called an x-height in every script, is the height of the
// usual letters. Several goroutines may use it at once.
type outlines struct {
	inUse   sync.Mutex
	face    *font.Face
	shaper  *harfbuzz.Font
	buffer  *harfbuzz.Buffer
	xHeight float64 // in the font's units
	pixels  float64 // to an x-height, when glyphs are thinned
}

func parseOutlines(data []byte, usualLetters string, pixels float64) (*outlines, error) {
	face, err := font.ParseTTF(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var heights []float64 // fonts state theirs too loosely
	for _, r := range usualLetters {
		id, _ := face.NominalGlyph(r)
		extents, _ := face.GlyphExtents(id)
		if id == 0 || extents.YBearing <= 0 {
			return nil, ErrLacksLetters
		}
		heights = append(heights, float64(extents.YBearing))
	}
	if heights == nil {
		return nil, ErrLacksLetters
	}
	slices.Sort(heights)
	return &outlines{face: face, shaper: harfbuzz.NewFont(face), buffer: harfbuzz.NewBuffer(), xHeight: heights[len(heights)/2], pixels: pixels}, nil
}

// shapedGlyph is one glyph of a word, in x-heights from the pen.
type shapedGlyph struct {
	id      font.GID // 0 if the font has none for the character
	first   rune     // of the characters that it stands for
	offset  ink.Point
	advance float64
}

// shape forms a word's conjuncts, and moves its signs to where they are written.
func (o *outlines) shape(word []rune) []shapedGlyph {
	o.inUse.Lock()
	defer o.inUse.Unlock()
	o.buffer.Clear()
	o.buffer.Flags = harfbuzz.RemoveDefaultIgnorables | harfbuzz.DoNotinsertDottedCircle
	o.buffer.AddRunes(word, 0, len(word))
	o.buffer.GuessSegmentProperties()
	o.buffer.Shape(o.shaper, nil)
	glyphs := make([]shapedGlyph, len(o.buffer.Info))
	for i, info := range o.buffer.Info {
		at := o.buffer.Pos[i]
		offset := ink.Point{X: float64(at.XOffset) / o.xHeight, Y: -float64(at.YOffset) / o.xHeight}
		glyphs[i] = shapedGlyph{info.Glyph, word[info.Cluster], offset, float64(at.XAdvance) / o.xHeight}
	}
	return glyphs
}

// rasterize draws a glyph with its origin at (0, 0), and an empty border.
func (o *outlines) rasterize(id font.GID) *image.Alpha {
	o.inUse.Lock()
	outline, _ := o.face.GlyphData(id).(font.GlyphOutline)
	o.inUse.Unlock()
	scale, area := float32(o.pixels/o.xHeight), image.Rectangle{}
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := int(math.Floor(float64(p.X*scale))), int(math.Floor(float64(-p.Y*scale)))
			area = area.Union(image.Rect(x-2, y-2, x+3, y+3))
		}
	}
	path := vector.NewRasterizer(area.Dx(), area.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = p.X*scale-float32(area.Min.X), -p.Y*scale-float32(area.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	path.ClosePath()
	picture := image.NewAlpha(area)
	path.Draw(picture, area, image.Opaque, image.Point{})
	return picture
}

// skeleton is a glyph's centre line, in x-heights.
func (o *outlines) skeleton(id font.GID) skeleton {
	picture := o.rasterize(id)
	s := skeletonOf(picture)
	toXHeights := func(points []ink.Point) {
		for i, p := range points {
			points[i] = ink.Point{X: (p.X + float64(picture.Rect.Min.X)) / o.pixels, Y: (p.Y + float64(picture.Rect.Min.Y)) / o.pixels}
		}
	}
	toXHeights(s.dots)
	for i, e := range s.edges {
		toXHeights(e.points)
		s.edges[i].length /= o.pixels
	}
	return s
}

// Typeset is a text as a shaped font itself draws it, to hold its ink against.
func (f *Font) Typeset(text string) image.Image {
	o, x := f.shaped.outlines, 0.5
	page := image.NewAlpha(image.Rect(0, int(-2*o.pixels), int(float64(len(text))*o.pixels), int(1.2*o.pixels)))
	for _, g := range o.shape([]rune(text)) {
		picture, at := o.rasterize(g.id), image.Pt(int((x+g.offset.X)*o.pixels), int(g.offset.Y*o.pixels))
		draw.Draw(page, picture.Rect.Add(at), picture, picture.Rect.Min, draw.Over)
		x += g.advance
	}
	return page.SubImage(image.Rect(0, page.Rect.Min.Y, int((x+0.5)*o.pixels), page.Rect.Max.Y))
}
