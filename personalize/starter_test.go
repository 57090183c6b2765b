package personalize

import (
	"slices"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/internal/check"
	"inkfit/models"
	"inkfit/models/lm"
	"inkfit/personalize/score"
)

func TestEachStarterSpellsItsPromptsAndReadsTheSampleWriter(t *testing.T) {
	if len(assets.Scripts) == 0 {
		t.Skip("needs the display fonts of `make fonts`")
	}
	packs := check.Must(models.OpenPacks(""))
	for code := range strings.FieldsSeq("hi mr sa bn or te ta ml kn") {
		pack := check.Must(packs.For(code))
		if missing := unspelled(pack.Alphabet, []ink.Line{{Text: strings.Join(Prompts(code), " ")}}); missing != "" {
			t.Errorf("%s cannot spell %q", code, missing)
		}
		reader := check.Must(pack.NewReader(code, models.Personal{}, lm.NewLexicon(nil)))
		var total score.Unit
		exact := 0
		for _, line := range SampleLines(code, 1) {
			reading := check.Must(reader.Read(line.Strokes))
			total.After, total.Characters = total.After+score.Edits(line.Text, reading.Text), total.Characters+score.Length(line.Text)
			var owned []int64
			for _, word := range reading.Words() {
				if owned = append(owned, word.Strokes...); slices.Contains(strings.Fields(line.Text), word.Text) {
					exact++
				}
			}
			if slices.Sort(owned); !slices.Equal(owned, line.Strokes.IDs()) {
				t.Errorf("%s: the words of %q do not share out its strokes", code, reading.Text)
			}
		}
		reader.Close()
		if t.Logf("%s: %d edits in %d, %d words exact", code, total.After, total.Characters, exact); 4*total.After > total.Characters || exact < UsualLines {
			t.Errorf("%s is not read", code)
		}
	}
}

func TestWrongLabelsAreFoundInAnyScriptButNewSymbolsAreNot(t *testing.T) {
	for _, c := range []struct {
		label, reading string
		wrong          bool
	}{
		{"आज मौसम बहुत अच्छा है", "आज मोसम बहुत अच्छा हे", false},
		{"आज मौसम बहुत अच्छा है", "किताब मेज़ पर रखी थी", true},
		{"இன்று வானம் தெளிவாக உள்ளது", "இன்று வா", true},
		{"λ λ λ λ λ λ λ λ λ λ", "x d x x d x h x x d", false},
		{"the weather is fine", "a book on my table", true},
	} {
		if Mismatched(c.label, c.reading, 0.05) != c.wrong {
			t.Errorf("%q read as %q", c.label, c.reading)
		}
	}
}
