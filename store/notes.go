package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"inkfit/ink"
)

// NoteKind says where a note's ink comes from.
type NoteKind string

// The kinds of note.
const (
	Written NoteKind = "written" // in the window; its strokes' ids rise in the order of writing
	File    NoteKind = "file"
	Draft   NoteKind = "draft" // the unfinished line on a pad, named for that pad
)

// Note is pages of ink.
type Note struct {
	ID       int64    `json:"-"`
	Writer   int64    `json:"-"` // 0 for none
	Kind     NoteKind `json:"kind"`
	Name     string   `json:"name"`
	Language string   `json:"language"`
	Source   string   `json:"source"`          // a file's path
	Digest   string   `json:"digest"`          // of that file
	Label    string   `json:"label,omitempty"` // what a draft is meant to say
	Pages    int      `json:"pages"`
	ReadWith string   `json:"-"` // the tag of the model behind its stored text, until the note changes
}

// Fix is what a writer says that some strokes read.
type Fix struct {
	Strokes []int64 `json:"strokes"`
	Text    string  `json:"text"`
}

const selectNotes = "SELECT id, ifnull(writer, 0), kind, name, language, source, digest, label, pages, read_with FROM notes "

// changed marks a note's text as due, differently each time.
const changed = "read_with = hex(randomblob(8))"

// pageCount scans a count that sizes lists, and so must not be trusted blindly.
type pageCount int

func (c *pageCount) Scan(column any) error {
	count, whole := column.(int64)
	if *c = pageCount(count); !whole || count < 0 || count > 1<<20 {
		return errors.New("a note's count of pages is out of range")
	}
	return nil
}

func noteColumns(n *Note) []any {
	return []any{&n.ID, &n.Writer, &n.Kind, &n.Name, &n.Language, &n.Source, &n.Digest, &n.Label, (*pageCount)(&n.Pages), &n.ReadWith}
}

// Notes lists a writer's notes, or with 0 those of no writer, the newest first.
func (s *Store) Notes(writer int64) ([]Note, error) {
	return all(s, noteColumns, selectNotes+"WHERE writer IS nullif(?, 0) AND kind != 'draft' ORDER BY id DESC", writer)
}

// Note finds a note by its id.
func (s *Store) Note(id int64) (Note, error) {
	return one(s, noteColumns, selectNotes+"WHERE id = ?", id)
}

// FileNote finds the note that came from a file.
func (s *Store) FileNote(writer int64, source string) (Note, error) {
	return one(s, noteColumns, selectNotes+"WHERE writer IS nullif(?, 0) AND source = ? AND kind = 'file'", writer, source)
}

// Draft is the note that holds a pad's unfinished ink. It is made on first use.
func (s *Store) Draft(writer int64, pad string) (note Note, err error) {
	err = s.Atomically(func(s *Store) error {
		if note, err = one(s, noteColumns, selectNotes+"WHERE writer = ? AND kind = 'draft' AND name = ?", writer, pad); errors.Is(err, ErrNotFound) {
			note, err = s.SaveNote(Note{Writer: writer, Kind: Draft, Name: pad, Pages: 1})
		}
		return err
	})
	return note, err
}

// SaveNote adds a note whose ID is 0, and otherwise rewrites its language, digest, label and count of pages.
func (s *Store) SaveNote(n Note) (_ Note, err error) {
	if n.ID != 0 {
		return n, s.exec("UPDATE notes SET language = ?, digest = ?, label = ?, pages = ? WHERE id = ?", n.Language, n.Digest, n.Label, n.Pages, n.ID)
	}
	n.ID, err = one(s, itself[int64], "INSERT INTO notes VALUES (NULL, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, '') RETURNING id",
		n.Writer, n.Kind, n.Name, n.Language, n.Source, n.Digest, n.Label, n.Pages)
	return n, err
}

// RenameNote leaves all else as it is.
func (s *Store) RenameNote(note int64, name string) error {
	name, err := CleanName(name)
	if err != nil {
		return err
	}
	return s.exec("UPDATE notes SET name = ? WHERE id = ?", name, note)
}

