package ink_test

import (
	"flag"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"inkfit/ink"
	"inkfit/ink/synth"
)

func init() { _ = flag.Set("rapid.seed", "1") } // rapid has registered the flag by now

var anyStrokes = rapid.Custom(func(t *rapid.T) (strokes ink.Strokes) {
	scale := rapid.SampledFrom([]float64{1e-300, 1e-9, 1, 1e90}).Draw(t, "scale")
	for i := range rapid.IntRange(1, 5).Draw(t, "strokes") {
		s := ink.Stroke{ID: int64(i)}
		for range rapid.IntRange(1, 6).Draw(t, "points") {
			s.Points = append(s.Points, ink.Point{X: scale * rapid.Float64Range(-1e3, 1e3).Draw(t, "x"), Y: scale * float64(rapid.IntRange(0, 2).Draw(t, "y"))})
		}
		strokes = append(strokes, s)
	}
	return strokes
})

func features(strokes ink.Strokes) ink.Features {
	return ink.PenPath.Extract(ink.Normalize(strokes), ink.Step)
}

func TestAnyInkGivesFiniteFeaturesThatShowEveryStroke(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strokes := anyStrokes.Draw(t, "ink")
		f := features(strokes)
		if slices.ContainsFunc(f.Values, func(v float32) bool { return !(math.Abs(float64(v)) < 100) }) {
			t.Fatal("a feature is not finite")
		}
		for i := range strokes {
			if f.Starts[i] < 1 {
				t.Fatalf("stroke %d is not seen", i)
			}
		}
	})
}

func TestFeaturesIgnoreUnitAndPlace(t *testing.T) {
	line := synth.SampleLines([]string{"Any unit will do."}, 1)[0].Strokes
	want := features(line).Values
	got := features(line.Map(func(p ink.Point) ink.Point { return ink.Point{X: 2540*p.X - 7e5, Y: 2540*p.Y + 31} })).Values
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
		t.Error("the features differ")
	}
}

func TestADotAddedAtTheEndIsSeenAtItsLetter(t *testing.T) {
	line := synth.SampleLines([]string{"in a warm room"}, 1)[0].Strokes
	dot := slices.IndexFunc(line, func(s ink.Stroke) bool { return len(s.Points) == 1 })
	late := append(slices.Delete(slices.Clone(line), dot, dot+1), line[dot])
	f := features(late)
	if at := f.Starts[len(late)-1]; at > float64(f.Frames())/5 {
		t.Errorf("the dot is at frame %g of %d", at, f.Frames())
	}
}

func TestPackingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strokes := anyStrokes.Draw(t, "ink")
		strokes[0].Pressures = slices.Repeat([]float64{0.25}, len(strokes[0].Points))
		if again, err := strokes.Pack().Unpack(); err != nil || !reflect.DeepEqual(again, strokes) {
			t.Fatalf("got %v, %v", again, err)
		}
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte(ink.Strokes{{ID: 3, Points: []ink.Point{{X: 1}}, Times: []float64{4}}}.Pack()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if strokes, err := ink.Packed(data).Unpack(); err == nil && len(strokes.Pack()) != len(data) {
			t.Error("the ink changed size")
		}
	})
}
