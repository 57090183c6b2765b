package lab

import (
	"math/rand/v2"
	"slices"

	"inkfit/models/ort"
)

// The baseline for reading speed: three bidirectional LSTM layers of 192, ten frames a character.
const (
	lstmLayers, lstmWidth     = 3, 192
	lstmFeatures, lstmClasses = 10, 96
	lstmFramesPerCharacter    = 10
)

// BiLSTM has random weights: it is only ever timed.
type BiLSTM struct {
	session *ort.Session
	random  *rand.Rand
}

// NewBiLSTM runs on one thread, in f32 or with the runtime's own int8 LSTM.
func NewBiLSTM(quantized bool) (*BiLSTM, error) {
	b, g := &BiLSTM{random: rand.New(rand.NewPCG(1, 1))}, ort.NewGraph("v")
	x, inputs, gates := g.Op("Reshape", nil, g.Input("x", ort.Any, lstmFeatures), g.Ints(-1, 1, lstmFeatures)), lstmFeatures, 4*lstmWidth
	attributes := ort.Attributes{"direction": "bidirectional", "hidden_size": lstmWidth}
	for range lstmLayers {
		bias := g.Floats(b.noise(4*gates), 2, 2*gates)
		if quantized {
			weights := func(rows int) string {
				values := make([]int8, 2*rows*gates)
				for i := range values {
					values[i] = int8(b.random.IntN(127) - 63)
				}
				return g.Int8s(values, 2, rows, gates)
			}
			scale, zero := g.Floats([]float32{0.001, 0.001}, 2), g.Int8s([]int8{0, 0}, 2)
			x = g.Op("microsoft.DynamicQuantizeLSTM", attributes, x, weights(inputs), weights(lstmWidth), bias, "", "", "", "", scale, zero, scale, zero)
		} else {
			x = g.Op("LSTM", attributes, x, g.Floats(b.noise(2*gates*inputs), 2, gates, inputs), g.Floats(b.noise(2*gates*lstmWidth), 2, gates, lstmWidth), bias)
		}
		inputs = 2 * lstmWidth
		x = g.Op("Reshape", nil, x, g.Ints(-1, 1, inputs))
	}
	x = g.Op("MatMul", nil, g.Op("Reshape", nil, x, g.Ints(-1, inputs)), g.Floats(b.noise(inputs*lstmClasses), inputs, lstmClasses))
	var err error
	b.session, err = ort.NewSession(g, []string{"x"}, []string{g.Op("Softmax", nil, x)}, 1)
	return b, err
}

func (b *BiLSTM) noise(count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = 0.12 * (b.random.Float32() - 0.5)
	}
	return values
}

// Run is the network alone on a line of so many characters.
func (b *BiLSTM) Run(characters int) error {
	frames := characters * lstmFramesPerCharacter
	input := ort.Matrix(slices.Repeat(b.noise(lstmFeatures), frames), lstmFeatures)
	return b.session.Run([]ort.Tensor{input}, []ort.Tensor{ort.Matrix(make([]float32, frames*lstmClasses), lstmClasses)})
}

// Close frees the network.
func (b *BiLSTM) Close() { b.session.Close() }