// DeleteNote erases a note with its ink, text and fixes.
func (s *Store) DeleteNote(note int64) error { return s.exec("DELETE FROM notes WHERE id = ?", note) }

// ChangeStrokes adds and removes strokes on a written page, counted from 0.
func (s *Store) ChangeStrokes(note int64, page int, added, removed ink.Strokes) error {
	return s.Atomically(func(s *Store) error {
		return cmp.Or(
			each(s, removed, func(s *Store, stroke ink.Stroke) error {
				return s.exec("DELETE FROM strokes WHERE note = ? AND page = ? AND rank = ?", note, page, stroke.ID)
			}),
			each(s, added, func(s *Store, stroke ink.Stroke) error {
				return s.exec("INSERT OR REPLACE INTO strokes VALUES (?, ?, ?, ?)", note, page, stroke.ID, []byte(ink.Strokes{stroke}.Pack()))
			}),
			s.exec("UPDATE notes SET "+changed+", pages = max(pages, ?) WHERE id = ?", page+1, note))
	})
}

// ReplaceInk puts these pages in place of all of a note's ink. Its fixes stay.
func (s *Store) ReplaceInk(note Note, pages []ink.Strokes) error {
	return s.Atomically(func(s *Store) error {
		err := cmp.Or(s.exec("DELETE FROM strokes WHERE note = ?", note.ID), s.exec("DELETE FROM note_lines WHERE note = ?", note.ID))
		for page, strokes := range pages {
			switch {
			case err != nil || len(strokes) == 0:
			case note.Kind == File: // never edited, so a row holds many strokes
				const strokesInRow = 1000
				for rank := 0; err == nil && rank < len(strokes); rank += strokesInRow {
					row := strokes[rank:min(rank+strokesInRow, len(strokes))]
					err = s.exec("INSERT INTO strokes VALUES (?, ?, ?, ?)", note.ID, page, rank, []byte(row.Pack()))
				}
			default:
				err = s.ChangeStrokes(note.ID, page, strokes, nil)
			}
		}
		return err
	})
}

// Page is a page's strokes, in the order of writing.
func (s *Store) Page(note int64, page int) (strokes ink.Strokes, err error) {
	rows, err := all(s, itself[Ink], "SELECT ink FROM strokes WHERE note = ? AND page = ? ORDER BY rank", note, page)
	for _, row := range rows {
		strokes = append(strokes, row.Strokes...)
	}
	return strokes, err
}

// Pages is all of a note's ink.
func (s *Store) Pages(note Note) (pages []ink.Strokes, err error) {
	pages = make([]ink.Strokes, note.Pages)
	for i := 0; err == nil && i < len(pages); i++ {
		pages[i], err = s.Page(note.ID, i)
	}
	return pages, err
}

// jsonColumn scans a column of JSON into the value that it points at.
type jsonColumn struct{ target any }

func (c jsonColumn) Scan(column any) error {
	text, _ := column.(string)
	return json.Unmarshal([]byte(text), c.target)
}

// Fixes lists a note's fixes, the oldest first.
func (s *Store) Fixes(note int64) ([]Fix, error) {
	return all(s, func(f *Fix) []any { return []any{jsonColumn{&f.Strokes}, &f.Text} }, "SELECT strokes, text FROM fixes WHERE note = ? ORDER BY rowid", note)
}

// AddFix takes the place of the fixes that share a stroke with it.
func (s *Store) AddFix(note int64, fix Fix) error {
	strokes, _ := json.Marshal(slices.Sorted(slices.Values(fix.Strokes))) // a list of numbers cannot fail
	return s.Atomically(func(s *Store) error {
		return cmp.Or(
			s.exec("DELETE FROM fixes WHERE note = ? AND EXISTS (SELECT 1 FROM json_each(strokes) WHERE value IN (SELECT value FROM json_each(?)))", note, string(strokes)),
			s.exec("INSERT INTO fixes VALUES (?, ?, ?)", note, string(strokes), fix.Text),
			s.exec("UPDATE notes SET "+changed+" WHERE id = ?", note))
	})
}
