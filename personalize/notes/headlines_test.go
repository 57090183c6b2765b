package notes

import (
	"slices"
	"testing"

	"inkfit/ink"
	"inkfit/ink/layout"
	"inkfit/internal/check"
	"inkfit/personalize"
)

func TestALongHeadlineJoinsItsWordButOtherRulesStayAside(t *testing.T) {
	library := Library{Home: &personalize.Home{Packs: check.Must(personalize.OpenPacks(t.TempDir()))}}
	defer library.Close()
	var letters ink.Strokes
	for i := range 12 {
		x := 10 * float64(i)
		letters = append(letters, ink.Stroke{ID: int64(i + 1), Points: []ink.Point{{X: x}, {X: x + 3, Y: 10}, {X: x + 8}, {X: x + 8, Y: 10}}})
	}
	rule := func(id int64, y float64) ink.Stroke {
		return ink.Stroke{ID: id, Points: []ink.Point{{Y: y}, {X: 120, Y: y}}}
	}
	rules := ink.Strokes{rule(20, 0), rule(21, 13), rule(22, -15)} // the headline, an underline, and a table's edge
	for text, wantAside := range map[string][]int64{"महाराष्ट्र": {21, 22}, "Maharashtra": {20, 21, 22}} {
		lines := check.Must(check.Must(library.Reader(t.Context(), "hi")).withHeadlines(slices.Concat(letters, rules),
			[]Line{{Text: text, Ink: letters, Strokes: letters.IDs(), Unit: 3}, {Kind: layout.Drawing, Ink: rules, Strokes: rules.IDs()}}))
		if !slices.Equal(lines[1].Strokes, wantAside) || len(lines[0].Strokes)+len(wantAside) != 15 {
			t.Errorf("%s: the line has %v, and %v are aside", text, lines[0].Strokes, lines[1].Strokes)
		}
	}
}
