package personalize

import (
	"context"
	"errors"
	"slices"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
)

// Evaluate scores labelled lines with the base and with the model, leaving out any that the model
// was trained on. Lines of several writers are resampled by writer.
func (m Model) Evaluate(ctx context.Context, lines []ink.Line, seed uint64) (e report.Evaluation, err error) {
	unseen := without(lines, m.Trained)
	if len(unseen) == 0 {
		return e, errors.New("the model was trained on every one of these lines, so none can be scored; give it other lines")
	}
	var scored []score.Line
	var milliseconds report.Pair[[]float64]
	hands := ByWriter(unseen)
	if scored, milliseconds, err = m.Compare(ctx, m.Pack, slices.Concat(hands...)); err != nil {
		return e, err
	}
	groups, unit := report.Singly(scored), "line"
	if len(hands) >= report.FewestResampled {
		groups, unit = nil, "writer"
		for _, hand := range hands {
			groups, scored = append(groups, scored[:len(hand)]), scored[len(hand):]
		}
	}
	e = report.Evaluation{Figures: report.NewFigures(groups, milliseconds, seed), Personal: m.Run != 0 || len(m.Words) > 0, LeftOut: len(lines) - len(unseen), Unit: unit}
	e.Estimate, e.Method = e.After, "Held-out lines, which the model never saw. Intervals are 95% BCa bootstrap intervals over "+unit+"s."
	e.Setting, err = newSetting(m.Pack, "")
	return e, err
}

// without drops the lines whose ink has one of the fingerprints.
func without(lines []ink.Line, fingerprints []string) []ink.Line {
	return where(lines, func(i int) bool { return !slices.Contains(fingerprints, lines[i].Strokes.Fingerprint()) })
}

// Compare reads lines with a bare pack, for before, and with the model, for after.
func (m Model) Compare(ctx context.Context, base *models.Pack, lines []ink.Line) (scored []score.Line, milliseconds report.Pair[[]float64], err error) {
	before, err := Model{Pack: base}.Transcribe(ctx, lines)
	after := before
	if err == nil && (m.Pack != base || m.Personal.Weights != nil || len(m.Words) > 0) {
		after, err = m.Transcribe(ctx, lines)
	}
	for i, line := range lines {
		scored = append(scored, score.Line{Truth: line.Text, Before: before.Texts[i], After: after.Texts[i]})
	}
	return scored, report.Pair[[]float64]{Before: before.Milliseconds, After: after.Milliseconds}, err
}
