package network

import (
	"slices"

	"inkfit/ink"
	"inkfit/models/ort"
)

const (
	stemStride   = 2
	gatherStride = ink.PointsPerFrame / stemStride
	kernel       = 2*ink.BatchGap + 1 // frames
)

// value is a matrix in the forward graph, [frames * rows, columns].
type value struct {
	name          string
	rows, columns int
	// back writes, into the backward graph, all that follows from this value's gradient.
	// It is nil when no tuned weight lies behind the value.
	back func(gradient string)
}

// builder writes each layer into a forward graph and, where weights are tuned, a backward one.
type builder struct {
	weights           Weights
	quantized         bool
	tuned             bool // the weights are inputs, and get gradients
	forward, backward *ort.Graph
	inside            *value            // [frames, 1], 0 between the lines of a batch; nil for a single line
	saved             []value           // forward values that the backward graph reads
	learned           []string          // the tuned tensors, which are inputs of the forward graph
	transposed        []string          // those that the backward graph reads too
	gradients         map[string]string // by tensor
}

func newBuilder(weights Weights, tuned bool) *builder {
	return &builder{weights: weights, tuned: tuned, forward: ort.NewGraph("f"), backward: ort.NewGraph("b"), gradients: map[string]string{}}
}

// front is [frames * PointsPerFrame, FeatureCount] -> [frames, width], through so many blocks.
func (b *builder) front(points value, blocks int) value {
	x := b.silu(b.linear("stem", b.windows(points, stemStride)))
	return b.blocks(b.linear("gather", b.windows(x, gatherStride)), 0, blocks)
}

func (b *builder) blocks(x value, from, to int) value {
	for i := from; i < to; i++ {
		block := blockName(i)
		x = b.residual(x, func(x value) value {
			return b.linear(block+".down", b.silu(b.linear(block+".up", b.norm(b.mix(block+".mix", b.masked(x))))))
		})
	}
	return x
}

// rest goes on from front to probabilities, [frames, classes]. Its back takes the gradient of the
// scores before the softmax, which is what the CTC loss gives.
func (b *builder) rest(x value, done int) value {
	var scores value
	encoded := b.norm(b.blocks(x, done, b.weights.Blocks()))
	if b.weights.outputs(Symbols) > 0 {
		scores = b.branches(encoded)
	} else {
		scores = b.linear(Head, encoded)
	}
	scores.name = b.forward.Op("Softmax", nil, scores.name)
	return scores
}

// branches sets the scores of a writer's own symbols beside those of the base's classes.
func (b *builder) branches(encoded value) value {
	var gradients []string
	shared := collected(encoded, &gradients)
	base, symbols := b.linear(Head, shared), b.linear(Symbols, shared)
	y := value{b.forward.Op("Concat", ort.Attributes{"axis": 1}, base.name, symbols.name), 1, base.columns + symbols.columns, nil}
	y.back = func(dy string) {
		parts := b.backward.Ops(2, "Split", ort.Attributes{"axis": 1}, dy, b.backward.Ints(base.columns, symbols.columns))
		base.back(parts[0])
		symbols.back(parts[1])
		if encoded.back != nil {
			encoded.back(b.backward.Op("Sum", nil, gradients...))
		}
	}
	return y
}

// collected is x for use in more than one place: its gradients gather in a list, to be summed.
func collected(x value, gradients *[]string) value {
	if x.back != nil {
		x.back = func(dx string) { *gradients = append(*gradients, dx) }
	}
	return x
}

// recall makes a forward value known to the backward graph.
func (b *builder) recall(x value) string {
	if !b.backward.Has(x.name) {
		b.saved = append(b.saved, x)
		b.backward.Input(x.name, ort.Any, x.columns)
	}
	return x.name
}

// then is the result of a layer without tuned weights; gradient turns its gradient into x's.
func (x value) then(name string, gradient func(dy string) string) value {
	y := value{name, x.rows, x.columns, nil}
	if x.back != nil {
		y.back = func(dy string) { x.back(gradient(dy)) }
	}
	return y
}

func (b *builder) residual(x value, change func(value) value) value {
	var gradients []string
	changed := change(collected(x, &gradients))
	y := value{b.forward.Op("Add", nil, x.name, changed.name), x.rows, x.columns, changed.back}
	if x.back != nil {
		y.back = func(dy string) {
			changed.back(dy)
			x.back(b.backward.Op("Add", nil, dy, gradients[0]))
		}
	}
	return y
}

// linear is x Wᵀ + bias, with W [outputs, inputs].
func (b *builder) linear(layer string, x value) value {
	f, g := b.forward, b.backward
	weight, bias := b.weights[layer+".weight"], b.weights[layer+".bias"]
	transposeB := ort.Attributes{"transB": 1}
	var y value
	switch {
	case b.tuned:
		w, c := layer+".weight", layer+".bias"
		b.learned = append(b.learned, f.Input(w, weight.Shape...), f.Input(c, bias.Shape...))
		y.name = f.Op("Gemm", transposeB, x.name, w, c)
		y.back = func(dy string) {
			b.gradients[w] = g.Op("Gemm", ort.Attributes{"transA": 1}, dy, b.recall(x))
			b.gradients[c] = g.Op("ReduceSum", ort.Attributes{"keepdims": 0}, dy, g.Ints(0))
			if x.back != nil {
				b.transposed = append(b.transposed, g.Input(w, weight.Shape...))
				x.back(g.Op("MatMul", nil, dy, w))
			}
		}
	case b.quantized && layer != Head && layer != Symbols && layer != "stem":
		quantized, scales := quantize(weight)
		y.name = f.Op("microsoft.DynamicQuantizeMatMul", nil, x.name, f.Int8s(quantized, weight.Shape[1], weight.Shape[0]),
			f.Floats(scales, len(scales)), "", f.Floats(bias.Values, bias.Shape...))
	default:
		y.name = f.Op("Gemm", transposeB, x.name, f.Floats(weight.Values, weight.Shape...), f.Floats(bias.Values, bias.Shape...))
	}
	y.rows, y.columns = x.rows, weight.Shape[0]
	return y
}

