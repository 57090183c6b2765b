package augment

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"inkfit/ink"
	"inkfit/ink/synth"
)

func sample() ink.Strokes {
	return ink.Normalize(synth.SampleLines([]string{"O, it is six: a fine idea."}, 1)[0].Strokes)
}

func TestALineHasFortyDifferentSeededVariants(t *testing.T) {
	variants, prints := Variants(sample(), 1), map[string]bool{}
	for _, v := range variants {
		prints[v.Strokes.Fingerprint()] = true
	}
	if len(variants) != 40 || len(prints) != 40 {
		t.Errorf("%d variants, %d different", len(variants), len(prints))
	}
	if !reflect.DeepEqual(variants, Variants(sample(), 1)) || reflect.DeepEqual(variants, Variants(sample(), 2)) {
		t.Error("the seed does not decide the variants")
	}
}

func TestEachTransformAloneChangesWhatTheNetworkSees(t *testing.T) {
	plain := Variant{sample(), ink.Step}
	for i, apply := range transforms {
		for seed := range uint64(5) {
			varied := apply(plain, 1, rand.New(rand.NewPCG(seed, 0))).Features(ink.PenPath).Values
			if slices.EqualFunc(varied, plain.Features(ink.PenPath).Values, func(a, b float32) bool { return max(a-b, b-a) < 1e-3 }) {
				t.Errorf("transform %d with seed %d changed nothing", i, seed)
			}
		}
	}
	if !reflect.DeepEqual(plain.Strokes, sample()) {
		t.Error("a transform changed its input")
	}
}

func signedArea(s ink.Stroke) (area float64) {
	for i, p := range s.Points {
		next := s.Points[(i+1)%len(s.Points)]
		area += p.X*next.Y - next.X*p.Y
	}
	return area
}

func TestVariantsKeepDotsAndAreNeverMirrored(t *testing.T) {
	line := sample()
	for seed := range uint64(300) {
		v := Vary(line, MaxStrength, rand.New(rand.NewPCG(seed, 0)))
		if len(v.Strokes) != len(line) || slices.ContainsFunc(v.Strokes, func(s ink.Stroke) bool { return len(s.Points) == 0 }) {
			t.Fatalf("seed %d lost a stroke", seed)
		}
		if signedArea(v.Strokes[0])*signedArea(line[0]) <= 0 || v.Strokes[0].Points[0].X > v.Strokes[len(line)-1].Points[0].X {
			t.Fatalf("seed %d mirrored the line", seed)
		}
	}
}
