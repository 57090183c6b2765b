package report

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"inkfit/personalize/score"
)

// Count is a number with its noun, such as "1 line" or "2 lines".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// FewestResampled is the number of lines or writers below which intervals are too narrow to judge by.
const FewestResampled = 5

func (f Figures) tooFew() bool { return f.Better+f.Same+f.Worse < FewestResampled }

// points keeps a second decimal where one would print as zero, since the sign decides the verdict.
func points(change float64) string {
	if change != 0 && math.Abs(change) <= 0.05 {
		return fmt.Sprintf("%+.2f", change)
	}
	return fmt.Sprintf("%+.1f", change)
}

// Gain says whether the change is more than chance.
func (f Figures) Gain() string {
	d := f.Difference
	change := fmt.Sprintf("the error rate went from %.1f%% to %.1f%%, a change of %s points (95%% interval %s to %s).", f.Before.CER, f.After.CER, points(d.CER), points(d.Low), points(d.High))
	switch {
	case f.tooFew():
		return fmt.Sprintf("Too few were scored to tell a gain from chance: the error rate went from %.1f%% to %.1f%%, but intervals need at least %d lines or writers.", f.Before.CER, f.After.CER, FewestResampled)
	case d.High < 0:
		return "The gain is real: " + change
	case d.Low > 0:
		return "Reading got worse: " + change
	case d.CER < 0:
		return "The gain may be chance: " + change
	}
	return "There is no sign of a gain: " + change
}

// Targets says whether the CER target and the latency budget are cleared.
func (f Figures) Targets() string {
	target := fmt.Sprintf("The %.0f%% target is not cleared: the interval reaches %.1f%%.", TargetCER, f.After.High)
	if f.tooFew() {
		target = fmt.Sprintf("So few cannot clear the %.0f%% target.", TargetCER)
	} else if f.After.High < TargetCER {
		target = fmt.Sprintf("The %.0f%% target is cleared: the whole interval lies below it.", TargetCER)
	}
	verdict := "cleared"
	if f.Latency.After.P95 > LatencyBudget {
		verdict = "not cleared"
	}
	return fmt.Sprintf("%s The %.0f ms budget is %s: 95%% of lines took at most %.1f ms.", target, LatencyBudget, verdict, f.Latency.After.P95)
}

// scriptFindings give the rate by cluster where it differs, and own up to a starter base.
func (f Figures) scriptFindings(starter bool) (findings []string) {
	if c := f.Clusters; f.byCluster() {
		findings = append(findings, fmt.Sprintf("By grapheme cluster, where a letter or a conjunct with its signs counts once, the error rate went from %s to %s, a change of %s.",
			Interval(c.Before), Interval(c.After), Change(c.Difference)))
	}
	if starter {
		findings = append(findings, starterBase)
	}
	return findings
}

const starterBase = "The base is a starter model, trained on synthetic ink; no figure on real lines has been published for it."

func (o Outcomes) sentence(unit string) string {
	return fmt.Sprintf("%s got better, %d stayed the same and %d got worse.", Count(o.Better, unit), o.Same, o.Worse)
}

// Title names the report.
func (r Report) Title() string { return "Personal model for " + r.Writer }

// Findings are the report in sentences, the most important first.
func (r Report) Findings() []string {
	use := "The new model is now in use."
	if !r.Activated {
		use = "The new model is not in use: " + r.Refusal + "."
	}
	findings := append([]string{r.Gain(), r.Targets(), use, r.sentence("line")}, r.scriptFindings(r.Starter)...)
	var leftOut []string
	for i, line := range r.Details {
		if line.LeftOut {
			leftOut = append(leftOut, fmt.Sprintf("line %d, %q", i+1, line.Truth))
		}
	}
	if leftOut != nil {
		findings = append(findings, "Left out of training, since the ink does not seem to say the label: "+strings.Join(leftOut, "; ")+
			". Such lines still count in the figures until they are relabelled or deleted.")
	}
	if picked := len(r.Details) - r.Lines; picked > 0 {
		findings = append(findings, fmt.Sprintf("Trained on but not scored, since they were picked for being hard: %s.", Count(picked, "line")))
	}
	if r.Symbols != "" {
		findings = append(findings, "New symbols learned: "+Spaced(r.Symbols)+".")
	}
	if r.Unspelled != "" {
		findings = append(findings, "The model cannot yet spell "+Spaced(r.Unspelled)+", which count as errors. The labels are kept: write each about ten times to teach it.")
	}
	if r.Activated {
		findings = append(findings, r.outlook())
	}
	return findings
}

