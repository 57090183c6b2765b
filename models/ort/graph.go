package ort

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// Graph is an ONNX graph being written. Values are known by name; every input and output is
// a float32 tensor. Field numbers are those of onnx.proto.
type Graph struct {
	body    []message // a GraphProto in pieces, so that megabytes of weights are joined only once
	prefix  string
	count   int
	defined map[string]bool
}

// NewGraph starts a graph whose generated names begin with prefix.
func NewGraph(prefix string) *Graph { return &Graph{prefix: prefix, defined: map[string]bool{}} }

// Attributes of an operator: int, []int, float32 or string.
type Attributes map[string]any

// Any stands for a dimension whose size varies from run to run.
const Any = -1

const (
	float32Type, int8Type, int64Type = 1, 3, 7
	opset                            = 21
)

type message []byte

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// opening starts a field whose size bytes must follow.
func (m message) opening(field protowire.Number, size int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.BytesType), uint64(size))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return append(m.opening(field, len(value)), value...)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

// Has says whether the graph defines a value.
func (g *Graph) Has(name string) bool { return g.defined[name] }

func (g *Graph) newName() string {
	g.count++
	name := g.prefix + strconv.Itoa(g.count)
	g.defined[name] = true
	return name
}

func describe(name string, dimensions []int) message {
	tensor, shape := message{}.number(1, float32Type), message{}
	for _, size := range dimensions {
		if size == Any {
			shape = shape.bytes(1, nil)
		} else {
			shape = shape.bytes(1, message{}.number(1, size))
		}
	}
	if len(dimensions) > 0 {
		tensor = tensor.bytes(2, shape)
	}
	return message{}.text(1, name).bytes(2, message{}.bytes(1, tensor))
}

// Input declares a value that each run supplies.
func (g *Graph) Input(name string, dimensions ...int) string {
	g.body, g.defined[name] = append(g.body, message{}.bytes(11, describe(name, dimensions))), true
	return name
}

func (g *Graph) constant(kind int, values any, dimensions []int) string {
	name, tensor := g.newName(), message{}.number(2, kind)
	for _, size := range dimensions {
		tensor = tensor.number(1, size)
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, values) // fails only for a type of no fixed size
	tensor = tensor.text(8, name).opening(9, len(raw))
	g.body = append(g.body, message{}.opening(5, len(tensor)+len(raw)), tensor, raw)
	return name
}

// Floats adds a constant.
func (g *Graph) Floats(values []float32, dimensions ...int) string {
	return g.constant(float32Type, values, dimensions)
}

// Int8s adds a constant of quantized weights.
func (g *Graph) Int8s(values []int8, dimensions ...int) string {
	return g.constant(int8Type, values, dimensions)
}

// Ints adds a constant list, such as a shape or some axes.
func (g *Graph) Ints(values ...int) string {
	wide := make([]int64, len(values))
	for i, value := range values {
		wide[i] = int64(value)
	}
	return g.constant(int64Type, wide, []int{len(wide)})
}

// Op adds an operator and names its result. "microsoft." before a name selects the runtime's own.
func (g *Graph) Op(operator string, attributes Attributes, inputs ...string) string {
	return g.Ops(1, operator, attributes, inputs...)[0]
}

// Ops adds an operator that has several results.
func (g *Graph) Ops(results int, operator string, attributes Attributes, inputs ...string) []string {
	operator, own := strings.CutPrefix(operator, "microsoft.")
	node := message{}.text(4, operator)
	if own {
		node = node.text(7, "com.microsoft")
	}
	for _, input := range inputs {
		node = node.text(1, input)
	}
	outputs := make([]string, results)
	for i := range outputs {
		outputs[i] = g.newName()
		node = node.text(2, outputs[i])
	}
	for name, value := range attributes {
		node = node.bytes(5, attribute(name, value))
	}
	g.body = append(g.body, message{}.bytes(1, node))
	return outputs
}

func attribute(name string, value any) message {
	const kind = 20
	m := message{}.text(1, name)
	switch value := value.(type) {
	case float32:
		m = protowire.AppendFixed32(protowire.AppendTag(m, 2, protowire.Fixed32Type), math.Float32bits(value))
		return m.number(kind, 1)
	case int:
		return m.number(3, value).number(kind, 2)
	case string:
		return m.text(4, value).number(kind, 3)
	default:
		for _, n := range value.([]int) {
			m = m.number(8, n)
		}
		return m.number(kind, 7)
	}
}

// model is the graph as a ModelProto with these outputs.
func (g *Graph) model(outputs []string) []byte {
	ending := message{}.text(2, "inkfit")
	for _, name := range outputs {
		ending = ending.bytes(12, describe(name, nil))
	}
	size := len(ending)
	for _, piece := range g.body {
		size += len(piece)
	}
	start := message{}.number(1, 10).
		bytes(8, message{}.number(2, opset)).
		bytes(8, message{}.text(1, "com.microsoft").number(2, 1)).
		opening(7, size)
	return slices.Concat(slices.Concat([]message{start}, g.body, []message{ending})...)
}
