package personalize

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
	"inkfit/personalize/tune"
	"inkfit/store"
)

// Personalize fine-tunes the base of the writer's language on all their lines for its pack, and
// stores the run. The new model becomes the active one only if the guard passes it. A run that is
// cancelled stores nothing.
func (h *Home) Personalize(ctx context.Context, writer store.Writer, options Options) (report.Report, error) {
	started := time.Now()
	pack, stored, err := h.packAndLines(writer)
	if err != nil {
		return report.Report{}, err
	}
	lexicon, err := h.Lexicon(writer.ID)
	if err != nil {
		return report.Report{}, err
	}
	picked := make([]bool, len(stored))
	for i, line := range stored {
		picked[i] = line.Origin.Picked()
	}
	c, err := propose(ctx, Model{Pack: pack, Words: lexicon}, store.InkLines(stored), picked, options)
	if elsewhere := writer.Lines - len(stored); errors.Is(err, ErrTooFewLines) && elsewhere > 0 {
		err = fmt.Errorf("%w; lines in other scripts (%d) train their own model, which --lang chooses", err, elsewhere)
	}
	if err != nil {
		return report.Report{}, fmt.Errorf("writer %q, in %s: %w", writer.Name, strings.Join(pack.Codes(), ", "), err)
	}
	incumbent, err := h.incumbentReadings(ctx, writer, stored)
	if err != nil {
		return report.Report{}, err
	}
	r := c.report(c.refusal(incumbent), options.Seed)
	r.Writer, r.Created, r.Seconds = writer.Name, started.Truncate(time.Second), time.Since(started).Round(100*time.Millisecond).Seconds()
	if err := ctx.Err(); err != nil {
		return r, err
	}
	return r, h.saveRun(writer, pack, r, c.weights)
}

// incumbentReadings is how the active model reads each line without having seen it: as in its
// own cross-validation for lines that it trained on, and afresh for the rest. It is nil if the
// base reads.
func (h *Home) incumbentReadings(ctx context.Context, writer store.Writer, lines []store.Line) ([]string, error) {
	model, earlier, err := h.activeModel(writer)
	if err != nil || model.Run == 0 {
		return nil, err
	}
	texts, all, unseen, toRead := make([]string, len(lines)), store.InkLines(lines), []int{}, []ink.Line{}
	for i, line := range lines {
		if at := earlier.Find(line.Fingerprint); at >= 0 {
			texts[i] = earlier.Details[at].After
		} else {
			unseen, toRead = append(unseen, i), append(toRead, all[i])
		}
	}
	fresh, err := model.Transcribe(ctx, toRead)
	for k, i := range unseen {
		texts[i] = fresh.Texts[k]
	}
	return texts, err
}

func (c candidate) report(refusal string, seed uint64) report.Report {
	scored := func(i int) bool { return !c.picked[i] }
	milliseconds := report.Pair[[]float64]{Before: where(c.before.Milliseconds, scored), After: where(c.after.Milliseconds, scored)}
	r := report.Report{
		Setting:   c.setting,
		Figures:   report.NewFigures(report.Singly(c.scored()), milliseconds, seed),
		Activated: refusal == "", Refusal: refusal,
		Variants: len(c.texts(-1)) * augment.VariantsPerLine,
		Symbols:  c.symbols, Unspelled: unspelled(c.model.Pack.Alphabet+c.symbols, c.lines),
	}
	r.Method = fmt.Sprintf("%d-fold cross-validation: each line was read by a model and a lexicon that never saw it, its variants or another line with its text. "+
		"The model kept is the mean of those %[1]d. Intervals are 95%% BCa bootstrap intervals over lines, paired.", tune.Folds)
	r.Forecast = score.NewForecast(r.Comparison, r.Lines*(tune.Folds-1)/tune.Folds, r.Lines)
	for i, line := range c.lines {
		r.Details = append(r.Details, report.Line{
			Line:        score.Line{Truth: line.Text, Before: c.before.Texts[i], After: c.after.Texts[i]},
			Fingerprint: line.Strokes.Fingerprint(), Picked: c.picked[i], LeftOut: c.leftOut[i], Strokes: line.Strokes,
		})
	}
	return r
}
