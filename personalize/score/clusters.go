package score

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/clipperhouse/uax29/v2/graphemes"

	"inkfit/ink"
)

// Clusters splits a cleaned text into what a reader sees as characters: Unicode's extended grapheme
// clusters, which keep a conjunct whole (rule GB9c). That rule leaves out Kannada, whose conjuncts
// are just as much one shape, so they are joined here.
func Clusters(text string) (clusters []string) {
	const kannadaVirama, joiner = "\u0ccd", "\u200d"
	for found := graphemes.FromString(ink.CleanText(text)); found.Next(); {
		first, _ := utf8.DecodeRuneInString(found.Value())
		if last := len(clusters) - 1; last >= 0 && unicode.Is(kannadaConsonants, first) && strings.HasSuffix(strings.TrimSuffix(clusters[last], joiner), kannadaVirama) {
			clusters[last] += found.Value()
		} else {
			clusters = append(clusters, found.Value())
		}
	}
	return clusters
}

var kannadaConsonants = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 'ಕ', Hi: 'ಹ', Stride: 1}}}

// CountClusters is Count with a grapheme cluster in the place of a character.
func CountClusters(lines ...Line) (unit Unit) {
	for _, line := range lines {
		// The edit distance compares runes, so each kind of cluster is given one.
		standIns := map[string]rune{}
		spell := func(text string) (spelled []rune) {
			for _, cluster := range Clusters(text) {
				if standIns[cluster] == 0 {
					standIns[cluster] = rune(len(standIns) + 1)
				}
				spelled = append(spelled, standIns[cluster])
			}
			return spelled
		}
		truth := spell(line.Truth)
		edits := func(reading string) int { return levenshtein.ComputeDistance(string(truth), string(spell(reading))) }
		unit = unit.plus(Unit{len(truth), edits(line.Before), edits(line.After)}, 1)
	}
	return unit
}
