// Package report says what personalizing achieved, in figures, sentences, charts and files.
package report

import (
	"slices"
	"time"

	"inkfit/ink"
	"inkfit/personalize/score"
)

// What a personal model should achieve.
const (
	TargetCER     = 15.0 // percent
	LatencyBudget = 50.0 // milliseconds a line, at the 95th percentile
)

// Pair is a figure for the base and for the personal model.
type Pair[T any] struct {
	Before T `json:"before"`
	After  T `json:"after"`
}

// Setting is what produced some figures.
type Setting struct {
	Base      string `json:"base"`
	Depth     string `json:"depth"`
	Processor string `json:"processor"`
	Starter   bool   `json:"starter,omitempty"` // the base was trained on synthetic ink alone
}

// Outcomes count lines, or writers, by what happened to their errors.
type Outcomes struct {
	Better int `json:"better"`
	Same   int `json:"same"`
	Worse  int `json:"worse"`
}

// Figures are common to one writer's report and a cohort's.
type Figures struct {
	Lines      int `json:"lines"` // scored
	Characters int `json:"characters"`
	score.Comparison
	Clusters Clusters `json:"clusters,omitzero"` // zero in a report stored without them
	Outcomes
	Latency    Pair[score.Latency] `json:"latency_ms"`
	Confusions []score.Confusion   `json:"confusions"`
	Method     string              `json:"method"`
}

// Clusters is the error rate by grapheme cluster, from the same resamples as that by character.
type Clusters struct {
	Count int `json:"count"`
	score.Comparison
}

// byCluster says whether the rate by cluster tells more than the CER does.
func (f Figures) byCluster() bool { return f.Clusters.Count > 0 && f.Clusters.Count != f.Characters }

// Singly makes each line a group of its own.
func Singly(lines []score.Line) [][]score.Line { return slices.Collect(slices.Chunk(lines, 1)) }

const mostConfusions = 8

// NewFigures scores groups of lines, such as each writer's, and resamples and counts the groups.
func NewFigures(groups [][]score.Line, milliseconds Pair[[]float64], seed uint64) Figures {
	lines, units, clusters := slices.Concat(groups...), make([]score.Unit, len(groups)), make([]score.Unit, len(groups))
	f := Figures{Lines: len(lines), Confusions: score.Confusions(lines)}
	for i, group := range groups {
		units[i], clusters[i] = score.Count(group...), score.CountClusters(group...)
		f.Clusters.Count += clusters[i].Characters
	}
	f.Comparison = score.Compare(units, seed)
	if f.Clusters.Comparison = f.Comparison; !slices.Equal(units, clusters) {
		f.Clusters.Comparison = score.Compare(clusters, seed)
	}
	f.Confusions = append([]score.Confusion{}, f.Confusions[:min(len(f.Confusions), mostConfusions)]...)
	f.Latency = latencies(milliseconds)
	for _, unit := range units {
		f.Characters += unit.Characters
		switch {
		case unit.After < unit.Before:
			f.Better++
		case unit.After > unit.Before:
			f.Worse++
		default:
			f.Same++
		}
	}
	return f
}

func latencies(milliseconds Pair[[]float64]) Pair[score.Latency] {
	return Pair[score.Latency]{score.LatencyOf(milliseconds.Before), score.LatencyOf(milliseconds.After)}
}

// Report is the outcome of one writer's fine-tuning.
type Report struct {
	Writer  string    `json:"writer"`
	Created time.Time `json:"created"`
	Seconds float64   `json:"seconds"`
	Setting
	Figures
	Activated bool           `json:"activated"`
	Refusal   string         `json:"refusal,omitempty"` // why the guard kept the model out
	Variants  int            `json:"variants"`          // trained on
	Symbols   string         `json:"new_symbols,omitempty"`
	Unspelled string         `json:"cannot_spell,omitempty"`
	Forecast  score.Forecast `json:"forecast"`
	Details   []Line         `json:"details"`
}

// Line is one of a writer's lines, as read by models that had not seen it.
type Line struct {
	score.Line
	Fingerprint string      `json:"fingerprint"`
	Picked      bool        `json:"picked,omitempty"`   // trained on, but not scored
	LeftOut     bool        `json:"left_out,omitempty"` // scored, but not trained on
	Strokes     ink.Strokes `json:"-"`                  // nil once the writer has deleted the line
}

// Find gives the place in Details of the line with a fingerprint, or -1.
func (r Report) Find(fingerprint string) int {
	return slices.IndexFunc(r.Details, func(line Line) bool { return line.Fingerprint == fingerprint })
}

// Scored are the lines behind the figures.
func (r Report) Scored() (lines []score.Line) {
	for _, line := range r.Details {
		if !line.Picked {
			lines = append(lines, line.Line)
		}
	}
	return lines
}
