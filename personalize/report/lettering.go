package report

import (
	"bytes"
	"sync"

	typeface "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"inkfit/assets"
)

// lettering draws a chart's text. The plot library sets one glyph a character, in one font, so text
// in a script of assets.Scripts is shaped here and drawn as outlines.
type lettering struct{ text.Handler }

func (l lettering) Box(line string, f font.Font) (width, height, depth vg.Length) {
	if width, height, depth = l.Handler.Box(line, f); assets.ScriptsIn(line) != nil {
		_, width = outline(line, f.Size, vg.Point{})
	}
	return width, height, depth
}

func (l lettering) Draw(c vg.Canvas, lines string, style text.Style, at vg.Point) {
	l.Handler.Draw(letteredCanvas{c, style.XAlign}, lines, style, at)
}

type letteredCanvas struct {
	vg.Canvas
	alignment text.XAlignment
}

func (c letteredCanvas) FillString(f font.Face, at vg.Point, line string) {
	if assets.ScriptsIn(line) == nil {
		c.Canvas.FillString(f, at, line)
		return
	}
	_, width := outline(line, f.Font.Size, at)
	at.X += vg.Length(c.alignment) * (width - f.Width(line)) // it was aligned by its unshaped width
	path, _ := outline(line, f.Font.Size, at)
	c.Fill(path)
}

// chartFonts start with the charts' own.
var chartFonts = sync.OnceValue(func() (fonts []*typeface.Font) {
	files := [][]byte{assets.Font("")}
	for _, script := range assets.Scripts {
		files = append(files, script.Font())
	}
	for _, file := range files {
		face, err := typeface.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err) // it was built in
		}
		fonts = append(fonts, face.Font)
	}
	return fonts
})

// faces gives each character the first face that has it. Unlike fonts, they serve one goroutine.
type faces []*typeface.Face

func (f faces) ResolveFace(r rune) *typeface.Face {
	for _, face := range f {
		if _, has := face.NominalGlyph(r); has {
			return face
		}
	}
	return f[0]
}

// outline shapes a line whose baseline starts at a point.
func outline(line string, size vg.Length, start vg.Point) (path vg.Path, width vg.Length) {
	const em = 1000 // the size to shape at, since the shaper rounds it
	var choices faces
	for _, f := range chartFonts() {
		choices = append(choices, typeface.NewFace(f))
	}
	length := func(value fixed.Int26_6) vg.Length { return vg.Length(value) / 64 * size / em }
	characters := []rune(line)
	for _, run := range new(shaping.Segmenter).Split(shaping.Input{Text: characters, RunEnd: len(characters), Size: fixed.I(em)}, choices) {
		for _, glyph := range new(shaping.HarfbuzzShaper).Shape(run).Glyphs {
			origin := start.Add(vg.Point{X: width + length(glyph.XOffset), Y: length(glyph.YOffset)})
			shape, _ := run.Face.GlyphData(glyph.GlyphID).(typeface.GlyphOutline)
			for _, segment := range shape.Segments {
				point := func(i int) vg.Point {
					return origin.Add(vg.Point{X: vg.Length(segment.Args[i].X), Y: vg.Length(segment.Args[i].Y)}.Scale(size / vg.Length(run.Face.Upem())))
				}
				switch segment.Op { // TrueType has no cubic curves
				case opentype.SegmentOpMoveTo:
					path.Move(point(0))
				case opentype.SegmentOpLineTo:
					path.Line(point(0))
				case opentype.SegmentOpQuadTo:
					path.QuadTo(point(0), point(1))
				}
			}
			width += length(glyph.XAdvance)
		}
	}
	return path, width
}
