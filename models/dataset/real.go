package dataset

import (
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/synth"
	"inkfit/models"
)

const wholeLineShare = 0.38 // the rest is composed from words and characters

// realInk draws real lines, and lines composed from one writer's words and characters.
type realInk struct {
	// Writers stand in these two lists by a root of how much they wrote, so that
	// neither the prolific nor the sparse take over.
	lines   [][]ink.Line
	hands   []*synth.Hand
	lenders map[string][]*synth.Hand // by character
	aligner *models.Reader           // finds the letters that accents are grafted on
}

func readRealInk(data string, recipe Recipe) (r *realInk, err error) {
	kinds := map[string]Ink{}
	for _, kind := range []string{"lines", "words", "chars"} {
		if kinds[kind], _, err = ReadTraining(data, kind); err != nil {
			return nil, err
		}
		maps.DeleteFunc(kinds[kind], func(writer string, _ []ink.Line) bool {
			return float64(crc32.ChecksumIEEE([]byte(writer))%1000) >= 1000*recipe.WriterShare
		})
	}
	if err := kinds["lines"].dropScoredTexts(data); err != nil {
		return nil, err
	}
	r = &realInk{lenders: map[string][]*synth.Hand{}}
	for _, writer := range slices.Sorted(maps.Keys(kinds["lines"])) {
		lines := kinds["lines"][writer]
		r.lines = append(r.lines, slices.Repeat([][]ink.Line{lines}, int(math.Pow(float64(len(lines)), 0.7)))...)
	}
	writers := slices.Concat(slices.Collect(maps.Keys(kinds["words"])), slices.Collect(maps.Keys(kinds["chars"])))
	slices.Sort(writers)
	for _, writer := range slices.Compact(writers) {
		r.addHand(slices.DeleteFunc(kinds["words"][writer], func(word ink.Line) bool { return strings.Contains(word.Text, " ") }), kinds["chars"][writer])
	}
	if recipe.FrenchShare > 0 {
		r.aligner, err = newAligner()
	}
	return r, err
}

func newAligner() (*models.Reader, error) {
	pack, err := models.OpenPack("")
	if err != nil {
		return nil, err
	}
	return pack.NewReader(models.DefaultLanguage, models.Personal{}, nil)
}

func (r *realInk) addHand(words, characters []ink.Line) {
	hand := synth.NewHand(words, characters)
	if hand.Pieces() == 0 {
		return
	}
	// A word holds several characters' worth of ink.
	r.hands = append(r.hands, slices.Repeat([]*synth.Hand{hand}, int(math.Sqrt(float64(hand.Pieces()+5*len(words)))))...)
	for c := '!'; c <= '~'; c++ {
		if hand.Has(string(c)) {
			r.lenders[string(c)] = append(r.lenders[string(c)], hand)
		}
	}
}

// draw gives a real line, or one composed after text.
func (r *realInk) draw(text string, french bool, random *rand.Rand) ink.Line {
	if random.Float64() < wholeLineShare {
		line := pick(pick(r.lines, random), random)
		if french {
			return r.withAccents(line, random)
		}
		return line
	}
	hand := pick(r.hands, random)
	if french {
		hand = pick(r.lenders["e"], random)
	}
	// Borrowed characters come from one other writer where they can, as a hand is consistent.
	standIn := pick(r.lenders["7"], random)
	return hand.Compose(text, french, func(character string) *synth.Hand {
		if standIn.Has(character) {
			return standIn
		}
		if len(r.lenders[character]) == 0 {
			return synth.PlainHand()
		}
		return pick(r.lenders[character], random)
	}, random)
}

// withAccents returns the line as it is if its letters cannot be found.
func (r *realInk) withAccents(line ink.Line, random *rand.Rand) ink.Line {
	reading, err := r.aligner.Read(line.Strokes)
	if err != nil {
		return line
	}
	found, aligned := reading.Align(line.Text)
	if !aligned {
		return line
	}
	return synth.GraftAccents(found.Normalized, found.Characters, found.Centres, 0.35, random)
}
