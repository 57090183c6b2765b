package network

import (
	"inkfit/ink"
	"inkfit/models/ort"
)

// stretch is the most frames run at once, so that a very long line needs no more memory.
const stretch = 4096

// Forward runs fixed weights on one line at a time, on the calling thread.
// Several goroutines may use it at once.
type Forward struct {
	session *ort.Session
	columns int
	reach   int // frames on either side that bear on an output
}

// NewScorer gives each frame's class probabilities.
func NewScorer(weights Weights, quantized bool) (*Forward, error) {
	return newForward(weights, quantized, func(b *builder, points value) value { return b.rest(b.front(points, 0), 0) })
}

// NewFront stops after so many blocks.
func NewFront(weights Weights, quantized bool, blocks int) (*Forward, error) {
	return newForward(weights, quantized, func(b *builder, points value) value { return b.front(points, blocks) })
}

func newForward(weights Weights, quantized bool, layers func(*builder, value) value) (*Forward, error) {
	b := newBuilder(weights, false)
	b.quantized = quantized
	points := b.input("points", ink.PointsPerFrame, ink.FeatureCount)
	output := layers(b, points)
	session, err := ort.NewSession(b.forward, []string{points.name}, []string{output.name}, 1)
	return &Forward{session, output.columns, 1 + ink.BatchGap*weights.Blocks()}, err
}

func (b *builder) input(name string, rows, columns int) value {
	return value{b.forward.Input(name, ort.Any, columns), rows, columns, nil}
}

// Run is [frames * ink.FrameValues] -> [frames, columns].
func (f *Forward) Run(features []float32) ([]float32, error) {
	frames := len(features) / ink.FrameValues
	var output []float32
	for start := 0; start < frames; start += stretch {
		from, to := max(0, start-f.reach), min(frames, start+stretch+f.reach)
		part := make([]float32, (to-from)*f.columns)
		input := ort.Matrix(features[from*ink.FrameValues:to*ink.FrameValues], ink.FeatureCount)
		if err := f.session.Run([]ort.Tensor{input}, []ort.Tensor{ort.Matrix(part, f.columns)}); err != nil {
			return nil, err
		}
		if frames <= stretch {
			return part, nil
		}
		output = append(output, part[(start-from)*f.columns:(min(to, start+stretch)-from)*f.columns]...)
	}
	return output, nil
}

// Close frees the network.
func (f *Forward) Close() { f.session.Close() }
