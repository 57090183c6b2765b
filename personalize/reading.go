package personalize

import (
	"context"
	"fmt"
	"slices"
	"strings"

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

// Untaught says whether this is a starter base that has learned nobody's hand.
func (m Model) Untaught() bool { return m.Pack.Starter && m.Run == 0 }

// NewReader reads in one language. The caller closes it.
func (m Model) NewReader(language string) (*models.Reader, error) {
	// A writer has one list of words for all their scripts. Those that this model cannot spell
	// would only thin out the others' share.
	spelled := map[rune]bool{}
	for _, r := range m.Pack.Alphabet + m.Personal.Symbols {
		spelled[r] = true
	}
	lexicon := slices.DeleteFunc(lm.NewLexicon(m.Words), func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return !spelled[r] })
	})
	return m.Pack.NewReader(language, m.Personal, lexicon)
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
