package synth

import (
	"math/rand/v2"
	"strings"
	"unicode"

	"inkfit/assets"
	"inkfit/ink"
)

// SampleWriter is the name under which the synthetic sample writer's lines are stored.
const SampleWriter = "Synthetic sample writer"

// quirks are the sample writer's own letters, which the base recognizer takes for others.
var quirks = map[rune]string{
	'a': "38 18 06 14 35 , 37 , 44",
	'e': "38 18 07 26 , 05 14 35",
	'g': "37 28 07 05 14 35 38 , 31 20",
	'h': "0a 04 , 06 27 36 34 23",
	'r': "08 14 , 38 48",
	's': "38 18 16 25 14 03",
	't': "1a 14 , 06 , 47",
}

// SampleLines writes texts in a synthetic hand with quirks. For a script other than Latin, the
// hand is made from the display font; a line that it cannot write has no ink.
func SampleLines(texts []string, seed uint64) []ink.Line {
	hand, habits := latinSampleHand(), Habits{Joins: 0.45, Delays: 0.5, WordGap: 1.2, Slant: 0.25}
	if all := strings.Join(texts, " "); !strings.ContainsFunc(all, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
		if shaped, err := ParseShapedFont(SampleWriter, assets.Font(all), all); err == nil {
			hand, habits.Quirks, habits.WordGap = shaped, 1.5*MaxQuirks, 0.9
		}
	}
	random, lines := rand.New(rand.NewPCG(seed, 0)), make([]ink.Line, len(texts))
	for i, text := range texts {
		lines[i] = hand.Write(text, habits, random)
		for k := range lines[i].Strokes {
			lines[i].Strokes[k].ID = int64(k + 1)
		}
	}
	return lines
}

func latinSampleHand() *Font {
	hand := &Font{Name: SampleWriter, glyphs: map[rune]func() glyph{}}
	for r, ways := range plainWays() {
		way := ways[0]
		if quirk, found := quirks[r]; found {
			way = drawn(quirk)
		}
		hand.glyphs[r] = func() glyph { return plainGlyph(way) }
	}
	return hand
}
