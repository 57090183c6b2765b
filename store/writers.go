package store

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"inkfit/ink"
)

// MaxNameLength is the most characters in the name of a writer, a note or a study.
const MaxNameLength = 200

// ErrNameTaken is wrapped by the error for a name that another writer has.
var ErrNameTaken = errors.New("the name is taken")

// Writer is a person whose hand is learned.
type Writer struct {
	ID       int64  `json:"-"`
	Name     string `json:"name"`
	Language string `json:"language"`
	Lines    int    `json:"lines"`
}

const selectWriters = "SELECT id, name, language, (SELECT count(*) FROM lines WHERE writer = writers.id) FROM writers "

// listed leaves out the writers behind a study's participants.
const listed = "WHERE id NOT IN (SELECT writer FROM participants) "

func writerColumns(w *Writer) []any { return []any{&w.ID, &w.Name, &w.Language, &w.Lines} }

// Writers lists every writer, by name.
func (s *Store) Writers() ([]Writer, error) {
	return all(s, writerColumns, selectWriters+listed+"ORDER BY name COLLATE NOCASE")
}

// Writer finds a writer by name. The error for an unknown one wraps ErrNotFound.
func (s *Store) Writer(name string) (Writer, error) {
	w, err := one(s, writerColumns, selectWriters+listed+"AND name = ?", ink.CleanText(name))
	if errors.Is(err, ErrNotFound) {
		err = fmt.Errorf("writer %q %w; `inkfit writers` lists the writers, and `inkfit import` adds one", name, err)
	}
	return w, err
}

// CleanName is a name as it is stored, or says why it cannot be one.
func CleanName(name string) (string, error) {
	name = ink.CleanText(name)
	if name == "" || len([]rune(name)) > MaxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf("a name needs 1 to %d ordinary characters", MaxNameLength)
	}
	return name, nil
}

func (s *Store) freeName(name string) (string, error) {
	name, err := CleanName(name)
	if err != nil {
		return "", err
	}
	if _, err := s.Writer(name); !errors.Is(err, ErrNotFound) {
		return "", cmp.Or(err, fmt.Errorf("%w: there is already a writer called %q; choose another", ErrNameTaken, name))
	}
	return name, nil
}

// AddWriter fails if the name is taken.
func (s *Store) AddWriter(name, language string) (w Writer, err error) {
	w.Language = language
	err = s.Atomically(func(s *Store) error {
		if w.Name, err = s.freeName(name); err == nil {
			w.ID, err = one(s, itself[int64], "INSERT INTO writers (name, language) VALUES (?, ?) RETURNING id", w.Name, language)
		}
		return err
	})
	return w, err
}

// RenameWriter fails if the name is taken.
func (s *Store) RenameWriter(writer int64, name string) error {
	return s.Atomically(func(s *Store) error {
		name, err := s.freeName(name)
		if err != nil {
			return err
		}
		return s.exec("UPDATE writers SET name = ? WHERE id = ?", name, writer)
	})
}

// SetLanguage changes the language that a writer's new lines and notes are in.
func (s *Store) SetLanguage(writer int64, language string) error {
	return s.exec("UPDATE writers SET language = ? WHERE id = ?", language, writer)
}

// DeleteWriter erases a writer with their lines, lexicon, models and notes.
func (s *Store) DeleteWriter(writer int64) error {
	return s.eraseWriters("id = ?", writer)
}

// Lexicon lists the words that a writer has added.
func (s *Store) Lexicon(writer int64) ([]string, error) {
	return all(s, itself[string], "SELECT word FROM lexicon WHERE writer = ? ORDER BY word", writer)
}

// AddWords passes over words that the lexicon has.
func (s *Store) AddWords(writer int64, words []string) error {
	return s.eachWord("INSERT OR IGNORE INTO lexicon VALUES (?, ?)", writer, words)
}

// RemoveWords passes over words that the lexicon lacks.
func (s *Store) RemoveWords(writer int64, words []string) error {
	return s.eachWord("DELETE FROM lexicon WHERE writer = ? AND word = ?", writer, words)
}

func (s *Store) eachWord(statement string, writer int64, words []string) error {
	return each(s, words, func(s *Store, word string) error { return s.exec(statement, writer, word) })
}

// each applies work to every item, in one transaction.
func each[T any](s *Store, items []T, work func(*Store, T) error) error {
	return s.Atomically(func(s *Store) error {
		for _, item := range items {
			if err := work(s, item); err != nil {
				return err
			}
		}
		return nil
	})
}
