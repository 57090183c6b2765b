package synth

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"inkfit/ink"
)

func testFont(t *testing.T) *Font {
	font, err := ParseFont("Go", goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	return font
}

func TestOutlinesBecomeStrokesInTheUsualOrder(t *testing.T) {
	font := testFont(t)
	way := func(r rune) ink.Strokes { return font.glyphs[r]().ways[0] }
	ends := func(s ink.Stroke) (from, to ink.Point) { return s.Points[0], s.Points[len(s.Points)-1] }
	if from, to := ends(way('L')[0]); len(way('L')) != 1 || from.Y > -1 || to.Y < -0.2 || to.X < from.X+0.3 {
		t.Errorf("L runs from %v to %v in %d strokes", from, to, len(way('L')))
	}
	if from, to := ends(way('o')[0]); len(way('o')) != 1 || from.Distance(to) > 0.2 || way('o')[0].Points[3].X > from.X {
		t.Errorf("o is not one ring, anticlockwise from its top: %v", way('o'))
	}
	if body, marks := splitMarks(way('i'), 'i'); len(body) != 1 || len(marks) != 1 {
		t.Errorf("i has %d strokes and %d marks", len(body), len(marks))
	}
}

func TestHabitsJoinLettersAndDelayMarks(t *testing.T) {
	write := func(habits Habits) ink.Line { return testFont(t).Write("unité", habits, rand.New(rand.NewPCG(1, 1))) }
	apart, joined := write(Habits{}), write(Habits{Joins: 1, Delays: 1})
	if joined.Text != "unité" || len(joined.Strokes) >= len(apart.Strokes) || !reflect.DeepEqual(joined, write(Habits{Joins: 1, Delays: 1})) {
		t.Errorf("%q has %d strokes joined, and %d apart", joined.Text, len(joined.Strokes), len(apart.Strokes))
	}
	for _, s := range joined.Strokes[len(joined.Strokes)-2:] {
		if s.Bounds().Max.Y > -0.7 {
			t.Error("the dot and the accent do not come last")
		}
	}
}

func TestAGraftedAccentLiesOverItsLetterAndIsInTheLabel(t *testing.T) {
	line := ink.Normalize(PlainHand().Compose("mem", true, nil, rand.New(rand.NewPCG(1, 1))).Strokes)
	centres := []float64{line[0].Bounds().Centre().X, line[1].Bounds().Centre().X, line[2].Bounds().Centre().X}
	grafted := GraftAccents(line, []rune("mem"), centres, 1, rand.New(rand.NewPCG(1, 1)))
	accent := grafted.Strokes.Only([]int64{-1}).Bounds()
	if letter := line[1].Bounds(); []rune(grafted.Text)[1] == 'e' || accent.Max.Y > letter.Centre().Y || accent.Centre().X < letter.Min.X || accent.Centre().X > letter.Max.X {
		t.Errorf("%q has its accent at %v over %v", grafted.Text, accent, letter)
	}
}
