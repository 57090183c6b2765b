package personalize

import (
	"context"
	"fmt"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/lm"
)

// Model is all that decides what a line is read as.
type Model struct {
	Pack     *models.Pack
	Personal models.Personal
	Run      int64    // that made Personal; 0 for the base
	Words    []string // texts whose words make the lexicon
	Trained  []string // the fingerprints of the lines that it learned from
}

// Tag names the base and the run, so that text read by an earlier model can be told apart.
func (m Model) Tag() (string, error) {
	id, err := m.Pack.ID()
	return fmt.Sprint(id, " ", m.Run), err
}

// NewReader reads in one language. The caller closes it.
func (m Model) NewReader(language string) (*models.Reader, error) {
	return m.Pack.NewReader(language, m.Personal, lm.NewLexicon(m.Words))
}

// Transcript is the text and the milliseconds of each of some lines.
type Transcript struct {
	Texts        []string
	Milliseconds []float64
}

// Transcribe reads each line in its own language, on all cores.
func (m Model) Transcribe(ctx context.Context, lines []ink.Line) (Transcript, error) {
	t, readers := Transcript{make([]string, len(lines)), make([]float64, len(lines))}, map[string]*models.Reader{}
	for _, line := range lines {
		if readers[line.Language] == nil {
			reader, err := m.NewReader(line.Language)
			if err != nil {
				return t, err
			}
			defer reader.Close()
			readers[line.Language] = reader
		}
	}
	return t, models.OnAllCores(len(lines), func(i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		reading, err := readers[lines[i].Language].Read(lines[i].Strokes)
		t.Texts[i], t.Milliseconds[i] = reading.Text, reading.Milliseconds
		return err
	})
}
