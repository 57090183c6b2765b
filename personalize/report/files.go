package report

import (
	_ "embed"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/render"
	"inkfit/personalize/score"
)

// Document is a report of either kind.
type Document interface {
	fmt.Stringer
	Title() string
	Findings() []string
	Provenance() string
	Table() [][]string
	Charts(text color.Color) []Chart
	records() [][]any
}

// Save writes a report as CSV, JSON or text if the path ends in .csv, .json or .txt, and
// otherwise as one self-contained HTML page.
func Save(path string, d Document) error {
	return format.WriteFile(path, func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".csv":
			return writeCSV(w, d.records())
		case ".json":
			return json.NewEncoder(w).Encode(d)
		case ".txt":
			_, err := fmt.Fprint(w, d)
			return err
		}
		return writeHTML(w, d)
	})
}

func (r Report) records() [][]any {
	records := [][]any{{"line", "truth", "before", "after", "characters", "edits_before", "edits_after", "scored", "trained_on", "clusters", "cluster_edits_before", "cluster_edits_after"}}
	for i, line := range r.Details {
		count, clusters := score.Count(line.Line), score.CountClusters(line.Line)
		records = append(records, []any{
			i + 1, line.Truth, line.Before, line.After, count.Characters, count.Before, count.After, !line.Picked, !line.LeftOut,
			clusters.Characters, clusters.Before, clusters.After,
		})
	}
	return records
}

func (c Cohort) records() [][]any {
	records := [][]any{{
		"writer", "device", "handedness", "lines", "characters", "cer_before", "before_low", "before_high", "cer_after", "after_low", "after_high",
		"difference", "difference_low", "difference_high", "activated", "p50_ms", "p95_ms", "processor", "base", "depth",
		"cluster_rate_before", "cluster_rate_after",
	}}
	for _, r := range c.Rows {
		records = append(records, []any{
			r.Writer, r.Device, r.Handedness, r.Lines, r.Characters, r.Before.CER, r.Before.Low, r.Before.High, r.After.CER, r.After.Low, r.After.High,
			r.Difference.CER, r.Difference.Low, r.Difference.High, r.Activated, r.Latency.After.P50, r.Latency.After.P95, r.Processor, c.Base, c.Depth,
			r.Clusters.Before.CER, r.Clusters.After.CER,
		})
	}
	return records
}

// writeCSV starts with a byte order mark, without which Excel misreads accents. Text that a
// spreadsheet would take for a formula, a number or a date gets an apostrophe before it.
func writeCSV(w io.Writer, records [][]any) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	rows := make([][]string, len(records))
	for i, record := range records {
		for _, value := range record {
			cell := fmt.Sprint(value)
			if _, isText := value.(string); isText && strings.IndexAny(cell, "=+-@'.0123456789\t\r") == 0 {
				cell = "'" + cell
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

//go:embed page.html
var pageSource string

func writeHTML(w io.Writer, d Document) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"marked": Marked,
		"number": func(index int) int { return index + 1 },
		"path": func(strokes ink.Strokes) string {
			return render.SVGPath(render.Fit(strokes, ink.Box{Min: ink.Point{X: 3, Y: 3}, Max: ink.Point{X: 897, Y: 97}}))
		},
		"picture": func(chart Chart) (template.URL, error) {
			var svg strings.Builder
			canvas := vgsvg.New(ChartWidth, chart.Height)
			chart.Draw(draw.New(canvas))
			_, err := canvas.WriteTo(&svg)
			text := strings.ReplaceAll(svg.String(), "font-family:Liberation Sans", "font-family:Liberation Sans,Arial,sans-serif")
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(text))), err
		},
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	content := map[string]any{"Document": d, "Charts": d.Charts(color.Gray{0x22})}
	switch d := d.(type) {
	case Report:
		content["Lines"] = d.Details
	case Cohort:
		content["Writers"] = d.WriterTable()
	}
	return assets.WritePage(w, page, content)
}
