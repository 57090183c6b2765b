package ort

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	onnx "github.com/yalue/onnxruntime_go"
)

// Tensor is Go memory that the runtime reads or fills, without a copy.
type Tensor struct {
	Shape  []int
	Values []float32 // any beyond the shape are not used
}

// Matrix views values as rows of the given width.
func Matrix(values []float32, columns int) Tensor {
	return Tensor{[]int{len(values) / columns, columns}, values}
}

// Session runs one graph. Several goroutines may run it at once.
type Session struct {
	using   sync.RWMutex // the runtime would crash if a session were freed during a run
	session *onnx.DynamicAdvancedSession
}

// NewSession prepares a graph. Each run uses the calling thread and threads - 1 more.
func NewSession(graph *Graph, inputs, outputs []string, threads int) (*Session, error) {
	if err := Start(); err != nil {
		return nil, err
	}
	options, err := onnx.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy()
	// Memory patterns are kept for each input shape, and every line has its own.
	if err := errors.Join(options.SetIntraOpNumThreads(threads), options.SetMemPattern(false)); err != nil {
		return nil, err
	}
	session, err := onnx.NewDynamicAdvancedSessionWithONNXData(graph.model(outputs), inputs, outputs, options)
	if err != nil {
		return nil, fmt.Errorf("ONNX Runtime refused the network: %w", err)
	}
	return &Session{session: session}, nil
}

// Run fills outputs, which must already have the shapes that the graph gives them.
func (s *Session) Run(inputs, outputs []Tensor) error {
	s.using.RLock()
	defer s.using.RUnlock()
	if s.session == nil {
		return errors.New("the network has been closed")
	}
	// The runtime keeps each pointer from one call to the next, which cgo allows only if it is pinned.
	var pins runtime.Pinner
	defer pins.Unpin()
	values := make([]onnx.Value, 0, len(inputs)+len(outputs))
	defer func() {
		for _, value := range values {
			_ = value.Destroy() // frees the runtime's view, never the Go memory
		}
	}()
	for _, tensor := range slices.Concat(inputs, outputs) {
		shape := make(onnx.Shape, len(tensor.Shape))
		for i, size := range tensor.Shape {
			shape[i] = int64(size)
		}
		pins.Pin(unsafe.SliceData(tensor.Values))
		value, err := onnx.NewTensor(shape, tensor.Values)
		if err != nil {
			return err
		}
		values = append(values, value)
	}
	return s.session.Run(values[:len(inputs)], values[len(inputs):])
}

// Close waits for the runs under way, and frees the session. Later runs fail.
func (s *Session) Close() {
	s.using.Lock()
	defer s.using.Unlock()
	if s.session != nil {
		_ = s.session.Destroy() // it only releases memory
		s.session = nil
	}
}
