// Package tune fine-tunes the network on a writer's lines, on the CPU.
//
// It trains one learner for each fold of a cross-validation, each from the base and without its
// fold's lines. Their mean is the writer's model, so validation costs no training of its own.
package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/models"
	"inkfit/models/network"
)

// Folds is the number of learners.
const Folds = 4

// Settings are chosen on writers that neither the base nor any published figure has seen.
type Settings struct {
	Blocks      int     // how many are tuned, counting back from the last; all of them brings the stem too
	EncoderRate float64 // Adam's peak rate for those
	HeadRate    float64
	SymbolRate  float64 // for the branch of new symbols, which starts from nothing
	BatchLines  int
	Uses        int // how many of the learners that may see a variant do
	Variants    int // of each line
}

// The settings of the two depths.
var (
	Head = Settings{HeadRate: 1.5e-3, SymbolRate: 2e-2, BatchLines: 4, Uses: Folds - 1, Variants: augment.VariantsPerLine}
	Full = Settings{Blocks: math.MaxInt, EncoderRate: 4e-4, HeadRate: 3e-4, SymbolRate: 2e-2, BatchLines: 2, Uses: 2, Variants: augment.VariantsPerLine}
)

// Example is one line to learn from.
type Example struct {
	Normalized ink.Strokes
	Label      []int
	Fold       int
}

// Job is one fine-tuning.
type Job struct {
	Start     network.Weights
	View      ink.View
	Quantized bool // the encoder is read in int8
	Examples  []Example
	Settings
	Seed     uint64
	Progress func(share float64) // may be nil
}

// Result holds only the tuned tensors.
type Result struct {
	Folds [Folds]network.Weights // each never saw its own fold
	Mean  network.Weights
}

// Lesson is one variant of one example.
type Lesson struct {
	Example, Variant int
	input            []float32 // features, or the output of the frozen blocks
}

// Run gives the same result for the same job, on any number of cores.
func (j Job) Run(ctx context.Context) (Result, error) {
	gradient, err := network.NewGradient(j.Start, j.Frozen(), (runtime.GOMAXPROCS(0)+Folds-1)/Folds)
	if err != nil {
		return Result{}, err
	}
	defer gradient.Close()
	encode := func(features []float32) ([]float32, error) { return features, nil }
	if j.Frozen() > 0 {
		encoder, err := network.NewFront(j.Start, j.Quantized, j.Frozen())
		if err != nil {
			return Result{}, err
		}
		defer encoder.Close()
		encode = encoder.Run
	}

	lessons, learners := j.Lessons(), make([]*learner, Folds)
	for fold := range learners {
		learners[fold] = j.newLearner(gradient, fold, lessons)
	}
	desks := sync.Pool{New: func() any { return newDesk(gradient) }}
	const chunk = 60 // lessons held at once
	for done := 0; done < len(lessons); done += chunk {
		current := slices.Clone(lessons[done:min(done+chunk, len(lessons))])
		err := models.OnAllCores(len(current), func(i int) (err error) {
			current[i].input, err = encode(j.Features(current[i]).Values)
			return err
		})
		if err == nil {
			err = models.OnAllCores(Folds, func(fold int) error {
				desk := desks.Get().(*desk)
				defer desks.Put(desk)
				return learners[fold].study(ctx, desk, current)
			})
		}
		if err != nil {
			return Result{}, err
		}
		if j.Progress != nil {
			j.Progress(float64(done+len(current)) / float64(len(lessons)))
		}
	}
	return gather(gradient, learners), nil
}

// Frozen is the number of blocks that stay as they are.
func (j Job) Frozen() int { return max(0, j.Start.Blocks()-j.Blocks) }

// Lessons go through every example once, in a new order, before the next variant of any.
func (j Job) Lessons() (lessons []Lesson) {
	random := rand.New(rand.NewPCG(j.Seed, 1))
	for variant := range j.Variants {
		for _, example := range random.Perm(len(j.Examples)) {
			lessons = append(lessons, Lesson{Example: example, Variant: variant})
		}
	}
	return lessons
}

// Features is what the network sees in a lesson.
func (j Job) Features(l Lesson) ink.Features {
	return augment.Nth(j.Examples[l.Example].Normalized, j.Seed<<32+uint64(l.Example), l.Variant).Features(j.View)
}

// gives says whether a fold's learner takes a lesson. The learners that may take it do so in turn.
func (j Job) gives(fold int, l Lesson) bool {
	place := (fold - j.Examples[l.Example].Fold + Folds) % Folds
	return place > 0 && (place+l.Variant+l.Example)%(Folds-1) < j.Uses
}

func gather(gradient *network.Gradient, learners []*learner) (result Result) {
	mean := make([]float32, len(learners[0].weights))
	for fold, learner := range learners {
		for i, weight := range learner.weights {
			mean[i] += weight / Folds
		}
		result.Folds[fold] = gradient.Weights(learner.weights)
	}
	result.Mean = gradient.Weights(mean)
	return result
}
