package dataset

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/ink/synth"
)

const (
	realLineShare  = 0.36
	lonePieceShare = 0.1 // of composed lines: a word or a character by itself
)

// Sampler draws endless varied training lines.
type Sampler struct {
	text *Text
	// Writers stand in these two lists by a root of how much they wrote, so that
	// neither the prolific nor the sparse take over.
	lines   [][]ink.Line
	hands   []*synth.Hand
	lenders map[string][]*synth.Hand // by character
}

// NewSampler loads the training ink and text in the data folder.
func NewSampler(data string) (*Sampler, error) {
	text, err := ReadText(data)
	if err != nil {
		return nil, err
	}
	kinds := map[string]Ink{}
	for _, kind := range []string{"lines", "words", "chars"} {
		if kinds[kind], _, err = ReadTraining(data, kind); err != nil {
			return nil, err
		}
	}
	if err := kinds["lines"].dropScoredTexts(data); err != nil {
		return nil, err
	}
	s := &Sampler{text: text, lenders: map[string][]*synth.Hand{}}
	for _, writer := range slices.Sorted(maps.Keys(kinds["lines"])) {
		lines := kinds["lines"][writer]
		s.lines = append(s.lines, slices.Repeat([][]ink.Line{lines}, int(math.Pow(float64(len(lines)), 0.7)))...)
	}
	writers := slices.Concat(slices.Collect(maps.Keys(kinds["words"])), slices.Collect(maps.Keys(kinds["chars"])))
	slices.Sort(writers)
	for _, writer := range slices.Compact(writers) {
		words := slices.DeleteFunc(kinds["words"][writer], func(word ink.Line) bool { return strings.Contains(word.Text, " ") })
		hand := synth.NewHand(words, kinds["chars"][writer])
		// A word holds several characters' worth of ink.
		weight := math.Sqrt(float64(hand.Pieces() + 5*len(words)))
		if hand.Pieces() > 0 {
			s.hands = append(s.hands, slices.Repeat([]*synth.Hand{hand}, int(weight))...)
		}
		for r := '!'; r <= '~'; r++ {
			if hand.Has(string(r)) {
				s.lenders[string(r)] = append(s.lenders[string(r)], hand)
			}
		}
	}
	return s, nil
}

// Draw gives a label and its varied ink.
func (s *Sampler) Draw(random *rand.Rand) (string, augment.Variant) {
	line := pick(pick(s.lines, random), random)
	if random.Float64() >= realLineShare {
		line = s.compose(random)
	}
	habits := augment.OtherHabits(ink.Normalize(line.Strokes), random)
	return line.Text, augment.Vary(habits, 0.6+(augment.MaxStrength-0.6)*random.Float64(), random)
}

func (s *Sampler) compose(random *rand.Rand) ink.Line {
	length := 6 + random.IntN(40)
	if random.Float64() < lonePieceShare {
		length = 1
	}
	text := s.text.NoteLine(length, 0.4*random.Float64()*random.Float64()+0.03, random)
	// Borrowed characters come from one other writer where they can, as a hand is consistent.
	standIn := pick(s.lenders["7"], random)
	return pick(s.hands, random).Compose(text, func(character string) *synth.Hand {
		if standIn.Has(character) {
			return standIn
		}
		return pick(s.lenders[character], random)
	}, random)
}
