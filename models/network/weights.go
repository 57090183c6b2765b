// Package network runs the recognizer's layers forwards, to read, and backwards, to learn.
// train/network.py defines the same layers in PyTorch, and a test holds the two together.
package network

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"inkfit/ink"
	"inkfit/models/ort"
)

// Weights are a network's tensors, under the trainer's names. They are never changed in place.
type Weights map[string]ort.Tensor

// The two branches of the head: the base's classes, and the symbols that a writer has added.
const (
	Head    = "head"
	Symbols = "symbols"
)

// Decode reads a safetensors file of half-precision weights.
func Decode(data []byte) (Weights, error) {
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("the weights are damaged: %w", err)
	}
	weights := Weights{}
	for _, named := range file.Tensors() {
		raw := named.TensorView.Data()
		if named.TensorView.DType() != safetensors.F16 {
			return nil, fmt.Errorf("%s is not in half precision", named.Name)
		}
		tensor := ort.Tensor{Values: make([]float32, len(raw)/2)}
		for i := range tensor.Values {
			half := float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:]))
			if !half.IsFinite() {
				return nil, fmt.Errorf("the weights are damaged: %s holds a value that is not finite", named.Name)
			}
			tensor.Values[i] = half.Float32()
		}
		for _, size := range named.TensorView.Shape() {
			tensor.Shape = append(tensor.Shape, int(size))
		}
		weights[named.Name] = tensor
	}
	return weights, nil
}

// Encode is the inverse of Decode.
func (w Weights) Encode() ([]byte, error) {
	views := map[string]safetensors.TensorView{}
	for name, tensor := range w {
		raw := make([]byte, 0, 2*len(tensor.Values))
		for _, value := range tensor.Values {
			raw = binary.LittleEndian.AppendUint16(raw, float16.Fromfloat32(value).Bits())
		}
		var shape []uint64
		for _, size := range tensor.Shape {
			shape = append(shape, uint64(size))
		}
		var err error
		if views[name], err = safetensors.NewTensorView(safetensors.F16, shape, raw); err != nil {
			return nil, err
		}
	}
	return safetensors.Serialize(views, nil)
}

// With is these weights with some replaced or added.
func (w Weights) With(others Weights) Weights {
	joined := maps.Clone(w)
	maps.Copy(joined, others)
	return joined
}

// WithSymbols adds a branch of so many unlikely classes to the head.
func (w Weights) WithSymbols(count int) Weights {
	if count == 0 {
		return w
	}
	// A new class starts as the mean character, so it is already low wherever the blank is high.
	head, width, classes := w[Head+".weight"].Values, w.Width(), w.outputs(Head)
	mean := make([]float32, width)
	for i, value := range head[width:] {
		mean[i%width] += value / float32(classes-1)
	}
	return w.With(Weights{
		Symbols + ".weight": ort.Matrix(slices.Repeat(mean, count), width),
		Symbols + ".bias":   {Shape: []int{count}, Values: make([]float32, count)},
	})
}

func (w Weights) outputs(layer string) int { return len(w[layer+".bias"].Values) }

// Width is the number of values in an encoded frame.
func (w Weights) Width() int { return w.outputs("gather") }

// Classes is the number of scores in a frame.
func (w Weights) Classes() int { return w.outputs(Head) + w.outputs(Symbols) }

// Count is the number of weights.
func (w Weights) Count() (count int) {
	for _, tensor := range w {
		count += len(tensor.Values)
	}
	return count
}

// Blocks is the depth of the encoder.
func (w Weights) Blocks() (blocks int) {
	for w.outputs(blockName(blocks)+".up") > 0 {
		blocks++
	}
	return blocks
}

func blockName(i int) string { return fmt.Sprintf("blocks.%d", i) }

// Check says whether the tensors fit together as a network with so many classes.
func (w Weights) Check(classes int) error {
	width, wanted := w.Width(), map[string][]int{}
	linear := func(layer string, inputs, outputs int) {
		wanted[layer+".weight"], wanted[layer+".bias"] = []int{outputs, inputs}, []int{outputs}
	}
	linear("stem", (stemStride+2)*ink.FeatureCount, w.outputs("stem"))
	linear("gather", (gatherStride+2)*w.outputs("stem"), width)
	for i := range w.Blocks() {
		block := blockName(i)
		wanted[block+".mix"] = []int{kernel, width}
		linear(block+".up", width, w.outputs(block+".up"))
		linear(block+".down", w.outputs(block+".up"), width)
	}
	linear(Head, width, classes-w.outputs(Symbols))
	if w.outputs(Symbols) > 0 {
		linear(Symbols, width, w.outputs(Symbols))
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !slices.Equal(w[name].Shape, wanted[name]) || len(w[name].Values) == 0 {
			return fmt.Errorf("the weights do not fit: %s has the shape %v, not %v", name, w[name].Shape, wanted[name])
		}
	}
	return nil
}

// quantize turns [outputs, inputs] weights into int8 [inputs, outputs], with a scale for each
// output. It uses seven bits, since with eight a processor without VNNI overflows its sums.
func quantize(weight ort.Tensor) (quantized []int8, scales []float32) {
	outputs, inputs := weight.Shape[0], weight.Shape[1]
	quantized, scales = make([]int8, len(weight.Values)), make([]float32, outputs)
	for o := range outputs {
		row, largest := weight.Values[o*inputs:][:inputs], 1e-12
		for _, value := range row {
			largest = max(largest, math.Abs(float64(value)))
		}
		scales[o] = float32(largest / 63)
		for i, value := range row {
			quantized[i*outputs+o] = int8(math.RoundToEven(float64(value) * 63 / largest))
		}
	}
	return quantized, scales
}
