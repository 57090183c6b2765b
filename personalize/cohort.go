package personalize

import (
	"context"
	"fmt"

	"github.com/klauspost/cpuid/v2"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
)

// MinTestLines is the fewest lines that a writer must have beyond those that train, to join a cohort.
const MinTestLines = 7

// ByWriter groups lines by writer, keeping the order of both. Ink that a writer has twice is kept
// once, under the newer label.
func ByWriter(lines []ink.Line) (hands [][]ink.Line) {
	places, known := map[string]int{}, map[[2]string]int{}
	for _, line := range lines {
		if _, seen := places[line.Writer]; !seen {
			places[line.Writer], hands = len(hands), append(hands, nil)
		}
		hand, key := &hands[places[line.Writer]], [2]string{line.Writer, line.Strokes.Fingerprint()}
		if at, seen := known[key]; seen {
			(*hand)[at] = line
		} else {
			known[key], *hand = len(*hand), append(*hand, line)
		}
	}
	return hands
}

// Trial personalizes the base on enrolment lines and scores it on test lines, storing nothing.
// As in the app, a model that the guard turns down leaves the base reading.
func Trial(ctx context.Context, pack *models.Pack, enrolment, test []ink.Line, options Options) (trial report.Trial, err error) {
	c, err := propose(ctx, Model{Pack: pack}, enrolment, make([]bool, len(enrolment)), options)
	if err != nil {
		return trial, err
	}
	trial = report.Trial{Writer: enrolment[0].Writer, Setting: c.setting, Activated: c.refusal(nil) == "", Misread: score.Confusions(c.scored())}
	if trial.Enrolment = score.Compare(score.EachLine(c.scored()), options.Seed); !trial.Activated && options.Settings == nil {
		c.model = Model{Pack: pack}
	}
	trial.Lines, trial.Milliseconds, err = c.model.Compare(ctx, pack, test)
	return trial, err
}

// Cohort trains on each writer's first lines, and scores the rest.
func Cohort(ctx context.Context, pack *models.Pack, lines []ink.Line, trainLines int, options Options) (report.Cohort, error) {
	var trials []report.Trial
	var skipped []string
	hands := ByWriter(lines)
	for done, hand := range hands {
		if len(hand) < trainLines+MinTestLines || checkEnough(hand[:trainLines]) != nil {
			skipped = append(skipped, hand[0].Writer)
			continue
		}
		trial, err := Trial(ctx, pack, hand[:trainLines], hand[trainLines:], options.Part(done, len(hands)))
		if err != nil {
			return report.Cohort{}, err
		}
		trials = append(trials, trial)
	}
	if trials == nil {
		return report.Cohort{}, fmt.Errorf("%w: no writer has %d lines to train on, at least %d of them with different texts, and %d more to test", ErrTooFewLines, trainLines, MinLines, MinTestLines)
	}
	cohort, err := report.NewCohort(trials, trainLines, options.Seed)
	cohort.Skipped = skipped
	return cohort, err
}

// Part gives the options for one of several equal jobs that share a progress bar.
func (o Options) Part(done, jobs int) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(share float64) { whole((float64(done) + share) / float64(jobs)) }
	}
	return o
}

func newSetting(pack *models.Pack, depth Depth) (report.Setting, error) {
	base, err := pack.ID()
	return report.Setting{Base: base, Depth: string(depth), Processor: cpuid.CPU.BrandName, Starter: pack.Starter}, err
}
