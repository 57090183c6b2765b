package models

import (
	"cmp"
	"math"
	"slices"

	"inkfit/ink"
	"inkfit/models/ctc"
	"inkfit/models/lm"
)

const mostAlternatives = 5

// Word is a run of text between spaces.
type Word struct {
	Text         string        `json:"text"`
	Strokes      []int64       `json:"strokes"`
	Confidence   float64       `json:"confidence"` // the chance that Text is exactly right
	Alternatives []Alternative `json:"alternatives,omitempty"`
}

// Alternative is another reading of a word's ink.
type Alternative struct {
	Text  string  `json:"text"`
	Score float64 `json:"score"` // its share of the beam
}

// Calibration is a straight line from the log odds of a word's share of the beam to the log odds
// that it is right.
type Calibration struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
}

// LogOdds is bounded, since the beam often holds one reading alone.
func LogOdds(p float64) float64 { return math.Log((p + 1e-4) / (1 - p + 1e-4)) }

// Apply turns a share of the beam into a probability.
func (c Calibration) Apply(share float64) float64 {
	return 1 / (1 + math.Exp(-c.Slope*LogOdds(share)-c.Offset))
}

// span is a word's place in a label, and the frames that lie between the spaces around it.
type span struct{ first, end, firstFrame, endFrame int }

func (r Reading) spans(label, frames []int) (spans []span) {
	space, current := slices.Index(r.reader.alphabet, ' ')+1, span{}
	for i := 0; i <= len(label); i++ {
		if i < len(label) && label[i] != space {
			continue
		}
		current.end, current.endFrame = i, r.frames()
		if i < len(label) {
			current.endFrame = frames[i]
		}
		if current.end > current.first {
			spans = append(spans, current)
		}
		current = span{first: i + 1, firstFrame: current.endFrame + 1}
	}
	return spans
}

// Words gives each word's strokes, confidence and other readings. Every stroke belongs to
// exactly one word, unless nothing was read.
func (r Reading) Words() []Word {
	spans, label := r.spans(r.best.Label, r.best.Frames), r.best.Label
	words, state, scored := make([]Word, len(spans)), r.reader.language.Start(), 0
	for i, strokes := range r.shareStrokes(spans) {
		for ; scored < spans[i].first; scored++ {
			state, _ = r.reader.language.Next(state, label[scored])
		}
		words[i] = r.weigh(spans[i], state)
		words[i].Strokes = strokes.IDs()
	}
	return words
}

// weigh searches a word's frames alone. The whole line's beam is too narrow to keep the other
// readings of every word.
func (r Reading) weigh(s span, before lm.State) Word {
	alphabet := r.reader.alphabet
	word, share := Word{Text: alphabet.Decode(r.best.Label[s.first:s.end])}, 0.0
	frames := r.probabilities[min(s.firstFrame, s.endFrame)*alphabet.Classes() : s.endFrame*alphabet.Classes()]
	for _, h := range r.reader.search(frames, before, wordFloor) {
		text := ink.CleanText(alphabet.Decode(h.Label))
		switch known := slices.IndexFunc(word.Alternatives, func(a Alternative) bool { return a.Text == text }); {
		case text == word.Text:
			share += h.Share
		case known >= 0:
			word.Alternatives[known].Score += h.Share
		case text != "" && len(word.Alternatives) < mostAlternatives:
			word.Alternatives = append(word.Alternatives, Alternative{text, h.Share})
		}
	}
	word.Confidence = r.reader.calibration.Apply(min(1, share) * r.spaceChance(s.firstFrame-1) * r.spaceChance(s.endFrame))
	return word
}

// spaceChance is the chance of a space at or beside a frame. It is 1 past the ends of the line.
func (r Reading) spaceChance(frame int) float64 {
	classes, frames := r.reader.alphabet.Classes(), r.frames()
	if frame < 0 || frame >= frames {
		return 1
	}
	space, none := slices.Index(r.reader.alphabet, ' ')+1, 1.0
	for t := max(0, frame-1); t < min(frames, frame+2); t++ {
		none *= 1 - float64(r.probabilities[t*classes+space])
	}
	return 1 - none
}

// shareStrokes gives each span its normalized strokes. The network marks a space only roughly
// where it is, so each cut is made at the widest gap near that frame.
func (r Reading) shareStrokes(spans []span) []ink.Strokes {
	order := make([]int, len(r.normalized)) // in which the network met the strokes
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.starts[a], r.starts[b]) })
	ordered := make(ink.Strokes, len(order))
	for k, i := range order {
		ordered[k] = r.normalized[i]
	}
	const neighbours = 4
	shares, from := make([]ink.Strokes, len(spans)), 0
	for i, s := range spans {
		cut, best := len(ordered), math.Inf(-1)
		for k := from; i < len(spans)-1 && k < len(ordered); k++ {
			gap := ordered[k:min(k+neighbours, len(ordered))].Bounds().Min.X - ordered[max(0, k-neighbours):k].Bounds().Max.X
			if k == from {
				gap = -neighbours // leaves this word without a stroke, as when two are joined
			}
			late := r.starts[order[k]] - float64(s.endFrame) - 1
			if score := min(gap, 3) - 0.6*math.Abs(late); score > best {
				cut, best = k, score
			} else if late > 12 {
				break
			}
		}
		shares[i], from = ordered[from:cut], cut
	}
	return shares
}

// Certainty is the geometric mean, over the characters read, of the reading's probability
// given the ink alone. Writing is near 1; drawings and ink turned on its side are far below.
func (r Reading) Certainty() float64 {
	// Ink that repeats itself, such as hatching, aligns in many ways, so the lattice would grow
	// with the square of its length. The start of so long a line speaks for the rest.
	const mostFrames = 2000
	classes, label := r.reader.alphabet.Classes(), r.best.Label
	if beyond := slices.IndexFunc(r.best.Frames, func(frame int) bool { return frame >= mostFrames }); beyond >= 0 {
		label = label[:beyond]
	}
	loss := new(ctc.Lattice).Loss(r.probabilities[:min(len(r.probabilities), mostFrames*classes)], classes, label)
	return math.Exp(-loss / float64(max(1, len(label))))
}

// Surprise is what the reading costs in its language, in nats a character: about 2 for prose, and
// over 4 for a run of chance letters and signs.
func (r Reading) Surprise() float64 { return r.reader.language.Cost(r.best.Label) }
