// Package score measures readings against the truth: character error rate (CER) and its intervals.
package score

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"inkfit/ink"
)

// Edits is the fewest insertions, deletions and substitutions between two cleaned texts.
func Edits(truth, reading string) int {
	return levenshtein.ComputeDistance(ink.CleanText(truth), ink.CleanText(reading))
}

// Length is the number of characters that Edits counts in a text.
func Length(text string) int { return len([]rune(ink.CleanText(text))) }

// Rate is one line's edits over its length.
func Rate(truth, reading string) float64 {
	return float64(Edits(truth, reading)) / float64(max(1, Length(truth)))
}

// PieceEdits is Edits over whole pieces of text, such as words or clusters.
func PieceEdits(truth, reading []string) int {
	// The edit distance compares runes, so each kind of piece is given one.
	standIns := map[string]rune{}
	spell := func(pieces []string) string {
		spelled := make([]rune, len(pieces))
		for i, piece := range pieces {
			if standIns[piece] == 0 {
				standIns[piece] = rune(len(standIns) + 1)
			}
			spelled[i] = standIns[piece]
		}
		return string(spelled)
	}
	return levenshtein.ComputeDistance(spell(truth), spell(reading))
}

var spacedPunctuation = regexp.MustCompile(` ?([.,;:!?'"()।॥\-]) ?`)

// Tidy drops the spaces beside punctuation, which transcribers place inconsistently.
func Tidy(text string) string { return spacedPunctuation.ReplaceAllString(ink.CleanText(text), "$1") }

// Pair is a written character, or cluster, and what it was read as. Either is "" where there is none.
type Pair struct {
	Truth   string `json:"truth"`
	Reading string `json:"reading"`
}

// Pairs lines up a reading's characters with the truth's, with the fewest edits.
func Pairs(truth, reading string) []Pair {
	return lineUp(strings.Split(ink.CleanText(truth), ""), strings.Split(ink.CleanText(reading), ""))
}

// ClusterPairs does so without parting a cluster, whose pieces could not be drawn alone.
func ClusterPairs(truth, reading string) []Pair { return lineUp(Clusters(truth), Clusters(reading)) }

func lineUp(a, b []string) (pairs []Pair) {
	costs := make([][]int32, len(a)+1) // of matching a[i:] with b[j:]
	for i := len(a); i >= 0; i-- {
		costs[i] = make([]int32, len(b)+1)
		for j := len(b); j >= 0; j-- {
			switch {
			case i == len(a) || j == len(b):
				costs[i][j] = int32(len(a) - i + len(b) - j)
			case a[i] == b[j]:
				costs[i][j] = costs[i+1][j+1]
			default:
				costs[i][j] = 1 + min(costs[i+1][j+1], costs[i+1][j], costs[i][j+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && (a[i] == b[j] || costs[i][j] == 1+costs[i+1][j+1]):
			pairs, i, j = append(pairs, Pair{a[i], b[j]}), i+1, j+1
		case i < len(a) && costs[i][j] == 1+costs[i+1][j]:
			pairs, i = append(pairs, Pair{Truth: a[i]}), i+1
		default:
			pairs, j = append(pairs, Pair{Reading: b[j]}), j+1
		}
	}
	return pairs
}

// Line is a labelled line as two models read it.
type Line struct {
	Truth  string `json:"truth"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Confusion counts one kind of error.
type Confusion struct {
	Pair
	Before int `json:"before"`
	After  int `json:"after"`
}

// Confusions lists every kind of error, the commonest first.
func Confusions(lines []Line) []Confusion {
	counts := map[Pair]Confusion{}
	for _, line := range lines {
		for _, pair := range Pairs(line.Truth, line.Before) {
			counts[pair] = Confusion{pair, counts[pair].Before + 1, counts[pair].After}
		}
		for _, pair := range Pairs(line.Truth, line.After) {
			counts[pair] = Confusion{pair, counts[pair].Before, counts[pair].After + 1}
		}
	}
	maps.DeleteFunc(counts, func(pair Pair, _ Confusion) bool { return pair.Truth == pair.Reading })
	return slices.SortedFunc(maps.Values(counts), func(a, b Confusion) int {
		return cmp.Or(b.Before+b.After-a.Before-a.After, cmp.Compare(a.Truth, b.Truth), cmp.Compare(a.Reading, b.Reading))
	})
}