// silu is y = x sigmoid(x), whose slope is y + sigmoid(x) (1 - y).
func (b *builder) silu(x value) value {
	g := b.backward
	var y value
	y = x.then(b.forward.Op("microsoft.QuickGelu", ort.Attributes{"alpha": float32(1)}, x.name), func(dy string) string {
		rest := g.Op("Sub", nil, g.Floats([]float32{1}), b.recall(y))
		return g.Op("Mul", nil, dy, g.Op("Add", nil, y.name, g.Op("Mul", nil, g.Op("Sigmoid", nil, b.recall(x)), rest)))
	})
	return y
}

// norm gives each row a mean of 0 and a variance of 1.
// Its gradient is (dy - mean(dy) - y mean(dy y)) / deviation.
func (b *builder) norm(x value) value {
	f, g, results := b.forward, b.backward, 1
	if x.back != nil {
		results = 3 // y, the mean, 1 / deviation
	}
	out := f.Ops(results, "LayerNormalization", nil, x.name, f.Floats(slices.Repeat([]float32{1}, x.columns), x.columns))
	var y value
	y = x.then(out[0], func(dy string) string {
		mean := func(of string) string { return g.Op("ReduceMean", nil, of, g.Ints(1)) }
		along := g.Op("Mul", nil, b.recall(y), mean(g.Op("Mul", nil, dy, y.name)))
		return g.Op("Mul", nil, g.Op("Sub", nil, g.Op("Sub", nil, dy, mean(dy)), along), b.recall(value{out[2], x.rows, 1, nil}))
	})
	return y
}

// mix convolves each column along time. Its few weights are never tuned: the runtime's fast
// kernel takes only constants. The gradient is the same convolution, reversed.
func (b *builder) mix(name string, x value) value {
	convolve := func(graph *ort.Graph, input string, reversed bool) string {
		taps := make([]float32, x.columns*kernel) // [columns, kernel]
		for i, weight := range b.weights[name].Values {
			tap := i / x.columns
			if reversed {
				tap = kernel - 1 - tap
			}
			taps[i%x.columns*kernel+tap] = weight
		}
		// The runtime folds these transposes into its kernel's own reordering.
		image := graph.Op("Transpose", ort.Attributes{"perm": []int{0, 3, 1, 2}}, graph.Op("Reshape", nil, input, graph.Ints(1, 1, -1, x.columns)))
		image = graph.Op("Conv", ort.Attributes{"group": x.columns, "pads": []int{0, ink.BatchGap, 0, ink.BatchGap}}, image, graph.Floats(taps, x.columns, 1, 1, kernel))
		return graph.Op("Reshape", nil, graph.Op("Transpose", ort.Attributes{"perm": []int{0, 2, 3, 1}}, image), graph.Ints(-1, x.columns))
	}
	return x.then(convolve(b.forward, x.name, false), func(dy string) string { return convolve(b.backward, dy, true) })
}

// masked clears the frames between the lines of a batch.
func (b *builder) masked(x value) value {
	if b.inside == nil {
		return x
	}
	return x.then(b.forward.Op("Mul", nil, x.name, b.inside.name), func(dy string) string {
		return b.backward.Op("Mul", nil, dy, b.recall(*b.inside))
	})
}

// windows joins each run of stride rows into one, with one more row from either side.
func (b *builder) windows(x value, stride int) value {
	f, g, width := b.forward, b.backward, x.columns
	joined := x.then(f.Op("Reshape", nil, x.name, f.Ints(-1, stride*width)), func(dy string) string {
		return g.Op("Reshape", nil, dy, g.Ints(-1, width))
	})
	joined.rows, joined.columns = x.rows/stride, stride*width
	if joined.rows == 1 {
		joined = b.masked(joined)
	}
	// Padding is top, left, bottom, right; a negative one cuts. Undoing it gives the gradient.
	others := (stride - 1) * width
	before, after := f.Op("Pad", nil, joined.name, f.Ints(1, -others, -1, 0)), f.Op("Pad", nil, joined.name, f.Ints(-1, 0, 1, -others))
	y := joined.then(f.Op("Concat", ort.Attributes{"axis": 1}, before, joined.name, after), func(dy string) string {
		parts := g.Ops(3, "Split", ort.Attributes{"axis": 1}, dy, g.Ints(width, stride*width, width))
		return g.Op("Sum", nil, g.Op("Pad", nil, parts[0], g.Ints(-1, others, 1, 0)), parts[1], g.Op("Pad", nil, parts[2], g.Ints(1, 0, -1, others)))
	})
	y.columns = (stride + 2) * width
	return y
}