func (r Report) outlook() string {
	if !r.Forecast.Worthwhile {
		return fmt.Sprintf("%d more lines would probably not be worth the effort: expect %.1f%% to %.1f%% after them.", score.ForecastLines, r.Forecast.Low, r.Forecast.High)
	}
	return fmt.Sprintf("With %d more lines, expect about %.1f%% (likely between %.1f%% and %.1f%%).", score.ForecastLines, r.Forecast.CER, r.Forecast.Low, r.Forecast.High)
}

// Provenance says how the figures were made.
func (r Report) Provenance() string {
	return fmt.Sprintf("%s Scored: %s, %s. Trained on %d variants at depth %s in %.1f s, from base %s, on %s.",
		r.Method, Count(r.Lines, "line"), Count(r.Characters, "character"), r.Variants, r.Depth, r.Seconds, r.Base, r.Processor)
}

// Title names the report.
func (c Cohort) Title() string {
	return strings.TrimPrefix(c.Study+": ", ": ") + "Cohort of " + Count(c.Writers, "writer")
}

// Findings are the report in sentences, the most important first.
func (c Cohort) Findings() []string {
	findings := append([]string{c.Gain(), c.Targets(), c.sentence("writer")}, c.scriptFindings(c.Starter)...)
	for _, p := range c.Processors {
		findings = append(findings, fmt.Sprintf("On %s, a line took %.1f ms (median) and %.1f ms (95th percentile).", p.Name, p.Latency.After.P50, p.Latency.After.P95))
	}
	if c.Skipped != nil {
		findings = append(findings, "Left out for having too few lines: "+strings.Join(c.Skipped, ", ")+".")
	}
	return findings
}

// Provenance says how the figures were made.
func (c Cohort) Provenance() string {
	return fmt.Sprintf("%s Scored: %s, %s. Depth %s, from base %s.", c.Method, Count(c.Lines, "line"), Count(c.Characters, "character"), c.Depth, c.Base)
}

// Spaced sets characters apart, and gives a joiner, which shows nothing, by its code. A mark needs
// no help: text shapers put it on a dotted circle.
func Spaced(characters string) string {
	shown := strings.Split(characters, "")
	for i, r := range []rune(characters) {
		if unicode.Is(unicode.Cf, r) {
			shown[i] = fmt.Sprintf("%U", r)
		}
	}
	return strings.Join(shown, " ")
}

// Describe puts a kind of error into words.
func Describe(pair score.Pair) string {
	name := func(character string) string { return strings.Replace(Spaced(character), " ", "space", 1) }
	switch {
	case pair.Truth == "":
		return name(pair.Reading) + " added"
	case pair.Reading == "":
		return name(pair.Truth) + " missed"
	}
	return name(pair.Truth) + " read as " + name(pair.Reading)
}

// Piece is a stretch of a reading that is all right or all wrong.
type Piece struct {
	Text  string
	Wrong bool
}

// Marked splits a reading at its errors. A missed character shows as a dot, and a wrong space as
// an underscore.
func Marked(truth, reading string) (pieces []Piece) {
	for _, pair := range score.ClusterPairs(truth, reading) {
		piece := Piece{pair.Reading, pair.Truth != pair.Reading}
		if piece.Wrong && strings.TrimSpace(piece.Text) == "" {
			piece.Text = map[string]string{"": "·", " ": "_"}[piece.Text]
		}
		if last := len(pieces) - 1; last >= 0 && pieces[last].Wrong == piece.Wrong {
			pieces[last].Text += piece.Text
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
