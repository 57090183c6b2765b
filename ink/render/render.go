// Package render draws ink: anti-aliased into images, and as SVG paths.
package render

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/vector"

	"inkfit/ink"
)

// FinestStep is the distance, in pixels, below which a move is only the staircase of whole pixels.
const FinestStep = 1.5

// Fit scales and moves ink to lie in the box, at its left and half-way down.
func Fit(strokes ink.Strokes, box ink.Box) ink.Strokes {
	bounds := strokes.Bounds()
	scale := min(box.Width()/bounds.Width(), box.Height()/bounds.Height())
	if math.IsInf(scale, 0) || math.IsNaN(scale) {
		scale = 1
	}
	return strokes.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: box.Min.X + (p.X-bounds.Min.X)*scale, Y: box.Centre().Y + (p.Y-bounds.Centre().Y)*scale}
	})
}

// Picture is ink fitted into a transparent image of the given size in pixels.
func Picture(strokes ink.Strokes, width, height int, penWidth float64, colour color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	inside := ink.Box{Min: ink.Point{X: penWidth, Y: penWidth}, Max: ink.Point{X: float64(width) - penWidth, Y: float64(height) - penWidth}}
	Draw(picture, Fit(strokes, inside), penWidth, colour)
	return picture
}

// Draw paints strokes, given in pixels, with a round pen. Its cost follows the area of the
// strokes, not that of the image.
func Draw(onto draw.Image, strokes ink.Strokes, penWidth float64, colour color.Color) {
	var outline vector.Rasterizer
	for _, s := range strokes {
		box, margin := s.Bounds(), penWidth+1
		area := image.Rect(int(box.Min.X-margin), int(box.Min.Y-margin), int(box.Max.X+margin)+1, int(box.Max.Y+margin)+1).Intersect(onto.Bounds())
		if area.Empty() {
			continue
		}
		outline.Reset(area.Dx(), area.Dy())
		radius := penWidth / 2
		if max(box.Width(), box.Height()) < 1 {
			radius *= 1.4 // a dot as narrow as the pen is easy to miss
		}
		points := Smooth(s.Points)
		for i, p := range points {
			addCapsule(&outline, points[max(i-1, 0)], p, radius, area.Min)
		}
		outline.Draw(onto, area, image.NewUniform(colour), image.Point{})
	}
}

// Smooth rounds the corners that whole-pixel and slow devices leave. The ends stay in place.
func Smooth(points []ink.Point) []ink.Point {
	smooth := append(make([]ink.Point, 0, 2*len(points)), points[0])
	from := points[0]
	for _, to := range points[1:] {
		if distance := from.Distance(to); distance >= FinestStep {
			// A corner is cut by at most 3 pixels, so that deliberate angles stay sharp.
			share := min(0.25, 3/distance)
			smooth, from = append(smooth, from.Towards(to, share), to.Towards(from, share)), to
		}
	}
	return append(smooth, points[len(points)-1])
}

// addCapsule outlines the pen's sweep from a to b. Every capsule winds the same way, so
// overlaps add up and never cancel.
func addCapsule(outline *vector.Rasterizer, a, b ink.Point, radius float64, origin image.Point) {
	const sides = 4 // of each half circle
	heading := math.Atan2(b.Y-a.Y, b.X-a.X)
	pen := outline.MoveTo
	for half, centre := range []ink.Point{b, a} {
		for i := range sides + 1 {
			sin, cos := math.Sincos(heading + math.Pi*(float64(half)+float64(i)/sides-0.5))
			pen(float32(centre.X+radius*cos-float64(origin.X)), float32(centre.Y+radius*sin-float64(origin.Y)))
			pen = outline.LineTo
		}
	}
	outline.ClosePath()
}

// SVGPath is the "d" of a path that shows the strokes when drawn with round caps.
func SVGPath(strokes ink.Strokes) string {
	var path strings.Builder
	for _, s := range strokes {
		last := s.Points[0]
		fmt.Fprintf(&path, "M%.1f %.1fh0", last.X, last.Y)
		for i, p := range s.Points {
			if last.Distance(p) >= 0.7 || i == len(s.Points)-1 {
				fmt.Fprintf(&path, "L%.1f %.1f", p.X, p.Y)
				last = p
			}
		}
	}
	return path.String()
}
