package network_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"inkfit/ink"
	"inkfit/internal/check"
	"inkfit/models/ctc"
	"inkfit/models/network"
)

// referenceLine is what PyTorch made of one line; models/train/reference.py writes it.
type referenceLine struct {
	Label                   []int
	Loss                    float64
	Probabilities, Gradient []float32
	features                []float32
}

func tensors(name string) network.Weights {
	return check.Must(network.Decode(check.Must(os.ReadFile("../../testdata/network/" + name + ".safetensors"))))
}

func reference(t *testing.T) (lines []referenceLine) {
	if err := json.Unmarshal(check.Must(os.ReadFile("../../testdata/network/values.json")), &lines); err != nil {
		t.Fatal(err)
	}
	lines[0].features, lines[1].features = tensors("lines")["0"].Values, tensors("lines")["1"].Values
	return lines
}

// distance is the largest difference, as a share of the largest wanted value.
func distance(got, want []float32) float64 {
	var worst, largest float64
	for i := range want {
		worst, largest = max(worst, math.Abs(float64(got[i]-want[i]))), max(largest, math.Abs(float64(want[i])))
	}
	return worst / largest
}

func TestForwardAgreesWithPyTorch(t *testing.T) {
	for quantized, tolerance := range map[bool]float64{false: 1e-4, true: 0.05} {
		scorer := check.Must(network.NewScorer(tensors("weights"), quantized))
		defer scorer.Close()
		for _, line := range reference(t) {
			if d := distance(check.Must(scorer.Run(line.features)), line.Probabilities); !(d < tolerance) {
				t.Errorf("quantized %v: off by %g", quantized, d)
			}
		}
	}
}

func TestLossAndItsGradientAgreeWithPyTorch(t *testing.T) {
	for _, line := range reference(t) {
		loss := new(ctc.Lattice).Differentiate(line.Probabilities, tensors("weights").Classes(), line.Label)
		if d := distance(line.Probabilities, line.Gradient); math.Abs(loss-line.Loss) > 1e-4 || !(d < 1e-4) {
			t.Errorf("loss %g, want %g; gradient off by %g", loss, line.Loss, d)
		}
	}
}

// differentiate runs both reference lines as one batch.
func differentiate(t *testing.T, g *network.Gradient, weights []float32, inputs [][]float32, classes int, labels ...[]int) (loss float64, gradient []float32) {
	gradient = make([]float32, len(weights))
	if err := g.NewPass().Run(weights, inputs, func(i int, probabilities []float32) {
		loss += new(ctc.Lattice).Differentiate(probabilities, classes, labels[i])
	}, gradient); err != nil {
		t.Fatal(err)
	}
	return loss, gradient
}

func TestWeightGradientsAgreeWithPyTorchAtEveryDepth(t *testing.T) {
	weights, lines := tensors("weights"), reference(t)
	for frozen, tuned := range []int{len(weights) - weights.Blocks(), 6, 2} {
		encoder := check.Must(network.NewFront(weights, false, frozen))
		defer encoder.Close()
		g := check.Must(network.NewGradient(weights, frozen, 1))
		defer g.Close()
		inputs := [][]float32{lines[0].features, lines[1].features}
		if frozen > 0 {
			inputs = [][]float32{check.Must(encoder.Run(inputs[0])), check.Must(encoder.Run(inputs[1]))}
		}
		_, gradient := differentiate(t, g, g.Start(), inputs, weights.Classes(), lines[0].Label, lines[1].Label)
		if len(g.Spans()) != tuned {
			t.Errorf("%d tensors are tuned, want %d", len(g.Spans()), tuned)
		}
		for name, got := range g.Weights(gradient) {
			// The stored gradients are in half precision.
			if d := distance(got.Values, tensors("gradients")[name].Values); !(d < 1e-3) {
				t.Errorf("%s is off by %g", name, d)
			}
		}
	}
}

func TestGradientsWithNewSymbolsAgreeWithFiniteDifferences(t *testing.T) {
	weights, lines := tensors("weights").WithSymbols(2), reference(t)
	g := check.Must(network.NewGradient(weights, 0, 1))
	defer g.Close()
	run := func(vector []float32) (float64, []float32) {
		return differentiate(t, g, vector, [][]float32{lines[0].features, lines[1].features}, weights.Classes(), []int{1, 7, 2}, []int{6})
	}
	_, gradient := run(g.Start())
	for name, span := range g.Spans() {
		const step = 0.01
		at := span.From + slices.Index(gradient[span.From:span.To], slices.Max(gradient[span.From:span.To]))
		up, down := g.Start(), g.Start()
		up[at], down[at] = up[at]+step, down[at]-step
		above, _ := run(up)
		below, _ := run(down)
		if slope := (above - below) / (2 * step); !(math.Abs(slope/float64(gradient[at])-1) < 0.02) {
			t.Errorf("%s: the slope is %g, but the gradient %g", name, slope, gradient[at])
		}
	}
}

func TestAVeryLongLineHasNoSeams(t *testing.T) {
	const frames, from, margin = 4200, 4000, 20
	random, features, weights := rand.New(rand.NewPCG(1, 1)), make([]float32, frames*ink.FrameValues), tensors("weights")
	for i := range features {
		features[i] = float32(random.NormFloat64())
	}
	scorer := check.Must(network.NewScorer(weights, false))
	defer scorer.Close()
	whole, end := check.Must(scorer.Run(features)), check.Must(scorer.Run(features[from*ink.FrameValues:]))
	if d := distance(whole[(from+margin)*weights.Classes():], end[margin*weights.Classes():]); len(whole) != frames*weights.Classes() || !(d < 1e-4) {
		t.Errorf("%d values, off by %g", len(whole), d)
	}
}

func TestWeightsThatDoNotFitAreRefused(t *testing.T) {
	weights := tensors("weights")
	if err := weights.Check(weights.Classes()); err != nil {
		t.Fatal(err)
	}
	delete(weights, "blocks.1.down.weight")
	if err := weights.Check(weights.Classes()); err == nil || !strings.Contains(err.Error(), "blocks.1.down.weight") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(check.Must(network.Weights{"a": {Shape: []int{2}, Values: []float32{1, 2}}}.Encode()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if weights, err := network.Decode(data); err == nil && len(weights) < 8 && weights.Check(3) == nil {
			t.Error("so few tensors passed for a network")
		}
	})
}
