package dataset

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"

	"inkfit/ink"
	"inkfit/models/ctc"
)

// Batch is lines laid end to end, so that none is padded and every batch has one shape.
type Batch struct {
	values []byte  // float16 [frames * ink.PointsPerFrame, ink.FeatureCount]
	spans  []int32 // [lines, 4]: first frame, frames, characters, head
	labels []int32
	used   int // frames
}

// NewBatch is an empty batch with room for so many frames.
func NewBatch(frames int) *Batch { return &Batch{values: make([]byte, 2*frames*ink.FrameValues)} }

// Add appends a line for one of the heads, and reports whether there was room.
func (b *Batch) Add(features ink.Features, label []int, head int) bool {
	if 2*(b.used+features.Frames())*ink.FrameValues > len(b.values) {
		return false
	}
	for i, value := range features.Values {
		if value != 0 {
			binary.LittleEndian.PutUint16(b.values[2*(b.used*ink.FrameValues+i):], float16.Fromfloat32(value).Bits())
		}
	}
	b.spans = append(b.spans, int32(b.used), int32(features.Frames()), int32(len(label)), int32(head))
	for _, class := range label {
		b.labels = append(b.labels, int32(class))
	}
	b.used += features.Frames() + ink.BatchGap
	return true
}

// Bytes is the batch as the trainer reads it, little-endian: four int32 (points, features, lines,
// characters), the spans, the labels, then the values.
func (b *Batch) Bytes() []byte {
	header := []int32{int32(len(b.values) / 2 / ink.FeatureCount), ink.FeatureCount, int32(len(b.spans) / 4), int32(len(b.labels))}
	encoded, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(header, b.spans, b.labels)) // their size is fixed
	return append(encoded, b.values...)
}

// Batch is the training batch for one step. It depends only on the arguments, so a resumed
// run sees what an unbroken one would.
func (s Sampler) Batch(alphabets []ctc.Alphabet, frames int, seed, step uint64) *Batch {
	random, batch := rand.New(rand.NewPCG(seed, step)), NewBatch(frames)
	if s.recipe.RealAfter > 0 && step >= s.recipe.RealAfter {
		s.recipe.FontShare = 0
	}
	for misses := 0; misses < 2; {
		text, variant, head := s.Draw(random)
		features := variant.Features(s.recipe.View)
		label, unknown := alphabets[head].Encode(text)
		if len(unknown) > 0 || ctc.FramesNeeded(label) > features.Frames() {
			continue
		}
		hideSpans(features, random)
		if !batch.Add(features, label, head) {
			misses++
		}
	}
	return batch
}

// hideSpans blanks short stretches of points, so that no reading hangs on one detail.
func hideSpans(features ink.Features, random *rand.Rand) {
	points := features.Frames() * ink.PointsPerFrame
	for range int(math.Round(random.Float64() * float64(points) / 45)) {
		start := random.IntN(points)
		clear(features.Values[start*ink.FeatureCount : min(points, start+1+random.IntN(5))*ink.FeatureCount])
	}
}
