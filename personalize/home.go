// Package personalize is what a writer does: enrol, fine-tune, guard and read.
package personalize

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/lm"
	"inkfit/store"
)

// Limits on a lexicon.
const (
	MaxLexiconBytes = 16 << 20 // of a file of words
	longestWord     = 100      // characters; anything longer is not a word
)

// Home is a folder of stored writers, with the base recognizer that they start from.
type Home struct {
	*store.Store
	Pack *models.Pack
}

// Open opens the home in folder. With "", that is INKFIT_HOME, or else the platform's data folder.
func Open(folder string) (*Home, error) {
	pack, err := models.OpenPack("")
	if err != nil {
		return nil, err
	}
	database, err := store.Open(cmp.Or(folder, os.Getenv("INKFIT_HOME"), filepath.Join(xdg.DataHome, "inkfit")))
	return &Home{database, pack}, err
}

// Language checks the language asked for. With "", it is the writer's, or else the default.
func Language(pack *models.Pack, asked string, writer store.Writer) (string, error) {
	language, err := pack.Language(cmp.Or(asked, writer.Language, models.DefaultLanguage))
	return language.Code, err
}

// Imported says what an import did.
type Imported struct {
	Writer    string `json:"writer"`
	Added     int    `json:"added"`
	Known     int    `json:"known"` // ink that the writer already had, now under the newer label
	Lines     int    `json:"lines"`
	Unspelled string `json:"cannot_spell,omitempty"` // characters that the base lacks
}

// Import stores labelled lines under a writer, who is created if need be.
func (h *Home) Import(name, language string, lines []ink.Line) (result Imported, err error) {
	err = h.Atomically(func(s *store.Store) error {
		writer, missing := s.Writer(name)
		if language, err = Language(h.Pack, language, writer); err != nil {
			return err
		}
		if err = missing; errors.Is(missing, store.ErrNotFound) {
			writer, err = s.AddWriter(name, language)
		}
		if err != nil {
			return err
		}
		stored := make([]store.Line, len(lines))
		for i, line := range lines {
			line.Language = language
			stored[i] = store.NewLine(line, store.Imported)
		}
		failure := s.AddLines(writer.ID, stored...)
		after, err := s.Writer(name)
		result = Imported{after.Name, after.Lines - writer.Lines, len(lines) - after.Lines + writer.Lines, after.Lines, unspelled(h.Pack.Alphabet, lines)}
		return cmp.Or(failure, err)
	})
	return result, err
}

// LexiconWords are the words of a text, as a lexicon keeps them.
func LexiconWords(text string) []string {
	words := slices.DeleteFunc(lm.Words(ink.CleanText(text)), func(word string) bool {
		length := len([]rune(word))
		return length < 2 || length > longestWord
	})
	slices.Sort(words)
	return slices.Compact(words)
}
