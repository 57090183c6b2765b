package notes

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/render"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/score"
	"inkfit/store"
)

// Page is a page, read.
type Page struct {
	Lines []Line `json:"lines"`
}

// Text is the page's text, a line at a time.
func (p Page) Text() string {
	var text strings.Builder
	for _, line := range p.Lines {
		if line.Kind == "" {
			text.WriteString(line.Text + "\n")
		}
	}
	return text.String()
}

// Text is the pages' text, with an empty line between them.
func Text(pages []Page) string {
	var texts []string
	for _, page := range pages {
		texts = append(texts, page.Text())
	}
	return strings.Join(texts, "\n")
}

// ReadPages reads on all cores. progress may be nil.
func (r *Reader) ReadPages(ctx context.Context, inks []ink.Strokes, fixes []store.Fix, progress func(share float64)) ([]Page, error) {
	pages := make([]Page, len(inks))
	var done atomic.Int64
	return pages, models.OnAllCores(len(inks), func(i int) (err error) {
		if pages[i].Lines, err = r.ReadPage(ctx, inks[i], fixes); progress != nil {
			progress(float64(done.Add(1)) / float64(len(inks)))
		}
		return err
	})
}

// ReadDocument reads a file's pages. The records of a lines file are taken as they are.
func (r *Reader) ReadDocument(ctx context.Context, document format.Document, fixes []store.Fix, progress func(share float64)) ([]Page, error) {
	if document.Lines == nil {
		return r.ReadPages(ctx, Inks(document), fixes, progress)
	}
	records := stacked(document.Lines)
	lines := make([]Line, len(records))
	err := models.OnAllCores(len(lines), func(i int) (err error) {
		if err = ctx.Err(); err == nil {
			lines[i], err = r.ReadLine(records[i].Strokes, 0)
		}
		return err
	})
	if err == nil {
		err = r.applyFixes(lines, fixes)
	}
	return []Page{{lines}}, err
}

// Inks is each page's strokes.
func Inks(document format.Document) []ink.Strokes {
	inks := make([]ink.Strokes, len(document.Pages))
	for i, page := range document.Pages {
		inks[i] = page.Strokes
	}
	for _, record := range stacked(document.Lines) {
		inks[0] = append(inks[0], record.Strokes...)
	}
	return inks
}

// stacked gives the records of a lines file, which share no place or size, a row each.
func stacked(records []ink.Line) []ink.Line {
	const height, pitch = 24, 48 // points
	rows := make([]ink.Line, len(records))
	for i, record := range records {
		top := pitch * float64(i)
		record.Strokes = render.Fit(record.Strokes, ink.Box{Min: ink.Point{Y: top}, Max: ink.Point{X: 1e6, Y: top + height}})
		rows[i] = record
	}
	return rows
}

// ReadSentences reads a text file of one sentence a line.
func ReadSentences(path string) (sentences []string, err error) {
	const largest = 1 << 20
	text, err := format.ReadText(path, largest)
	for _, row := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if row = ink.CleanText(row); format.CheckLabel(row) == nil {
			sentences = append(sentences, row)
		}
	}
	if err == nil && sentences == nil {
		err = fmt.Errorf("%s: the file is empty: it holds no sentences", path)
	}
	return sentences, err
}

// Label gives each line of writing the text that it plainly says, of those offered. Order does
// not matter, so a skipped or repeated line does no harm. It also describes the lines left over.
func Label(pages []Page, texts []string) (labelled []ink.Line, unmatched []string) {
	const farthest, margin = 0.45, 0.1 // shares of characters
	for p, page := range pages {
		for n, line := range page.Lines {
			if line.Text == "" {
				continue
			}
			best, least, runnerUp := "", 2.0, 2.0
			for _, text := range texts {
				if rate := score.Rate(strings.ToLower(text), strings.ToLower(line.Text)); rate < least {
					best, least, runnerUp = text, rate, least
				} else if text != best {
					runnerUp = min(runnerUp, rate)
				}
			}
			if least <= farthest && (least == 0 || runnerUp >= least+margin) && !personalize.Mismatched(best, line.Text, -0.12) {
				labelled = append(labelled, ink.Line{Text: best, Strokes: line.Upright()})
			} else {
				unmatched = append(unmatched, fmt.Sprintf("page %d, line %d: %s", p+1, n+1, line.Text))
			}
		}
	}
	return labelled, unmatched
}
