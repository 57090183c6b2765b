package ort

import (
	"slices"
	"sync"
	"testing"

	"inkfit/internal/check"
)

func TestASessionMayBeRunAndClosedByManyGoroutines(t *testing.T) {
	g := NewGraph("v")
	input := g.Input("x", Any, 2)
	s := check.Must(NewSession(g, []string{input}, []string{g.Op("Add", nil, input, g.Floats([]float32{10, 20}, 2))}, 1))
	if s.Run([]Tensor{Matrix([]float32{1, 2, 3, 4}, 2)}, []Tensor{Matrix(make([]float32, 2), 2)}) == nil {
		t.Error("an output that is too small was accepted")
	}
	var started, ended sync.WaitGroup
	for i := range 4 {
		started.Add(1)
		ended.Go(func() {
			run := func() error {
				sum, x := make([]float32, 2), float32(i)
				err := s.Run([]Tensor{Matrix([]float32{x, x}, 2)}, []Tensor{Matrix(sum, 2)})
				if err == nil && !slices.Equal(sum, []float32{10 + x, 20 + x}) {
					t.Errorf("goroutine %d got %v", i, sum)
				}
				return err
			}
			if err := run(); err != nil {
				t.Error(err)
			}
			for started.Done(); run() == nil; {
			}
			s.Close()
		})
	}
	started.Wait()
	s.Close()
	ended.Wait()
}
