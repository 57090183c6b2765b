package synth

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
)

//go:embed alphabet.txt
var alphabetText string

// plainWays holds the ways to write each character, in x-heights and standing on y = 0.
// It guides the pen through fonts, and the sample writer starts from it.
var plainWays = sync.OnceValue(func() map[rune][]ink.Strokes {
	_, rows, _ := strings.Cut(alphabetText, "lifts the pen.\n")
	hand := map[rune][]ink.Strokes{}
	for row := range strings.Lines(rows) {
		character, drawing, _ := strings.Cut(row, " ")
		hand[[]rune(character)[0]] = append(hand[[]rune(character)[0]], drawn(drawing))
	}
	return hand
})

// drawn follows the notation of alphabet.txt.
func drawn(drawing string) (strokes ink.Strokes) {
	for stroke := range strings.SplitSeq(drawing, "/") {
		var points []ink.Point
		for part := range strings.SplitSeq(stroke, ",") {
			through := append([]ink.Point{}, points[max(0, len(points)-1):]...)
			for digits := range strings.FieldsSeq(part) {
				xy, _ := strconv.ParseInt(digits, 36, 0)
				through = append(through, ink.Point{X: float64(xy/36) / 4, Y: 1 - float64(xy%36)/4})
			}
			points = append(points, curve(through)...)
		}
		strokes = append(strokes, ink.Stroke{Points: points})
	}
	return strokes
}

// curve is a Catmull-Rom spline through some points.
func curve(through []ink.Point) []ink.Point {
	const steps = 6
	points := []ink.Point{through[0]}
	for i := 1; i < len(through); i++ {
		a, b, c, d := through[max(i-2, 0)], through[i-1], through[i], through[min(i+1, len(through)-1)]
		for step := 1; step <= steps; step++ {
			t := float64(step) / steps
			blend := func(a, b, c, d float64) float64 { return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a))) }
			points = append(points, ink.Point{X: blend(a.X, b.X, c.X, d.X), Y: blend(a.Y, b.Y, c.Y, d.Y)})
		}
	}
	return points
}

// CanWrite says whether every character of a text has a shape here.
func CanWrite(text string) bool {
	return !strings.ContainsFunc(norm.NFD.String(text), func(r rune) bool {
		return (r < ' ' || r > '~') && plainWays()[r] == nil && accentShapes[r] == nil
	})
}

// PlainHand has every character, for lending where no real writer does.
var PlainHand = sync.OnceValue(func() *Hand {
	hand := &Hand{pieces: map[string][]ink.Strokes{}}
	for r, ways := range plainWays() {
		hand.pieces[string(r)] = ways[:1]
	}
	return hand
})
