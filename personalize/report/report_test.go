package report

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"inkfit/internal/check"
	"inkfit/personalize/score"
)

func TestVerdictsFollowTheIntervalsNotThePoints(t *testing.T) {
	for _, c := range []struct {
		after, difference score.Estimate
		p95               float64
		want              []string
	}{
		{score.Estimate{CER: 9, High: 14.9}, score.Estimate{CER: -2, Low: -3, High: -0.03}, 50, []string{"is real", "to -0.03)", "target is cleared", "budget is cleared"}},
		{score.Estimate{CER: 9, High: 15.1}, score.Estimate{CER: -2, Low: -5, High: 0.1}, 51, []string{"may be chance", "target is not cleared", "budget is not cleared"}},
		{score.Estimate{}, score.Estimate{CER: 2, Low: 1, High: 3}, 1, []string{"got worse"}},
	} {
		f := Figures{Comparison: score.Comparison{After: c.after, Difference: c.difference}, Outcomes: Outcomes{Same: 30}}
		f.Latency.After.P95 = c.p95
		for _, want := range c.want {
			if got := f.Gain() + f.Targets(); !strings.Contains(got, want) {
				t.Errorf("%q lacks %q", got, want)
			}
		}
	}
}

func TestUsersTextStaysTextInPagesAndSpreadsheets(t *testing.T) {
	lines := []score.Line{{Truth: `=SUM(A1) "x", <script>`, Before: "<img src=//x>", After: "007"}, {Truth: "é", Before: "-", After: "@a"}}
	r := Report{Writer: "<b>Ada", Figures: NewFigures(Singly(lines), Pair[[]float64]{[]float64{1}, []float64{1}}, 1), Details: []Line{{Line: lines[0]}, {Line: lines[1]}}}
	saved := func(name string) string {
		path := filepath.Join(t.TempDir(), name)
		check.OK(t, Save(path, r))
		return string(check.Must(os.ReadFile(path)))
	}
	page := saved("report.html")
	if strings.Contains(page, "<script") || strings.Contains(page, "<b>") || strings.Contains(page, "://") || strings.Count(page, "<img") != 4 || !strings.Contains(page, "&lt;script&gt;") {
		t.Errorf("the page is not self-contained, or holds users' markup:\n%.3000s", page)
	}
	rows := check.Must(csv.NewReader(strings.NewReader(saved("report.csv"))).ReadAll())
	if got := strings.Join(append(rows[1][1:4], rows[2][1:5]...), "|"); got != `'=SUM(A1) "x", <script>|<img src=//x>|'007|é|'-|'@a|1` {
		t.Error(got)
	}
}

func TestTheRateByClusterIsShownWhereItDiffersAndOldReportsStillRead(t *testing.T) {
	figures := func(line score.Line) Figures {
		return NewFigures(Singly(slices.Repeat([]score.Line{line}, 200)), Pair[[]float64]{[]float64{1}, []float64{1}}, 1)
	}
	hindi := Report{Figures: figures(score.Line{Truth: "स्त्री की", Before: "स्तु कि", After: "स्त्री क"})}
	if c := hindi.Clusters; c.Count != 600 || c.Before.CER != 66.67 || c.After.CER != 33.33 || c.After.High <= c.After.CER || hindi.After.CER != 11.11 || hindi.Table()[2][2] != Interval(c.After) {
		t.Errorf("%+v", hindi.Figures)
	}
	if pieces := Marked("स्त्री की", "स्त्री कि"); !slices.Equal(pieces, []Piece{{"स्त्री ", false}, {"कि", true}}) {
		t.Errorf("a mark was parted from its letter: %v", pieces)
	}
	if got := Describe(score.Confusions([]score.Line{{Truth: "की", Before: "कि", After: "की"}})[0].Pair); got != "\u0940 read as \u093f" || Spaced("a\u200d") != "a U+200D" {
		t.Error(got)
	}
	var old Report
	check.OK(t, json.Unmarshal([]byte(`{"lines": 9, "characters": 200}`), &old))
	for _, r := range []Report{old, {Figures: figures(score.Line{Truth: "déjà", Before: "deja", After: "déja"})}} {
		if strings.Contains(r.String(), "cluster") {
			t.Error(r)
		}
	}
}
