package lab

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/ink/synth"
	"inkfit/models"
	"inkfit/personalize/score"
)

// Letters cuts out the characters that a writer wrote apart from their neighbours. It uses only
// where the recognizer places each character of the label, never whether it read that one right.
func Letters(reader *models.Reader, hand []ink.Line) (letters []ink.Line, err error) {
	for _, line := range hand {
		reading, err := reader.Read(line.Strokes)
		if err != nil {
			return nil, err
		}
		found, _ := reading.Align(line.Text)
		for _, word := range found.Words {
			letters = append(letters, splitWord(word)...)
		}
	}
	return letters, nil
}

// splitWord cuts at the gaps between strokes, if that gives exactly one piece for each letter.
func splitWord(word ink.Line) (letters []ink.Line) {
	strokes := slices.SortedStableFunc(slices.Values(word.Strokes), func(a, b ink.Stroke) int { return int(1e3 * (a.Bounds().Min.X - b.Bounds().Min.X)) })
	for _, s := range strokes {
		box, last := s.Bounds(), len(letters)-1
		if last >= 0 && box.Min.X+min(0.4, box.Width()/2) < letters[last].Strokes.Bounds().Max.X+0.3*(1-min(1, s.Length())) {
			letters[last].Strokes = append(letters[last].Strokes, s)
		} else {
			letters = append(letters, ink.Line{Strokes: ink.Strokes{s}})
		}
	}
	const widestLetter = 5 // σ; a wider piece is several joined letters
	if len(letters) != len(word.Text) || slices.ContainsFunc(letters, func(l ink.Line) bool { return l.Strokes.Bounds().Width() > widestLetter }) {
		return nil
	}
	for i := range letters {
		letters[i].Text = word.Text[i : i+1]
		slices.SortFunc(letters[i].Strokes, func(a, b ink.Stroke) int { return int(a.ID - b.ID) })
	}
	return letters
}

// ComposeFrench writes up to count of the sentences in a writer's own letters, with grafted
// accents. Signs and capitals that they never wrote alone come from the plain hand. A writer who
// joins most letters gives none.
func ComposeFrench(letters []ink.Line, sentences []string, count int, random *rand.Rand) (lines []ink.Line) {
	const fewestLetters = 200
	hand := synth.NewHand(letters)
	for _, at := range random.Perm(len(sentences)) {
		if len(lines) == count || len(letters) < fewestLetters {
			break
		}
		lacking := strings.ContainsFunc(norm.NFD.String(sentences[at]), func(r rune) bool { return r >= 'a' && r <= 'z' && !hand.Has(string(r)) })
		if !lacking {
			lines = append(lines, hand.Compose(sentences[at], true, func(string) *synth.Hand { return synth.PlainHand() }, random))
			lines[len(lines)-1].Language = "fr"
		}
	}
	return lines
}

// Accents counts the accented letters of a truth, and those read exactly.
func Accents(truth, reading string) (written, right int) {
	for _, pair := range score.Pairs(truth, reading) {
		if strings.ContainsFunc(norm.NFD.String(pair.Truth), unicode.IsMark) {
			if written++; pair.Truth == pair.Reading {
				right++
			}
		}
	}
	return written, right
}
