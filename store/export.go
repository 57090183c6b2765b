package store

import (
	"cmp"
	"fmt"
	"os"

	"inkfit/ink"
)

type writerArchive struct {
	Writer  Writer        `json:"writer"`
	Lines   []Line        `json:"lines"`
	Lexicon []string      `json:"lexicon"`
	Runs    []Run         `json:"runs"`
	Notes   []noteArchive `json:"notes"`
}

// noteArchive leaves out the note's text, which is read again.
type noteArchive struct {
	Note
	Ink   []ink.Packed `json:"ink"`
	Fixes []Fix        `json:"fixes"`
}

// ExportWriter saves all that is stored of a writer to one file.
func (s *Store) ExportWriter(writer Writer, path string) error {
	own, _ := os.Stat(s.path)
	if target, err := os.Stat(path); err == nil && os.SameFile(own, target) {
		return fmt.Errorf("%s: this is the home's own database; choose another name", path)
	}
	a := writerArchive{Writer: writer}
	err := s.Atomically(func(s *Store) error {
		blobs, err := one(s, itself[int64], `SELECT (SELECT ifnull(sum(length(ink)), 0) FROM lines WHERE writer = ?1)
			+ (SELECT ifnull(sum(length(ink)), 0) FROM notes JOIN strokes ON note = id WHERE writer = ?1)
			+ (SELECT ifnull(sum(length(weights)), 0) FROM runs WHERE writer = ?1) FROM writers WHERE id = ?1`, writer.ID)
		if err != nil || blobs/3*4 > MaxArchiveBytes { // as base64; measured first, so as not to load too much
			return fmt.Errorf("writer %q: %w", writer.Name, cmp.Or(err, errArchiveTooLarge))
		}
		var notes []Note
		var failures [4]error
		a.Lines, failures[0] = s.Lines(writer.ID)
		a.Lexicon, failures[1] = s.Lexicon(writer.ID)
		a.Runs, failures[2] = all(s, runColumns, selectRuns+"WHERE writer = ? ORDER BY id", writer.ID)
		notes, failures[3] = all(s, noteColumns, selectNotes+"WHERE writer = ? ORDER BY id", writer.ID)
		return cmp.Or(cmp.Or(failures[:]...), each(s, notes, func(s *Store, note Note) (err error) {
			archived := noteArchive{Note: note}
			archived.Fixes, err = s.Fixes(note.ID)
			for page := 0; err == nil && page < note.Pages; page++ {
				var strokes ink.Strokes
				strokes, err = s.Page(note.ID, page)
				archived.Ink = append(archived.Ink, strokes.Pack())
			}
			a.Notes = append(a.Notes, archived)
			return err
		}))
	})
	if err != nil {
		return err
	}
	return WriteArchive(path, "writer", a)
}

// RestoreWriter adds an exported writer, under name unless that is "". It never replaces one.
func (s *Store) RestoreWriter(path, name string) (writer Writer, err error) {
	var a writerArchive
	if err := ReadArchive(path, "writer", &a); err != nil {
		return writer, err
	}
	err = s.Atomically(func(s *Store) error {
		if writer, err = s.AddWriter(cmp.Or(name, a.Writer.Name), a.Writer.Language); err != nil {
			return err
		}
		writer.Lines = len(a.Lines)
		return cmp.Or(s.AddLines(writer.ID, a.Lines...), s.AddWords(writer.ID, a.Lexicon),
			each(s, a.Runs, func(s *Store, run Run) error { return s.AddRun(writer.ID, run) }),
			each(s, a.Notes, func(s *Store, note noteArchive) error { return s.restoreNote(writer.ID, note) }))
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return writer, err
}

func (s *Store) restoreNote(writer int64, archived noteArchive) (err error) {
	pages := make([]ink.Strokes, len(archived.Ink))
	for i, packed := range archived.Ink {
		if pages[i], err = packed.Unpack(); err != nil {
			return err
		}
		archived.Ink[i] = nil // so that a large note is not held twice
	}
	archived.Writer, archived.Pages = writer, len(pages)
	note, err := s.SaveNote(archived.Note)
	if err != nil {
		return err
	}
	return cmp.Or(s.ReplaceInk(note, pages), each(s, archived.Fixes, func(s *Store, fix Fix) error { return s.AddFix(note.ID, fix) }))
}
