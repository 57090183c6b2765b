package layout

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"inkfit/ink"
	"inkfit/ink/synth"
)

func init() { _ = flag.Set("rapid.seed", "1") } // rapid has registered the flag by now

// page collects ink, in x-heights. A stroke's id is 1000 times the number of its group, and up.
type page struct {
	strokes ink.Strokes
	groups  int64
}

func (p *page) add(strokes ink.Strokes) ink.Box {
	for i, s := range strokes {
		s.ID = 1000*p.groups + int64(i)
		p.strokes = append(p.strokes, s)
	}
	p.groups++
	return strokes.Bounds()
}

func (p *page) write(text string, x, y float64) ink.Box {
	return p.add(synth.SampleLines([]string{text}, uint64(p.groups))[0].Strokes.Map(func(at ink.Point) ink.Point { return ink.Point{X: at.X + x, Y: at.Y + y} }))
}

func (p *page) draw(points ...ink.Point) { p.add(ink.Strokes{{Points: points}}) }

// found describes each line by its kind and the groups that its strokes came from.
func found(strokes ink.Strokes) string {
	var lines []string
	for _, line := range Lines(strokes, Direction(strokes)) {
		var groups []int64
		for _, id := range line.Strokes.IDs() {
			groups = append(groups, id/1000)
		}
		lines = append(lines, fmt.Sprint(line.Kind, slices.Compact(groups)))
	}
	return fmt.Sprint(lines)
}

func TestCrowdedLinesAreFoundAtAnyTurn(t *testing.T) {
	var p page
	for i, text := range []string{"Jumpy dogs play happily", `"Little bells," I think.`, "tidy up", "why quit typing it?"} {
		p.write(text, 0, 2.9*float64(i))
	}
	for _, degrees := range []float64{0, 4, 20, 90, 180, 270} {
		turned := p.strokes.Turned(degrees * math.Pi / 180)
		if got, off := found(turned), math.Remainder(Direction(turned)*180/math.Pi-degrees, 360); got != "[[0] [1] [2] [3]]" || math.Abs(off) > 4.5 {
			t.Errorf("turned %g: %s, with the direction off by %.1f", degrees, got, off)
		}
	}
}

func TestLateInkJoinsItsLine(t *testing.T) {
	var p page
	first := p.write("remember the", 0, 0)
	p.write("second line of text", 0, 4)
	p.write("keys", first.Max.X+1.5, 0)
	p.draw(ink.Point{X: 3, Y: 2.3})
	if got := found(p.strokes); got != "[[0 2] [1 3]]" {
		t.Error(got)
	}
}

func TestACorrectionInTheLineAboveStaysThere(t *testing.T) {
	var p page
	gap := p.write("a hi", 0, 0).Max.X
	p.write("h mountain", gap+1.2, 0)
	p.write("we are", 0, 2.4)
	p.write("g", gap+0.1, 0.2)
	p.write("nearly there", 9, 2.4)
	if got := found(p.strokes); got != "[[0 1 3] [2 4]]" {
		t.Error(got)
	}
}

func TestColumnsAreReadOneAfterTheOtherUnderTheirTitle(t *testing.T) {
	var p page
	p.write("A title that runs over both of the columns", 0, 0)
	for _, x := range []float64{0, 25} {
		for row := range 3 {
			p.write("some words", x, 5+4*float64(row))
		}
	}
	if got := found(p.strokes); got != "[[0] [1] [2] [3] [4] [5] [6]]" {
		t.Error(got)
	}
}

func TestBulletsWrittenFirstStayWithTheirItems(t *testing.T) {
	var p page
	for _, text := range []string{"1.", "2.", "buy some bread", "call the bank"} {
		p.write(text, 4*float64(p.groups/2), 4*float64(p.groups%2))
	}
	if got := found(p.strokes); got != "[[0 2] [1 3]]" {
		t.Error(got)
	}
}

func TestUnderlinesCrossingsOutAndDrawingsAreSetAside(t *testing.T) {
	var p page
	title := p.write("An underlined title", 0, 0)
	p.draw(ink.Point{Y: 0.6}, ink.Point{X: title.Max.X, Y: 0.7})
	kept := p.write("we keep these but", 0, 5)
	wrong := p.write("remove", kept.Max.X+1.5, 5)
	p.draw(ink.Point{X: wrong.Min.X - 0.2, Y: 4.5}, ink.Point{X: wrong.Max.X + 0.2, Y: 4.45})
	p.draw(ink.Point{Y: 9}, ink.Point{X: 14, Y: 10}, ink.Point{X: 8, Y: 24}, ink.Point{Y: 9})
	if got := found(p.strokes); got != "[[0] [2] underline[1] crossed-out[3 4] drawing[5]]" {
		t.Error(got)
	}
}

func TestEveryStrokeEndsUpInExactlyOneLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p page
		for range rapid.IntRange(1, 30).Draw(t, "strokes") {
			p.draw(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) ink.Point {
				return ink.Point{X: rapid.Float64Range(0, 50).Draw(t, "x"), Y: rapid.Float64Range(0, 50).Draw(t, "y")}
			}), 1, 4).Draw(t, "points")...)
		}
		var all ink.Strokes
		for _, line := range Lines(p.strokes, Direction(p.strokes)) {
			all = append(all, line.Strokes...)
		}
		if !slices.Equal(all.IDs(), p.strokes.IDs()) {
			t.Fatalf("got %v", all.IDs())
		}
	})
}

func TestWritingThatRisesALittleRunsInTheDirectionZeroWithNoSign(t *testing.T) {
	var p page
	p.write("the cat sat", 0, 0)
	for _, angle := range []float64{-0.05, 0.05} {
		if direction := Direction(p.strokes.Turned(angle)); direction != 0 || math.Signbit(direction) {
			t.Errorf("turned by %v, it runs in the direction %v", angle, direction)
		}
	}
}
