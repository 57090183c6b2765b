package score

import (
	"strings"
	"unicode"
	"unicode/utf8"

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
		truth := Clusters(line.Truth)
		unit = unit.plus(Unit{len(truth), PieceEdits(truth, Clusters(line.Before)), PieceEdits(truth, Clusters(line.After))}, 1)
	}
	return unit
}
