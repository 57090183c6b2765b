package models

import (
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
	a, path := Alignment{Normalized: r.normalized}, ink.Extract(r.normalized, ink.Step).Path
	for i, frame := range frames {
		// A letter is about two frames of ink, around the one at which it is written out.
		var nearby ink.Stroke
		for at := max(0, (frame-1)*ink.PointsPerFrame+3); at < min(len(r.owners), (frame+2)*ink.PointsPerFrame-3); at++ {
			if r.owners[at] >= 0 {
				nearby.Points = append(nearby.Points, path[at-ink.PointsPerFrame])
			}
		}
		if nearby.Points == nil {
			at := min(max(frame*ink.PointsPerFrame-3, 0), len(path)-1)
			nearby.Points = path[at : at+1]
		}
		a.Characters, a.Centres = append(a.Characters, alphabet[label[i]-1]), append(a.Centres, nearby.Bounds().Centre().X)
	}
	spans := r.spans(label, frames)
	for i, strokes := range r.shareStrokes(spans) {
		a.Words = append(a.Words, ink.Line{Text: alphabet.Decode(label[spans[i].first:spans[i].end]), Strokes: strokes})
	}
	return a, true
}
