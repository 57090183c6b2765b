package personalize

import (
	"context"
	"fmt"
	"slices"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
)

// candidate is a fine-tuned model, with what the guard needs to judge it.
type candidate struct {
	training
	picked        []bool // by line: it was chosen for being misread, and so is not scored
	before, after Transcript
	model         Model
	weights       []byte
	setting       report.Setting
}

// propose fine-tunes base, and reads each line with the learner and lexicon that never saw it.
func propose(ctx context.Context, base Model, lines []ink.Line, picked []bool, options Options) (c candidate, err error) {
	c.picked = picked
	if err := checkEnough(where(lines, func(i int) bool { return !picked[i] })); err != nil {
		return c, err
	}
	if c.setting, err = newSetting(base.Pack, options.Depth); err != nil {
		return c, err
	}
	if c.before, err = base.Transcribe(ctx, lines); err != nil {
		return c, err
	}
	if c.training, err = train(ctx, base.Pack, lines, c.before.Texts, options); err != nil {
		return c, err
	}
	c.after = Transcript{make([]string, len(lines)), make([]float64, len(lines))}
	for fold, weights := range c.tuned.Folds {
		learner := Model{Pack: base.Pack, Personal: models.Personal{Symbols: c.symbols, Weights: weights}, Words: slices.Concat(base.Words, c.texts(fold))}
		unseen, err := learner.Transcribe(ctx, where(lines, func(i int) bool { return c.folds[i] == fold }))
		if err != nil {
			return c, err
		}
		next := 0
		for i := range lines {
			if c.folds[i] == fold {
				c.after.Texts[i], c.after.Milliseconds[i], next = unseen.Texts[next], unseen.Milliseconds[next], next+1
			}
		}
	}
	c.model = Model{Pack: base.Pack, Words: slices.Concat(base.Words, c.texts(-1))}
	c.model.Personal, c.weights, err = c.training.model()
	return c, err
}

// where keeps the items whose index passes.
func where[T any](items []T, keep func(i int) bool) (kept []T) {
	for i, item := range items {
		if keep(i) {
			kept = append(kept, item)
		}
	}
	return kept
}

// against pairs the candidate's readings of the scored lines with another model's.
func (c candidate) against(readings []string) (lines []score.Line) {
	for i, line := range c.lines {
		if !c.picked[i] {
			lines = append(lines, score.Line{Truth: line.Text, Before: readings[i], After: c.after.Texts[i]})
		}
	}
	return lines
}

func (c candidate) scored() []score.Line { return c.against(c.before.Texts) }

// refusal is the guard. It says why the candidate must not be used, or returns "". incumbent
// holds the active model's readings of lines that it had not seen, and is nil if the base reads.
func (c candidate) refusal(incumbent []string) string {
	if !reallyReads(c.scored()) {
		return "its readings are about as close to other lines' labels as to their own, so the labels probably do not belong to the ink"
	}
	if count := score.Count(c.scored()...); count.After > count.Before {
		return fmt.Sprintf("it made more errors than the base model (%d against %d)", count.After, count.Before)
	}
	if incumbent != nil {
		if count := score.Count(c.against(incumbent)...); count.After > count.Before {
			return fmt.Sprintf("it made more errors than the model in use (%d against %d)", count.After, count.Before)
		}
	}
	return ""
}

// reallyReads compares each reading with its own label and with the labels nearest in length.
// Against wrong labels, a model that babbles can beat the base, but it fails this.
func reallyReads(lines []score.Line) bool {
	const clearlyCloser = 0.7
	lines = slices.SortedStableFunc(slices.Values(lines), func(a, b score.Line) int { return len(a.Truth) - len(b.Truth) })
	var own, others, compared float64
	for i, line := range lines {
		for _, other := range lines[max(0, i-2):min(len(lines), i+3)] {
			if TextKey(other.Truth) != TextKey(line.Truth) {
				own, others = own+min(1, score.Rate(line.Truth, line.After)), others+min(1, score.Rate(other.Truth, line.After))
				compared++
			}
		}
	}
	return compared > 0 && own <= clearlyCloser*others
}
