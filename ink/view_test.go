package ink_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"inkfit/ink"
	"inkfit/ink/synth"
)

func picture(strokes ink.Strokes) ink.Features {
	return ink.Picture.Extract(ink.Normalize(strokes), ink.Step)
}

func TestAnyInkGivesAFinitePictureThatPlacesEveryStroke(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := picture(anyStrokes.Draw(t, "ink"))
		if slices.ContainsFunc(f.Values, func(v float32) bool { return !(v >= 0 && v <= 4) }) || slices.Max(f.Values) == 0 {
			t.Fatal("the picture is empty, or not finite")
		}
		if !(slices.Min(f.Starts) >= 1 && slices.Max(f.Starts) < float64(f.Frames())) {
			t.Fatalf("strokes start at %v of %d frames", f.Starts, f.Frames())
		}
	})
}

func TestThePictureIsBlindToOrderAndDirectionButNotToShape(t *testing.T) {
	line := ink.Normalize(synth.SampleLines([]string{"either way round"}, 1)[0].Strokes)
	backwards := line.Map(func(p ink.Point) ink.Point { return p })
	slices.Reverse(backwards)
	for _, s := range backwards {
		slices.Reverse(s.Points)
	}
	same := func(a, b ink.Strokes) bool {
		return slices.EqualFunc(ink.Picture.Extract(a, ink.Step).Values, ink.Picture.Extract(b, ink.Step).Values, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 })
	}
	if !same(line, backwards) {
		t.Error("writing backwards changes the picture")
	}
	if dot := slices.IndexFunc(line, func(s ink.Stroke) bool { return s.Length() == 0 }); same(line, slices.Delete(slices.Clone(line), dot, dot+1)) {
		t.Error("the picture does not show a dot")
	}
}
