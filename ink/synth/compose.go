package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"inkfit/ink"
)

// Hand is one writer's words and characters, each in x-heights and standing on y = 0.
type Hand struct {
	pieces map[string][]ink.Strokes
	words  []string // one entry for each piece of two characters or more
	count  int
}

// NewHand sizes and levels a writer's pieces. Each set shares one unit of length. Labels are ASCII.
func NewHand(sets ...[]ink.Line) *Hand {
	hand := &Hand{pieces: map[string][]ink.Strokes{}}
	for _, set := range sets {
		var units []float64
		for _, piece := range set {
			if unit := ownUnit(piece); unit > 0 && !isMark(piece.Text) {
				units = append(units, unit)
			}
		}
		if len(units) == 0 {
			continue
		}
		slices.Sort(units)
		for _, piece := range set {
			hand.add(piece, units[len(units)/2])
		}
	}
	return hand
}

// ownUnit is the x-height that the piece's own height suggests.
func ownUnit(piece ink.Line) float64 {
	e := extentOf(piece.Text)
	return piece.Strokes.Bounds().Height() / (e.top - e.bottom)
}

func (h *Hand) add(piece ink.Line, usualUnit float64) {
	box, e := piece.Strokes.Bounds(), extentOf(piece.Text)
	// Characters written alone, in boxes, vary in size more than they do in a line.
	unit := max(usualUnit, box.Height()/(e.top-e.bottom+0.3), box.Width()/(1.6*float64(len(piece.Text))))
	if own := ownUnit(piece); !isMark(piece.Text) {
		if own < usualUnit/3 || own > usualUnit*3 {
			return // most likely mislabelled
		}
		unit = own * min(max(math.Pow(usualUnit/own, 0.6), 0.8), 1.25)
	}
	anchor, height := box.Centre().Y, (e.bottom+e.top)/2
	if len(piece.Text) > 1 {
		anchor, height = piece.Strokes.Centroid().Y, centreOfMass(piece.Text)
		h.words = append(h.words, piece.Text)
	}
	h.count++
	h.pieces[piece.Text] = append(h.pieces[piece.Text], piece.Strokes.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: (p.X - box.Min.X) / unit, Y: (p.Y-anchor)/unit - height}
	}))
}

// Pieces is the number of words and characters in the hand.
func (h *Hand) Pieces() int { return h.count }

// Has says whether the writer wrote this word or character.
func (h *Hand) Has(text string) bool { return len(h.pieces[text]) > 0 }

// Compose writes a line shaped like text. Words that the hand lacks are spelled from its
// letters or swapped for words that it has; other characters that it lacks come from lend.
func (h *Hand) Compose(text string, lend func(character string) *Hand, random *rand.Rand) ink.Line {
	c := composer{hand: h, lend: lend, random: random}
	c.letterGap = 0.02 + 0.45*random.Float64()*random.Float64()
	wordGap := 0.45 + 1.5*c.letterGap + 1.5*random.Float64()*random.Float64()
	c.spells = random.IntN(h.count+2*len(h.words)) >= 3*len(h.words)
	for token := range strings.FieldsSeq(text) {
		for len(token) > 0 {
			letters := strings.IndexFunc(token+" ", func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
			c.write(token[:max(letters, 1)])
			token = token[max(letters, 1):]
		}
		c.line.Text += " "
		c.pen += wordGap * math.Exp(0.22*random.NormFloat64())
	}
	c.line.Text = ink.CleanText(c.line.Text)
	return c.line
}

type composer struct {
	hand      *Hand
	lend      func(string) *Hand
	random    *rand.Rand
	spells    bool // from single letters, rather than with whole words
	letterGap float64
	pen       float64
	line      ink.Line
}

// write adds a run of letters, or one other character.
func (c *composer) write(run string) {
	if len(run) > 1 && !c.spells {
		if !c.hand.Has(run) || c.random.Float64() < 0.4 {
			run = c.hand.words[c.random.IntN(len(c.hand.words))]
		}
		c.place(c.hand, run)
		return
	}
	for i := range run {
		character, owner := run[i:i+1], c.hand
		if !owner.Has(character) {
			owner = c.lend(character)
		}
		c.place(owner, character)
	}
}

func (c *composer) place(owner *Hand, text string) {
	piece := owner.pieces[text][c.random.IntN(len(owner.pieces[text]))]
	size, lift := math.Exp(0.05*c.random.NormFloat64()), 0.06*c.random.NormFloat64()
	left, right := body(piece)
	gap := c.letterGap * (0.4 + 1.2*c.random.Float64())
	if right-left < 0.3 {
		gap += 0.2 // an i, an l or a stop needs air
	}
	c.pen += gap / 2
	c.line.Strokes = append(c.line.Strokes, piece.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: c.pen + (p.X-left)*size, Y: p.Y*size + lift}
	})...)
	c.pen += (right-left)*size + gap/2
	c.line.Text += text
}

// body is the room that a piece takes along the line. Ascenders and descenders may lean over
// their neighbours, so they count for less.
func body(piece ink.Strokes) (left, right float64) {
	box := piece.Bounds()
	left, right = box.Max.X, box.Min.X
	for _, s := range piece {
		for _, p := range s.Points {
			if p.Y > -1.2 && p.Y < 0.15 {
				left, right = min(left, p.X), max(right, p.X)
			}
		}
	}
	if left > right {
		return box.Min.X, box.Max.X
	}
	return 0.6*left + 0.4*box.Min.X, 0.6*right + 0.4*box.Max.X
}
