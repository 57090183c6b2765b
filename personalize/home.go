// Package personalize is what a writer does: enrol, fine-tune, guard and read.
package personalize

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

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

// Home is a folder of stored writers, with the base recognizers that they start from.
type Home struct {
	*store.Store
	Packs *models.Packs

	folder     string
	rebuilding sync.Mutex
}

// packsFolder, within the home, holds the installed packs.
const packsFolder = "packs"

// Folder is folder or, with "", INKFIT_HOME, or else the platform's data folder.
func Folder(folder string) string {
	return cmp.Or(folder, os.Getenv("INKFIT_HOME"), filepath.Join(xdg.DataHome, "inkfit"))
}

// OpenPacks gives a home's packs without creating or opening its database.
func OpenPacks(folder string) (*models.Packs, error) {
	return models.OpenPacks(filepath.Join(Folder(folder), packsFolder))
}

// Open opens the home in folder. With "", that is the usual one.
func Open(folder string) (*Home, error) {
	packs, err := OpenPacks(folder)
	if err != nil {
		return nil, err
	}
	database, err := store.Open(Folder(folder))
	return &Home{Store: database, Packs: packs, folder: Folder(folder)}, err
}

// Stamp differs once any process has stored something, or installed or removed a pack.
func (h *Home) Stamp() (stamp [2]int64) {
	for i, name := range []string{store.FileName, packsFolder} {
		if info, err := os.Stat(filepath.Join(h.folder, name)); err == nil {
			stamp[i] = info.ModTime().UnixNano()
		}
	}
	return stamp
}

// Imported says what an import did.
type Imported struct {
	Writer    string `json:"writer"`
	Added     int    `json:"added"`
	Known     int    `json:"known"` // ink that the writer already had, now under the newer label
	Lines     int    `json:"lines"`
	Unspelled string `json:"cannot_spell,omitempty"` // characters that the base lacks
	Language  string `json:"language"`
}

// Import stores labelled lines under a writer, who is created if need be.
func (h *Home) Import(name, language string, lines []ink.Line) (result Imported, err error) {
	err = h.Atomically(func(s *store.Store) error {
		writer, missing := s.Writer(name)
		language = In(writer, language).Language
		pack, err := h.Packs.For(language)
		if err = cmp.Or(err, CheckScript(h.Packs, language, lines)); err != nil {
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
		result = Imported{after.Name, after.Lines - writer.Lines, len(lines) - after.Lines + writer.Lines, after.Lines, unspelled(pack.Alphabet, lines), language}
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
