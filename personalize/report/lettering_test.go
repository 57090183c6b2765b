package report

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"inkfit/assets"
	"inkfit/internal/check"
	"inkfit/personalize/score"
)

func needFonts(t *testing.T) {
	if len(assets.Scripts) == 0 {
		t.Skip("the display fonts are absent; run make fonts")
	}
}

func TestChartsJoinLettersAndAlignThemByTheirShapedWidth(t *testing.T) {
	needFonts(t)
	style := NewPlot("", "", color.Black).Y.Tick.Label // aligned on its right
	if joined, apart := style.Width("क्ष"), style.Width("कष"); joined > 0.75*apart {
		t.Errorf("the conjunct is %v wide, and its letters %v", joined, apart)
	}
	for _, label := range []string{"ಚಿಕ್ಕಮ್ಮ read as கொ", "missed ।"} {
		var drawn recorder.Canvas
		style.Handler.Draw(&drawn, label, style, vg.Point{X: 200})
		var right vg.Length
		for _, part := range drawn.Actions[len(drawn.Actions)-1].(*recorder.Fill).Path {
			right = max(right, part.Pos.X)
		}
		if right < 197 || right > 201 {
			t.Errorf("%s ends at %v", label, right)
		}
	}
}

func TestAPageCarriesOnlyTheFontsThatItsTextNeeds(t *testing.T) {
	needFonts(t)
	for truth, fonts := range map[string]int{"café Москва": 0, "বই পড়ো।": 1, "किताब </style> ಪುಸ್ತಕ": 2} {
		lines := []score.Line{{Truth: truth, Before: "a", After: truth}}
		path := filepath.Join(t.TempDir(), "report.html")
		check.OK(t, Save(path, Report{Figures: NewFigures(Singly(lines), Pair[[]float64]{[]float64{1}, []float64{1}}, 1), Details: []Line{{Line: lines[0]}}}))
		head, _, _ := strings.Cut(string(check.Must(os.ReadFile(path))), "<h1>")
		if got := strings.Count(head, "@font-face"); got != fonts {
			t.Errorf("the page for %q has %d fonts, want %d", truth, got, fonts)
		}
	}
}
