package synth

import (
	"strings"
	"unicode"
)

// extent is where a character usually lies, in x-heights above the baseline.
type extent struct{ bottom, top float64 }

var extents = []struct {
	characters string
	extent
}{
	{"acemnorsuvwxz", extent{0, 1}},
	{"bdhkl", extent{0, 1.9}},
	{"t", extent{0, 1.7}},
	{"i", extent{0, 1.6}},
	{"f", extent{-0.4, 1.9}},
	{"j", extent{-0.9, 1.6}},
	{"gpqy", extent{-1, 1}},
	{".", extent{0, 0.15}},
	{",", extent{-0.45, 0.2}},
	{":", extent{0.05, 1}},
	{";", extent{-0.45, 1}},
	{"'\"`", extent{1.4, 2}},
	{"^", extent{1.2, 1.9}},
	{"*", extent{0.6, 1.7}},
	{"-~", extent{0.55, 0.8}},
	{"_", extent{-0.25, -0.1}},
	{"=", extent{0.4, 1}},
	{"+<>", extent{0.15, 1.3}},
	{"@", extent{-0.1, 1.5}},
	{`()[]{}|/\$`, extent{-0.3, 2}},
}

func extentOf(text string) extent {
	all := extent{bottom: 9, top: -9}
	for _, r := range text {
		one := extent{0, 1.8} // capitals, digits and tall signs
		for _, class := range extents {
			if strings.ContainsRune(class.characters, r) {
				one = class.extent
			}
		}
		all = extent{min(all.bottom, one.bottom), max(all.top, one.top)}
	}
	return all
}

// centreOfMass is the height of a word's ink, most of which lies between baseline and x-height.
func centreOfMass(text string) float64 {
	sum := 0.0
	for _, r := range text {
		e := extentOf(string(r))
		if middle := (e.bottom + e.top) / 2; unicode.IsLower(r) {
			sum += 0.5 + 0.7*(middle-0.5)
		} else {
			sum += middle
		}
	}
	return sum / float64(len(text))
}

// isMark says whether text is a sign too small or flat for its height to tell its scale.
func isMark(text string) bool {
	e := extentOf(text)
	return e.top-e.bottom < 0.9
}
