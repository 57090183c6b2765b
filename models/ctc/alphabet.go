// Package ctc holds connectionist temporal classification: the loss, alignment and beam search.
// Each takes probabilities, [frames, classes].
package ctc

import "slices"

// Blank is the class that writes nothing.
const Blank = 0

// Alphabet lists the Units of classes 1 and up. An accent is a class of its own that
// follows its letter, so what is learned of it on one letter serves for all.
type Alphabet []rune

// Classes is the number of scores in a frame.
func (a Alphabet) Classes() int { return len(a) + 1 }

// Encode gives the classes of text, and the characters that it had to pass over.
func (a Alphabet) Encode(text string) (label []int, unknown []rune) {
	for _, r := range Units(text) {
		if i := slices.Index(a, r); i >= 0 {
			label = append(label, i+1)
		} else {
			unknown = append(unknown, r)
		}
	}
	return label, unknown
}

// Decode is the text of a label, in NFC.
func (a Alphabet) Decode(label []int) string {
	text := make([]rune, len(label))
	for i, class := range label {
		text[i] = a[class-1]
	}
	return Text(string(text))
}

// FramesNeeded is the fewest frames that can spell a label: a blank must part double letters.
func FramesNeeded(label []int) int {
	frames := len(label)
	for i := 1; i < len(label); i++ {
		if label[i] == label[i-1] {
			frames++
		}
	}
	return frames
}
