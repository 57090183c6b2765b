package store

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"

	"inkfit/ink"
	"inkfit/ink/format"
)

const (
	archiveVersion = 1
	// MaxArchiveBytes is the most that an exported writer or study may unpack to.
	MaxArchiveBytes = 1 << 29
)

type envelope[T any] struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Content T      `json:"content"`
}

// WriteArchive saves content as gzipped JSON, marked with its kind and version.
func WriteArchive(path, kind string, content any) error {
	data, err := json.Marshal(envelope[any]{"inkfit " + kind, archiveVersion, content})
	if err == nil && len(data) > MaxArchiveBytes {
		err = fmt.Errorf("%s: the %s is larger than the limit of %d MiB for one file; copy the home folder instead", path, kind, MaxArchiveBytes>>20)
	}
	if err != nil {
		return err
	}
	return format.WriteFile(path, func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		_, err := packed.Write(data)
		return cmp.Or(err, packed.Close())
	})
}

// ReadArchive is the inverse of WriteArchive.
func ReadArchive(path, kind string, content any) error {
	data, err := format.ReadText(path, MaxArchiveBytes)
	if err != nil {
		return err
	}
	var outer envelope[json.RawMessage]
	if err := json.Unmarshal([]byte(data), &outer); err != nil || outer.Format != "inkfit "+kind {
		return fmt.Errorf("%s: not a %s exported by inkfit", path, kind)
	}
	if outer.Version > archiveVersion {
		return fmt.Errorf("%s: exported by a newer inkfit; update inkfit to open it", path)
	}
	if err := json.Unmarshal(outer.Content, content); err != nil {
		return fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return nil
}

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
	a := writerArchive{Writer: writer}
	err := s.Atomically(func(s *Store) error {
		var notes []Note
		var failures [4]error
		a.Lines, failures[0] = s.Lines(writer.ID)
		a.Lexicon, failures[1] = s.Lexicon(writer.ID)
		a.Runs, failures[2] = all(s, runColumns, "SELECT id, pack, active, report, weights FROM runs WHERE writer = ? ORDER BY id", writer.ID)
		notes, failures[3] = all(s, noteColumns, selectNotes+"WHERE writer = ? ORDER BY id", writer.ID)
		return cmp.Or(cmp.Or(failures[:]...), each(s, notes, func(s *Store, note Note) error {
			pages, err := s.Pages(note)
			fixes, failure := s.Fixes(note.ID)
			archived := noteArchive{Note: note, Fixes: fixes}
			for _, page := range pages {
				archived.Ink = append(archived.Ink, page.Pack())
			}
			a.Notes = append(a.Notes, archived)
			return cmp.Or(err, failure)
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
	}
	archived.Writer, archived.Pages = writer, len(pages)
	note, err := s.SaveNote(archived.Note)
	if err != nil {
		return err
	}
	return cmp.Or(s.ReplaceInk(note, pages), each(s, archived.Fixes, func(s *Store, fix Fix) error { return s.AddFix(note.ID, fix) }))
}
