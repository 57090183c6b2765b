package ctc

import (
	"math"
	"slices"
)

const (
	// States less likely than this, against the rest of their frame, are dropped. That keeps a
	// band a few words wide, so time and memory grow only with a line's length.
	negligible = 1e-100
	// The softmax rounds very small probabilities to zero, which would close every path.
	leastProbability = 1e-30
)

// Lattice sums over the paths that spell a label. Its states are the label's characters with a
// blank before, between and after them. The zero value is ready, and reuses its memory.
type Lattice struct {
	states []int     // the class of each state
	alpha  []float64 // every frame's band, scaled to sum to 1
	bands  []band
}

type band struct {
	first, end int     // states
	at         int     // in alpha
	scale      float64 // what the band summed to
}

// canSkip says whether a path may enter state s straight from s-2, past a blank.
func (l *Lattice) canSkip(s int) bool { return s >= 2 && s%2 == 1 && l.states[s] != l.states[s-2] }

// Loss is the negative log probability of the label, or +Inf if the frames cannot spell it.
func (l *Lattice) Loss(probabilities []float32, classes int, label []int) float64 {
	frames := len(probabilities) / classes
	if FramesNeeded(label) > frames {
		return math.Inf(1)
	}
	l.states = append(l.states[:0], Blank)
	for _, class := range label {
		l.states = append(l.states, class, Blank)
	}
	l.alpha, l.bands = append(l.alpha[:0], 1), l.bands[:0]
	previous, loss := band{end: 1}, 0.0
	for t := range frames {
		row, before := probabilities[t*classes:], l.alpha[previous.at:][:previous.end-previous.first]
		// States too far back could not reach the end in the frames that are left.
		b := band{first: max(previous.first, len(l.states)-2*(frames-t)), end: min(previous.end+2, len(l.states)), at: len(l.alpha)}
		for s := b.first; s < b.end; s++ {
			i, sum := s-previous.first, 0.0
			if i < len(before) {
				sum = before[i]
			}
			if i >= 1 && i-1 < len(before) {
				sum += before[i-1]
			}
			if i >= 2 && l.canSkip(s) {
				sum += before[i-2]
			}
			sum *= float64(row[l.states[s]]) + leastProbability
			l.alpha, b.scale = append(l.alpha, sum), b.scale+sum
		}
		if !(b.scale > 0) {
			return math.Inf(1)
		}
		for i, inverse := b.at, 1/b.scale; i < len(l.alpha); i++ {
			l.alpha[i] *= inverse
		}
		for l.alpha[b.at] < negligible {
			b.at, b.first = b.at+1, b.first+1
		}
		for l.alpha[b.at+b.end-b.first-1] < negligible {
			b.end--
		}
		l.bands, previous, loss = append(l.bands, b), b, loss-math.Log(b.scale)
	}
	return loss
}

// backwards follows Loss. From the last frame to the first, it gives visit the probability of
// being in each state of the frame's band. It has then finished with that frame's row.
func (l *Lattice) backwards(probabilities []float32, classes int, visit func(frame, first int, occupancy []float64)) {
	var ahead, beta, occupancy []float64 // ahead is the next frame's beta, times its emissions
	aheadFirst := 0
	for t, b := range slices.Backward(l.bands) {
		beta, occupancy = beta[:0], occupancy[:0]
		for s := b.first; s < b.end; s++ {
			sum := 0.0
			for step := range 3 {
				if i := s + step - aheadFirst; i >= 0 && i < len(ahead) && (step < 2 || l.canSkip(s+2)) {
					sum += ahead[i]
				}
			}
			if t == len(l.bands)-1 {
				sum = 1
			}
			occupancy = append(occupancy, sum*l.alpha[b.at+s-b.first])
			beta = append(beta, sum*(float64(probabilities[t*classes+l.states[s]])+leastProbability)/b.scale)
		}
		visit(t, b.first, occupancy)
		ahead, beta, aheadFirst = beta, ahead, b.first
	}
}

// Differentiate returns the loss, and replaces the probabilities with its gradient with
// respect to the scores before the softmax. An infinite loss has a gradient of zero.
func (l *Lattice) Differentiate(probabilities []float32, classes int, label []int) float64 {
	loss := l.Loss(probabilities, classes, label)
	if math.IsInf(loss, 1) {
		clear(probabilities)
		return loss
	}
	l.backwards(probabilities, classes, func(frame, first int, occupancy []float64) {
		row := probabilities[frame*classes:][:classes]
		for i, share := range occupancy {
			row[l.states[first+i]] -= float32(share)
		}
		for class, value := range row {
			if value*value < 1e-16 {
				row[class] = 0 // products of these would be denormal, which is slow on many processors
			}
		}
	})
	return loss
}

// Align gives the likeliest frame of each character, or nil if the frames cannot spell the label.
func (l *Lattice) Align(probabilities []float32, classes int, label []int) []int {
	if math.IsInf(l.Loss(probabilities, classes, label), 1) {
		return nil
	}
	frames, best := make([]int, len(label)), make([]float64, len(label))
	l.backwards(probabilities, classes, func(frame, first int, occupancy []float64) {
		for i, share := range occupancy {
			if s := first + i; s%2 == 1 && share > best[s/2] {
				frames[s/2], best[s/2] = frame, share
			}
		}
	})
	return frames
}
