package ctc

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const classes = 3

func softmax(scores []float64) []float32 {
	var probabilities []float32
	for row := range slices.Chunk(scores, classes) {
		sum := 0.0
		for _, score := range row {
			sum += math.Exp(score)
		}
		for _, score := range row {
			probabilities = append(probabilities, float32(math.Exp(score)/sum))
		}
	}
	return probabilities
}

func randomScores(frames int, seed uint64) []float64 {
	random, scores := rand.New(rand.NewPCG(seed, 0)), make([]float64, frames*classes)
	for i := range scores {
		scores[i] = 1.5 * random.NormFloat64()
	}
	return scores
}

// everyLabel sums the probability of every path, by the label that it spells.
func everyLabel(probabilities []float32) (labels map[string][]int, totals map[string]float64) {
	labels, totals = map[string][]int{}, map[string]float64{}
	frames := len(probabilities) / classes
	for path := range int(math.Pow(classes, float64(frames))) {
		label, probability, last := []int{}, 1.0, Blank
		for t := range frames {
			if class := path % classes; class != Blank && class != last {
				label = append(label, class)
			}
			probability, last, path = probability*float64(probabilities[t*classes+path%classes]), path%classes, path/classes
		}
		labels[fmt.Sprint(label)] = label
		totals[fmt.Sprint(label)] += probability
	}
	return labels, totals
}

func TestLossIsTheSumOverEveryPath(t *testing.T) {
	var lattice Lattice
	for seed := range uint64(10) {
		probabilities := softmax(randomScores(1+int(seed)%6, seed))
		labels, totals := everyLabel(probabilities)
		for key, label := range labels {
			if loss := lattice.Loss(probabilities, classes, label); !(math.Abs(loss+math.Log(totals[key])) < 1e-6) {
				t.Fatalf("seed %d, label %s: loss %g, want %g", seed, key, loss, -math.Log(totals[key]))
			}
		}
	}
}

func TestGradientAgreesWithFiniteDifferences(t *testing.T) {
	const step = 0.01
	var lattice Lattice
	scores, label := randomScores(9, 1), []int{1, 1, 2, 1}
	gradient := softmax(scores)
	lattice.Differentiate(gradient, classes, label)
	for i := range scores {
		up, down := slices.Clone(scores), slices.Clone(scores)
		up[i], down[i] = up[i]+step, down[i]-step
		slope := (lattice.Loss(softmax(up), classes, label) - lattice.Loss(softmax(down), classes, label)) / (2 * step)
		if !(math.Abs(slope-float64(gradient[i])) < 1e-3) {
			t.Errorf("score %d: the slope is %g, but the gradient %g", i, slope, gradient[i])
		}
	}
}

func TestALabelTooLongForItsFramesTeachesNothing(t *testing.T) {
	probabilities := softmax(randomScores(2, 1))
	if loss := new(Lattice).Differentiate(probabilities, classes, []int{1, 1}); !math.IsInf(loss, 1) || slices.Max(probabilities) != 0 {
		t.Errorf("loss %g, gradient %v", loss, probabilities)
	}
}

func TestALongLineAlignsInLittleMemory(t *testing.T) {
	const characters = 3000
	var scores []float64
	var label, want []int
	for i := range characters {
		label, want, scores = append(label, 1+i%2), append(want, 3*i+1), append(scores, 12, 0, 0, 0, float64(12-i%2*12), float64(i%2*12), 12, 0, 0)
	}
	var lattice Lattice
	if frames := lattice.Align(softmax(scores), classes, label); !slices.Equal(frames, want) || len(lattice.alpha) > 3*characters*200 {
		t.Errorf("aligned rightly: %v, in %d states", slices.Equal(frames, want), len(lattice.alpha))
	}
}

// bigrams is a language whose state is the last class.
type bigrams [classes][classes]float64

func (b bigrams) Next(last, class int) (int, float64) { return class, b[last][class] }
func (b bigrams) End(last int) float64                { return b[last][Blank] }

func TestAWideBeamAgreesWithExhaustiveSearch(t *testing.T) {
	language := bigrams{{0, -0.2, -1}, {-0.5, -2, 0.3}, {-1.5, 0, -0.7}}
	for seed := range uint64(40) {
		probabilities := softmax(randomScores(1+int(seed)%7, seed))
		labels, totals := everyLabel(probabilities)
		sum := 0.0
		for key, label := range labels {
			for i, class := range append(slices.Clone(label), Blank) {
				totals[key] *= math.Exp(language[append([]int{Blank}, label...)[i]][class])
			}
			sum += totals[key]
		}
		found := Beam[int]{Language: language, Width: 1000}.Search(probabilities, classes, Blank)
		if len(found) != len(labels) {
			t.Fatalf("seed %d: %d readings, want %d", seed, len(found), len(labels))
		}
		for i, h := range found {
			if want := totals[fmt.Sprint(h.Label)] / sum; math.Abs(h.Share-want) > 1e-6 || i > 0 && h.Share > found[i-1].Share {
				t.Fatalf("seed %d, reading %d, %v: share %g, want %g", seed, i, h.Label, h.Share, want)
			}
		}
	}
}

func TestAccentsAreClassesOfTheirOwn(t *testing.T) {
	alphabet := Alphabet("et\u0301")
	label, unknown := alphabet.Encode("été!")
	if !slices.Equal(label, []int{1, 3, 2, 1, 3}) || string(unknown) != "!" || alphabet.Decode(label) != "été" {
		t.Errorf("label %v, unknown %q", label, unknown)
	}
}
