package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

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
		if own < usualUnit/3 || own > usualUnit*3 || box.Width() > 3.5*own*float64(len(piece.Text)) {
			return // mislabelled, or with a stroke that served a whole word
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
// letters or, unless exact is set, may be swapped for words that it has. Characters that it
// lacks come from lend.
func (h *Hand) Compose(text string, exact bool, lend func(character string) *Hand, random *rand.Rand) ink.Line {
	c := composer{hand: h, lend: lend, random: random, delays: random.IntN(2) == 0}
	c.letterGap = 0.02 + 0.45*random.Float64()*random.Float64()
	wordGap := 0.45 + 1.5*c.letterGap + 1.5*random.Float64()*random.Float64()
	c.spells = exact || random.IntN(h.count+2*len(h.words)) >= 3*len(h.words)
	for token := range strings.FieldsSeq(text) {
		for rest := letters(token); len(rest) > 0; {
			run := 1
			for run < len(rest) && unicode.IsLetter(rest[0].base) && unicode.IsLetter(rest[run].base) {
				run++
			}
			c.write(rest[:run])
			rest = rest[run:]
		}
		c.line.Strokes, c.waiting = append(c.line.Strokes, c.waiting...), nil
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
	delays    bool // accents wait for the end of the word
	waiting   ink.Strokes
	letterGap float64
	pen       float64
	line      ink.Line
}

// write adds a run of letters, or one other character.
func (c *composer) write(run []letter) {
	if len(run) > 1 && !c.spells {
		word := ""
		for _, l := range run {
			word += l.text
		}
		if !c.hand.Has(word) || c.random.Float64() < 0.4 {
			word = c.hand.words[c.random.IntN(len(c.hand.words))]
		}
		c.place(c.piece(word), letter{text: word})
		return
	}
	for _, l := range run {
		c.place(c.character(l.base), l)
	}
}

func (c *composer) piece(text string) ink.Strokes {
	owner := c.hand
	if !owner.Has(text) {
		owner = c.lend(text)
	}
	return owner.pieces[text][c.random.IntN(len(owner.pieces[text]))]
}

// pairs are French characters that no real writer supplied, each made of two that they did.
var pairs = map[rune]struct {
	parts         string
	overlap, size float64 // overlap is a share of the first part's width
}{
	'œ': {"oe", 0.15, 1}, 'Œ': {"OE", 0.2, 1}, 'æ': {"ae", 0.25, 1}, 'Æ': {"AE", 0.35, 1},
	'«': {"<<", 0.4, 0.65}, '»': {">>", 0.4, 0.65}, '€': {"C=", 1.15, 1},
}

func (c *composer) character(r rune) ink.Strokes {
	pair, found := pairs[r]
	if !found {
		return c.piece(string(r))
	}
	first := c.piece(pair.parts[:1])
	shift := first.Bounds().Width() * (1 - pair.overlap)
	second := c.piece(pair.parts[1:]).Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X + shift, Y: p.Y} })
	return slices.Concat(first, second).Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X * pair.size, Y: p.Y * pair.size} })
}

func (c *composer) place(piece ink.Strokes, l letter) {
	size, lift := math.Exp(0.05*c.random.NormFloat64()), 0.06*c.random.NormFloat64()
	left, right := body(piece)
	gap := c.letterGap * (0.4 + 1.2*c.random.Float64())
	if right-left < 0.3 {
		gap += 0.2 // an i, an l or a stop needs air
	}
	c.pen += gap / 2
	strokes := accented(piece.Map(func(p ink.Point) ink.Point {
		return ink.Point{X: c.pen + (p.X-left)*size, Y: p.Y*size + lift}
	}), l, c.random)
	if c.delays && l.accent != 0 {
		var marks ink.Strokes
		strokes, marks = splitMarks(strokes, l.base)
		c.waiting = append(c.waiting, marks...)
	}
	c.line.Strokes, c.line.Text = append(c.line.Strokes, strokes...), c.line.Text+l.text
	c.pen += (right-left)*size + gap/2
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
