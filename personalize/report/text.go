package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"inkfit/personalize/score"
)

// Interval writes an estimate in percent, with its bounds.
func Interval(e score.Estimate) string {
	return fmt.Sprintf("%.2f%% (%.2f to %.2f)", e.CER, e.Low, e.High)
}

// Change writes a difference in points, with its bounds.
func Change(e score.Estimate) string {
	return fmt.Sprintf("%+.2f (%+.2f to %+.2f)", e.CER, e.Low, e.High)
}

// Table is the main figures, with a heading row.
func (f Figures) Table() [][]string {
	row := func(name string, e score.Estimate, l score.Latency) []string {
		return []string{name, Interval(e), fmt.Sprintf("%.1f ms", l.P50), fmt.Sprintf("%.1f ms", l.P95)}
	}
	rows := [][]string{
		{"", "CER (95% interval)", "median latency", "p95 latency"},
		row("before", f.Before, f.Latency.Before), row("after", f.After, f.Latency.After), {"difference", Change(f.Difference), "", ""},
	}
	if c := f.Clusters; f.byCluster() {
		for i, cell := range []string{"by grapheme cluster", Interval(c.Before), Interval(c.After), Change(c.Difference)} {
			rows[i] = slices.Insert(rows[i], 2, cell)
		}
	}
	return rows
}

// WriterTable has a heading row, and a row for each writer.
func (c Cohort) WriterTable() [][]string {
	rows := [][]string{{"writer", "lines", "before", "after", "difference", "model used"}}
	for _, r := range c.Rows {
		used := map[bool]string{true: "personal", false: "base"}[r.Activated]
		rows = append(rows, []string{r.Writer, fmt.Sprint(r.Lines), Interval(r.Before), Interval(r.After), Change(r.Difference), used})
	}
	return rows
}

// Columns lays rows out for a terminal.
func Columns(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = w.Flush() // a Builder cannot fail
	return text.String()
}

func paragraphs(parts ...string) string {
	for i, part := range parts {
		parts[i] = strings.TrimRight(part, "\n")
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// String is the report for a terminal. It lists the lines that either model misread.
func (r Report) String() string {
	misread := ""
	for i, line := range r.Details {
		if line.Before != line.Truth || line.After != line.Truth {
			misread += fmt.Sprintf("%3d truth   %s\n    before  %s\n    after   %s\n", i+1, line.Truth, line.Before, line.After)
		}
	}
	if misread == "" {
		misread = "Both models read every line right."
	}
	return paragraphs(r.Title(), misread, Columns(r.Table()), strings.Join(r.Findings(), "\n"), r.Provenance())
}

// String is the report for a terminal.
func (c Cohort) String() string {
	return paragraphs(c.Title(), Columns(c.WriterTable()), Columns(c.Table()), strings.Join(c.Findings(), "\n"), c.Provenance())
}

// String is the evaluation for a terminal.
func (e Evaluation) String() string {
	method := fmt.Sprintf("%s Scored: %s, %s. Left out for having been trained on: %s. Base %s, on %s.",
		e.Method, Count(e.Lines, "line"), Count(e.Characters, "character"), Count(e.LeftOut, "line"), e.Base, e.Processor)
	if e.Starter {
		method += " " + starterBase
	}
	if e.Personal {
		return paragraphs(Columns(e.Table()), e.Gain()+"\n"+e.Targets()+"\n"+e.sentence(e.Unit), method)
	}
	table := e.Table()[:2]
	table[1][0] = "base"
	return paragraphs(Columns(table), e.Targets(), method)
}
