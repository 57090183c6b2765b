package report

import (
	"errors"
	"fmt"
	"slices"

	"inkfit/personalize/score"
)

// Trial is one writer's result on held-out lines.
type Trial struct {
	Writer     string `json:"writer"`
	Device     string `json:"device,omitempty"`
	Handedness string `json:"handedness,omitempty"`
	Setting
	Activated    bool              `json:"activated"`
	Enrolment    score.Comparison  `json:"enrolment"` // cross-validated
	Misread      []score.Confusion `json:"-"`         // in that cross-validation
	Lines        []score.Line      `json:"lines"`
	Milliseconds Pair[[]float64]   `json:"milliseconds"`
}

// Cohort pools the trials of several writers.
type Cohort struct {
	Study      string `json:"study,omitempty"`
	Writers    int    `json:"writers"`
	TrainLines int    `json:"train_lines"`
	Base       string `json:"base"`
	Depth      string `json:"depth"`
	Starter    bool   `json:"starter,omitempty"`
	Figures
	Processors []Processor `json:"processors"`
	Rows       []Row       `json:"rows"`
	Skipped    []string    `json:"skipped,omitempty"` // writers with too few lines
}

// Processor is the latency measured on one kind of processor.
type Processor struct {
	Name    string              `json:"name"`
	Latency Pair[score.Latency] `json:"latency_ms"`
}

// Row is one writer of a cohort. Its intervals resample that writer's lines.
type Row struct {
	Writer     string `json:"writer"`
	Device     string `json:"device,omitempty"`
	Handedness string `json:"handedness,omitempty"`
	Processor  string `json:"processor"`
	Activated  bool   `json:"activated"`
	Lines      int    `json:"lines"`
	Characters int    `json:"characters"`
	score.Comparison
	Clusters Clusters            `json:"clusters"`
	Latency  Pair[score.Latency] `json:"latency_ms"`
}

// NewCohort refuses trials from different bases or depths.
func NewCohort(trials []Trial, trainLines int, seed uint64) (Cohort, error) {
	if len(trials) == 0 {
		return Cohort{}, errors.New("nobody has been scored yet")
	}
	c := Cohort{Writers: len(trials), TrainLines: trainLines, Base: trials[0].Base, Depth: trials[0].Depth, Starter: trials[0].Starter}
	var groups [][]score.Line
	for _, t := range trials {
		if t.Base != c.Base || t.Depth != c.Depth {
			return c, fmt.Errorf("results from %s (%s) and %s (%s) cannot be pooled", c.Base, c.Depth, t.Base, t.Depth)
		}
		own := NewFigures(Singly(t.Lines), t.Milliseconds, seed)
		c.Rows = append(c.Rows, Row{t.Writer, t.Device, t.Handedness, t.Processor, t.Activated, own.Lines, own.Characters, own.Comparison, own.Clusters, own.Latency})
		groups = append(groups, t.Lines)
		if !slices.ContainsFunc(c.Processors, func(p Processor) bool { return p.Name == t.Processor }) {
			c.Processors = append(c.Processors, Processor{t.Processor, latencies(times(trials, func(other Trial) bool { return other.Processor == t.Processor }))})
		}
	}
	c.Figures = NewFigures(groups, times(trials, func(Trial) bool { return true }), seed)
	c.Method = fmt.Sprintf("Held-out lines: each writer's first %d lines trained, and the rest were scored. Where the guard turned a model down, the base read. "+
		"Pooled intervals are 95%% BCa bootstrap intervals over writers, paired; a writer's own are over their lines.", trainLines)
	return c, nil
}

func times(trials []Trial, keep func(Trial) bool) (all Pair[[]float64]) {
	for _, t := range trials {
		if keep(t) {
			all.Before, all.After = append(all.Before, t.Milliseconds.Before...), append(all.After, t.Milliseconds.After...)
		}
	}
	return all
}

// Evaluation is a model's result on a file of labelled lines. Its Estimate is the model's own.
type Evaluation struct {
	score.Estimate
	Setting
	Figures
	Personal bool   `json:"personal"` // the model is not just the base
	LeftOut  int    `json:"left_out"` // lines that it was trained on
	Unit     string `json:"resampled"`
}
