package network

import (
	"slices"

	"inkfit/ink"
	"inkfit/models/ort"
)

// Gradient differentiates the network with respect to its tuned layers. The tuned weights are
// the caller's, laid end to end in one vector, so several learners can share one Gradient.
type Gradient struct {
	forward, backward *ort.Session
	start             Weights
	inputs            []value // the batch and its mask
	saved             []value
	learned           []string
	transposed        []string
	spans             map[string]Span
	size              int
}

// Span is where a tensor lies in the vector of tuned weights.
type Span struct{ From, To int }

// NewGradient tunes all that follows so many frozen blocks, and takes batches of NewFront's output.
// With none frozen it tunes the whole network, and takes batches of features.
func NewGradient(start Weights, frozen, threads int) (*Gradient, error) {
	b := newBuilder(start, true)
	b.inside = new(b.input("inside", 1, 1))
	var input, x value
	if frozen == 0 {
		input = b.input("points", ink.PointsPerFrame, ink.FeatureCount)
		x = b.front(input, 0)
	} else {
		input = b.input("front", 1, start.Width())
		x = input
	}
	g, scores := &Gradient{start: start, spans: map[string]Span{}, inputs: []value{input, *b.inside}}, b.rest(x, frozen)
	scores.back(b.backward.Input("error", ort.Any, scores.columns))
	g.saved, g.learned, g.transposed = b.saved, b.learned, b.transposed

	var gradients []string
	for _, name := range g.learned {
		g.spans[name] = Span{g.size, g.size + len(start[name].Values)}
		g.size, gradients = g.spans[name].To, append(gradients, b.gradients[name])
	}
	var err error
	if g.forward, err = ort.NewSession(b.forward, append(names(g.inputs), g.learned...), append(names(g.activations()), scores.name), threads); err != nil {
		return nil, err
	}
	if g.backward, err = ort.NewSession(b.backward, slices.Concat(names(g.saved), g.transposed, []string{"error"}), gradients, threads); err != nil {
		g.forward.Close()
		return nil, err
	}
	return g, nil
}

func names(values []value) (list []string) {
	for _, v := range values {
		list = append(list, v.name)
	}
	return list
}

// activations are the saved values that the forward pass computes, rather than receives.
func (g *Gradient) activations() []value {
	return slices.DeleteFunc(slices.Clone(g.saved), func(v value) bool { return slices.Contains(names(g.inputs), v.name) })
}

// Close frees both graphs.
func (g *Gradient) Close() {
	g.forward.Close()
	g.backward.Close()
}

// Spans locates each tuned tensor.
func (g *Gradient) Spans() map[string]Span { return g.spans }

// Start is a new vector of the tuned weights as they were given.
func (g *Gradient) Start() []float32 {
	vector := make([]float32, 0, g.size)
	for _, name := range g.learned {
		vector = append(vector, g.start[name].Values...)
	}
	return vector
}

// Weights views a vector as named tensors.
func (g *Gradient) Weights(vector []float32) Weights {
	weights := Weights{}
	for i, tensor := range g.tensors(vector, g.learned) {
		weights[g.learned[i]] = tensor
	}
	return weights
}

func (g *Gradient) tensors(vector []float32, names []string) (tensors []ort.Tensor) {
	for _, name := range names {
		tensors = append(tensors, ort.Tensor{Shape: g.start[name].Shape, Values: vector[g.spans[name].From:g.spans[name].To]})
	}
	return tensors
}

// Pass holds one learner's working memory from step to step.
type Pass struct {
	*Gradient
	memory map[string][]float32
}

// NewPass is for the use of one goroutine at a time.
func (g *Gradient) NewPass() *Pass { return &Pass{g, map[string][]float32{}} }

func (p *Pass) matrices(frames int, values ...value) (tensors []ort.Tensor) {
	for _, v := range values {
		size := frames * v.rows * v.columns
		p.memory[v.name] = slices.Grow(p.memory[v.name][:0], size)[:size]
		tensors = append(tensors, ort.Matrix(p.memory[v.name], v.columns))
	}
	return tensors
}

// Run fills gradient for a batch of lines. For each line it calls differentiate, which turns
// the line's probabilities, in place, into the gradient of its loss before the softmax.
func (p *Pass) Run(weights []float32, lines [][]float32, differentiate func(line int, probabilities []float32), gradient []float32) error {
	frameValues, classes := p.inputs[0].rows*p.inputs[0].columns, p.start.Classes()
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line)/frameValues + ink.BatchGap
	}
	frames := starts[len(lines)]
	inputs := p.matrices(frames, p.inputs...)
	for _, input := range inputs {
		clear(input.Values)
	}
	for i, line := range lines {
		copy(inputs[0].Values[starts[i]*frameValues:], line)
		for frame := starts[i]; frame < starts[i+1]-ink.BatchGap; frame++ {
			inputs[1].Values[frame] = 1
		}
	}
	outputs := p.matrices(frames, append(p.activations(), value{"scores", 1, classes, nil})...)
	if err := p.forward.Run(append(inputs, p.tensors(weights, p.learned)...), outputs); err != nil {
		return err
	}
	scores := outputs[len(outputs)-1]
	for i := range lines {
		end := (starts[i+1] - ink.BatchGap) * classes
		differentiate(i, scores.Values[starts[i]*classes:end])
		clear(scores.Values[end:][:ink.BatchGap*classes])
	}
	return p.backward.Run(slices.Concat(p.matrices(frames, p.saved...), p.tensors(weights, p.transposed), []ort.Tensor{scores}), p.tensors(gradient, p.learned))
}
