package dataset

import (
	"cmp"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"inkfit/ink"
	"inkfit/ink/synth"
)

const wholeLineShare = 0.3 // the rest is composed from words and characters

// realInk draws real lines, and lines composed from one writer's words and characters.
type realInk struct {
	// Writers stand in these two lists by a root of how much they wrote, so that
	// neither the prolific nor the sparse take over.
	lines   [][]Piece
	hands   []*synth.Hand
	lenders map[string][]*synth.Hand // by character
}

func readRealInk(recipe Recipe) (*realInk, error) {
	packed, err := ReadPacked(recipe.Ink)
	if err != nil {
		return nil, err
	}
	type writing struct {
		lines             []Piece
		words, characters []ink.Line
	}
	writers := map[string]*writing{}
	of := func(p Piece) *writing {
		writers[p.Writer] = cmp.Or(writers[p.Writer], &writing{})
		return writers[p.Writer]
	}
	for _, p := range packed.Lines {
		of(p).lines = append(of(p).lines, p)
	}
	for _, p := range packed.Words {
		of(p).words = append(of(p).words, p.Line())
	}
	for _, p := range packed.Characters {
		of(p).characters = append(of(p).characters, p.Line())
	}
	r := &realInk{lenders: map[string][]*synth.Hand{}}
	for _, name := range slices.Sorted(maps.Keys(writers)) {
		if w := writers[name]; float64(crc32.ChecksumIEEE([]byte(name))%1000) < 1000*recipe.WriterShare {
			r.lines = append(r.lines, slices.Repeat([][]Piece{w.lines}, int(math.Pow(float64(len(w.lines)), 0.7)))...)
			r.addHand(w.words, w.characters)
		}
	}
	return r, nil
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
		if french && line.Centres != nil {
			return synth.GraftAccents(line.Line().Strokes, []rune(line.Text), line.Centres, 0.35, random)
		}
		return line.Line()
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
