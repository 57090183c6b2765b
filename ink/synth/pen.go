package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"inkfit/ink"
)

// Habits are what one writer does the same way on every line.
type Habits struct {
	Joins     float64 // chance that the pen stays down between two small letters, or over a gap in the headline
	Delays    float64 // chance that a word's dots, crosses and accents wait until its end
	LetterGap float64 // x-heights, beyond the font's own
	WordGap   float64
	Slant     float64
	Order     int     // chooses among the ways to write each glyph
	Quirks    float64 // how far the writer's own shapes are from a shaped font's; see warp
	Headline  Headline
}

// MaxQuirks is the most that RandomHabits gives.
const MaxQuirks = 1.6

// RandomHabits suit the font.
func (f *Font) RandomHabits(random *rand.Rand) Habits {
	h := Habits{Delays: random.Float64(), WordGap: 0.7 + 1.4*random.Float64(), Slant: 0.15 * random.NormFloat64(), Order: random.IntN(1000)}
	h.Joins, h.LetterGap = math.Pow(random.Float64(), 4), 0.35*random.Float64()*random.Float64()
	if f.shaped != nil {
		h.WordGap, h.Order, h.Quirks, h.Joins = h.WordGap*0.65, random.Int(), MaxQuirks*random.Float64(), random.Float64()
		h.Headline = []Headline{HeadlineLast, HeadlineLast, HeadlineLast, HeadlineFirst, HeadlineNever}[random.IntN(5)]
	}
	if f.Joined {
		h.Joins = 1 - math.Pow(random.Float64(), 3)
	}
	return h
}

// Write lays out a text, in x-heights. What the font cannot write is left out of ink and label.
func (f *Font) Write(text string, habits Habits, random *rand.Rand) ink.Line {
	if f.CapitalsOnly {
		text = strings.ToUpper(text)
	}
	p := pen{font: f, habits: habits, random: random}
	for word := range strings.FieldsSeq(text) {
		if f.shaped == nil {
			p.writeWord(word)
		} else if !p.writeShaped(word) {
			continue
		}
		p.line.Text += " "
		p.x += habits.WordGap * math.Exp(0.2*random.NormFloat64())
	}
	strokes := p.line.Strokes.Map(func(at ink.Point) ink.Point { return ink.Point{X: at.X - habits.Slant*at.Y, Y: at.Y} })
	return ink.Line{Writer: f.Name, Text: ink.CleanText(p.line.Text), Strokes: strokes}
}

type pen struct {
	font   *Font
	habits Habits
	random *rand.Rand
	x      float64
	line   ink.Line
}

func (p *pen) writeWord(word string) {
	var waiting ink.Strokes
	delays, canJoin := p.random.Float64() < p.habits.Delays, false
	for _, letter := range letters(word) {
		if p.font.glyphs[letter.base] == nil {
			continue
		}
		body, marks := splitMarks(p.place(letter), letter.base)
		small := unicode.IsLower(letter.base)
		if small && canJoin && p.random.Float64() < p.habits.Joins {
			// A pen that ended far from the next letter's start would strike through both.
			last := &p.line.Strokes[len(p.line.Strokes)-1]
			if from, to := last.Points[len(last.Points)-1], body[0].Points[0]; to.X-from.X < 1.1 && from.Distance(to) < 1.9 {
				last.Points, body = join(last.Points, body[0].Points), body[1:]
			}
		}
		p.line.Strokes, p.line.Text = append(p.line.Strokes, body...), p.line.Text+letter.text
		if canJoin = small && (delays || len(marks) == 0); delays {
			waiting = append(waiting, marks...)
		} else {
			p.line.Strokes = append(p.line.Strokes, marks...)
		}
	}
	p.line.Strokes = append(p.line.Strokes, waiting...)
}

// place writes one letter, a little differently each time, and moves the pen on.
func (p *pen) place(l letter) ink.Strokes {
	g, noise := p.font.glyphs[l.base](), p.random.NormFloat64
	way := g.ways[(p.habits.Order*int(l.base)/7)%len(g.ways)]
	width, height, lift, lean := math.Exp(0.09*noise()), math.Exp(0.08*noise()), 0.05*noise(), 0.07*noise()
	bendX, bendY, phase := 0.07*noise(), 0.07*noise(), 2*math.Pi*p.random.Float64()
	strokes := way.Map(func(at ink.Point) ink.Point {
		return ink.Point{X: p.x + at.X*width - lean*at.Y + bendX*math.Sin(3*at.Y+phase), Y: at.Y*height + lift + bendY*math.Sin(3*at.X-phase)}
	})
	p.x += g.advance*width + p.habits.LetterGap*2*p.random.Float64()
	return accented(strokes, l, p.random)
}

// splitMarks sets apart the dots, crosses and accents of a small letter.
func splitMarks(strokes ink.Strokes, base rune) (body, marks ink.Strokes) {
	for _, s := range strokes {
		if box := s.Bounds(); unicode.IsLower(base) && box.Max.Y < -0.7 && box.Height() < 0.75 {
			marks = append(marks, s)
		} else {
			body = append(body, s)
		}
	}
	if body == nil {
		return marks, nil
	}
	return body, marks
}

// join carries the pen from one stroke into the next, sagging as a hand does.
func join(from, to []ink.Point) []ink.Point {
	a, b := from[len(from)-1], to[0]
	middle := a.Towards(b, 0.5)
	middle.Y += 0.12 * a.Distance(b)
	return slices.Concat(from, curve([]ink.Point{a, middle, b}), to)
}
