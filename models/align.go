package models

import (
	"math"
	"slices"

	"inkfit/ink"
	"inkfit/models/ctc"
)

// Alignment ties a known text to a line's ink.
type Alignment struct {
	Normalized ink.Strokes
	Characters []rune    // decomposed
	Centres    []float64 // each character's x in Normalized
	Words      []ink.Line
}

// Align finds where each character and word of text lies. It fails if the ink cannot spell the text.
func (r Reading) Align(text string) (Alignment, bool) {
	alphabet := r.reader.alphabet
	label, unknown := alphabet.Encode(text)
	frames := new(ctc.Lattice).Align(r.probabilities, alphabet.Classes(), label)
	if frames == nil || len(unknown) > 0 {
		return Alignment{}, false
	}
	a := Alignment{Normalized: r.normalized}
	for i, frame := range frames {
		a.Characters, a.Centres = append(a.Characters, alphabet[label[i]-1]), append(a.Centres, r.centre(frame))
	}
	spans := r.spans(label, frames)
	for i, strokes := range r.shareStrokes(spans) {
		a.Words = append(a.Words, ink.Line{Text: alphabet.Decode(label[spans[i].first:spans[i].end]), Strokes: strokes})
	}
	return a, true
}

// centre is the x of the character that is written out at a frame. A character is about two frames
// of ink; where the pen was up for all of those, the nearest ink stands in.
func (r Reading) centre(frame int) float64 {
	middle := frame*ink.PointsPerFrame - ink.PointsPerFrame/2
	for reach := ink.PointsPerFrame; reach < len(r.places)+3*ink.PointsPerFrame; reach += ink.PointsPerFrame {
		nearby := slices.DeleteFunc(slices.Clone(r.places[min(max(0, middle-reach), len(r.places)):min(middle+reach, len(r.places))]), math.IsNaN)
		if len(nearby) > 0 {
			return (slices.Min(nearby) + slices.Max(nearby)) / 2
		}
	}
	return 0
}

// Loss is the negative log probability of a text, given the ink alone; +Inf if it cannot be spelled.
func (r Reading) Loss(text string) float64 {
	label, unknown := r.reader.alphabet.Encode(text)
	if len(unknown) > 0 {
		return math.Inf(1)
	}
	return new(ctc.Lattice).Loss(r.probabilities, r.reader.alphabet.Classes(), label)
}
