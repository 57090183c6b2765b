package tune

import (
	"context"
	"math"
	"slices"
	"strings"

	"inkfit/models/ctc"
	"inkfit/models/network"
)

const (
	warmUpShare = 0.06
	// A batch closes early past this many input values, about 1,500 frames, to bound its memory.
	fullBatchValues = 250000
)

// desk is the working memory of one step, which learners take turns with.
type desk struct {
	pass     *network.Pass
	lattice  ctc.Lattice
	gradient []float32
}

func newDesk(gradient *network.Gradient) *desk {
	return &desk{pass: gradient.NewPass(), gradient: gradient.Start()}
}

// group is a stretch of the weights with one learning rate.
type group struct {
	network.Span
	rate float64
}

// learner is one fold's weights and Adam's state for them.
type learner struct {
	job                     Job
	fold                    int
	groups                  []group
	weights, first, second  []float32 // the last two are Adam's moments
	waiting                 []Lesson
	steps, learned, lessons int
}

func (j Job) newLearner(gradient *network.Gradient, fold int, lessons []Lesson) *learner {
	l := &learner{job: j, fold: fold, weights: gradient.Start()}
	l.first, l.second = make([]float32, len(l.weights)), make([]float32, len(l.weights))
	for _, lesson := range lessons {
		if j.gives(fold, lesson) {
			l.lessons++
		}
	}
	written := map[int]bool{ctc.Blank: true}
	for _, example := range j.Examples {
		for _, class := range example.Label {
			written[class] = written[class] || example.Fold != fold
		}
	}
	for name, span := range gradient.Spans() {
		switch layer, _, _ := strings.Cut(name, "."); layer {
		case network.Symbols:
			l.groups = append(l.groups, group{span, j.SymbolRate})
		case network.Head:
			// A character that the lines lack could only be pushed down, so its row stays as it is.
			classes := j.Start[name].Shape[0]
			for class, size := 0, (span.To-span.From)/classes; class < classes; class++ {
				if written[class] {
					l.groups = append(l.groups, group{network.Span{From: span.From + class*size, To: span.From + (class+1)*size}, j.HeadRate})
				}
			}
		default:
			l.groups = append(l.groups, group{span, j.EncoderRate})
		}
	}
	return l
}

// study takes the lessons that are this learner's, and steps whenever a batch is full.
func (l *learner) study(ctx context.Context, d *desk, lessons []Lesson) error {
	for _, lesson := range lessons {
		if !l.job.gives(l.fold, lesson) {
			continue
		}
		l.waiting = append(l.waiting, lesson)
		var inputs [][]float32
		values := 0
		for _, lesson := range l.waiting {
			inputs, values = append(inputs, lesson.input), values+len(lesson.input)
		}
		if len(inputs) < l.job.BatchLines && values < fullBatchValues && l.learned+len(inputs) < l.lessons {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		err := d.pass.Run(l.weights, inputs, func(line int, probabilities []float32) {
			d.lattice.Differentiate(probabilities, l.job.Start.Classes(), l.job.Examples[l.waiting[line].Example].Label)
		}, d.gradient)
		if err != nil {
			return err
		}
		progress := (float64(l.learned) + float64(len(inputs))/2) / float64(l.lessons)
		l.step(d.gradient, min(progress/warmUpShare, (1-progress)/(1-warmUpShare)))
		l.learned, l.waiting = l.learned+len(inputs), slices.Delete(l.waiting, 0, len(l.waiting))
	}
	return nil
}

// step is Adam's update (Kingma and Ba, 2015) at a share of the peak rates.
func (l *learner) step(gradient []float32, share float64) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-3 // epsilon is on the scale of a summed loss
	l.steps++
	share *= math.Sqrt(1-math.Pow(beta2, float64(l.steps))) / (1 - math.Pow(beta1, float64(l.steps)))
	for _, g := range l.groups {
		rate, slopes := float32(share*g.rate), gradient[g.From:g.To]
		weights, first, second := l.weights[g.From:][:len(slopes)], l.first[g.From:][:len(slopes)], l.second[g.From:][:len(slopes)]
		for i, slope := range slopes {
			m := beta1*first[i] + (1-beta1)*slope
			v := beta2*second[i] + (1-beta2)*slope*slope + 1e-20 // never denormal
			first[i], second[i] = m, v
			weights[i] -= rate * m / (float32(math.Sqrt(float64(v))) + epsilon)
		}
	}
}
