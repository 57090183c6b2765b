package dataset

import (
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"

	"inkfit/ink"
	"inkfit/models/ctc"
	"inkfit/models/network"
)

// Batch is lines laid end to end, so that none is padded and every batch has one shape.
type Batch struct {
	values []float32 // [frames * ink.PointsPerFrame, ink.FeatureCount]
	spans  []int32   // [lines, 3]: first frame, frames, characters
	labels []int32
	used   int // frames
}

// NewBatch is an empty batch with room for so many frames.
func NewBatch(frames int) *Batch { return &Batch{values: make([]float32, frames*network.FrameValues)} }

// Add appends a line and reports whether there was room.
func (b *Batch) Add(features ink.Features, label []int) bool {
	if (b.used+features.Frames())*network.FrameValues > len(b.values) {
		return false
	}
	copy(b.values[b.used*network.FrameValues:], features.Values)
	b.spans = append(b.spans, int32(b.used), int32(features.Frames()), int32(len(label)))
	for _, class := range label {
		b.labels = append(b.labels, int32(class))
	}
	b.used += features.Frames() + network.Gap
	return true
}

// Write sends the batch as the trainer reads it, little-endian: four int32 (points, features,
// lines, characters), the spans, the labels, then the float32 values.
func (b *Batch) Write(w io.Writer) error {
	header := []int32{int32(len(b.values) / ink.FeatureCount), ink.FeatureCount, int32(len(b.spans) / 3), int32(len(b.labels))}
	for _, part := range []any{header, b.spans, b.labels, b.values} {
		if err := binary.Write(w, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return nil
}

// Batch is the training batch for one step. It depends only on the arguments, so a resumed
// run sees what an unbroken one would.
func (s Sampler) Batch(alphabet ctc.Alphabet, frames int, seed, step uint64) *Batch {
	random, batch := rand.New(rand.NewPCG(seed, step)), NewBatch(frames)
	if s.recipe.RealAfter > 0 && step >= s.recipe.RealAfter {
		s.recipe.FontShare = 0
	}
	for misses := 0; misses < 2; {
		text, variant := s.Draw(random)
		features := variant.Features()
		label, unknown := alphabet.Encode(text)
		if len(unknown) > 0 || ctc.FramesNeeded(label) > features.Frames() {
			continue
		}
		hideSpans(features, random)
		if !batch.Add(features, label) {
			misses++
		}
	}
	return batch
}

// hideSpans blanks short stretches of points, so that no reading hangs on one detail.
func hideSpans(features ink.Features, random *rand.Rand) {
	points := len(features.Strokes)
	for range int(math.Round(random.Float64() * float64(points) / 45)) {
		start := random.IntN(points)
		clear(features.Values[start*ink.FeatureCount : min(points, start+1+random.IntN(5))*ink.FeatureCount])
	}
}
