package notes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/store"
)

// Library is one writer's stored notes, with the model that reads them. The zero writer has the
// notes that belong to nobody.
type Library struct {
	Home     *personalize.Home
	Writer   store.Writer
	Model    personalize.Model
	Progress func(share float64) // of the note being read; may be nil
}

// Files lists the note files at a path: itself, or all within a folder that is not hidden.
func Files(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // reading it will say what is wrong
	}
	var failures []error
	// The slash follows a folder that is itself a link.
	_ = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		hidden := err == nil && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(file) != filepath.Clean(path)
		switch {
		case err != nil:
			failures = append(failures, err)
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case !hidden && !entry.IsDir() && (format.IsNoteName(file) || format.IsBundle(file)) && !strings.Contains(entry.Name(), ".autosave."):
			files = append(files, file)
		}
		return nil
	})
	return files, errors.Join(failures...)
}

// Add stores a note file with its text, or brings it up to date and keeps its fixes. It does
// nothing, and says so, if neither the file nor the model has changed.
func (l Library) Add(ctx context.Context, path, language string) (note store.Note, changed bool, err error) {
	source, err := filepath.Abs(path)
	if err != nil {
		return note, false, err
	}
	digest, err := format.Digest(path)
	if err != nil {
		return note, false, err
	}
	tag, err := l.Model.Tag()
	if err != nil {
		return note, false, err
	}
	if note, err = l.Home.FileNote(l.Writer.ID, source); errors.Is(err, store.ErrNotFound) {
		note = store.Note{Writer: l.Writer.ID, Kind: store.File, Name: filepath.Base(path), Source: source}
	} else if err != nil {
		return note, false, err
	}
	if language, err = personalize.Language(l.Home.Pack, cmp.Or(language, note.Language), l.Writer); err != nil {
		return note, false, err
	}
	if note.Digest == digest && note.ReadWith == tag && note.Language == language {
		return note, false, nil
	}
	document, err := format.Read(path)
	if err != nil {
		return note, false, err
	}
	note.Language, note.Digest, note.Pages = language, digest, len(document.Pages)
	pages, err := l.read(ctx, note, document)
	if err != nil {
		return note, false, err
	}
	return note, true, l.Home.Atomically(func(s *store.Store) error {
		if stored, err := s.FileNote(l.Writer.ID, source); err == nil {
			note.ID = stored.ID // another process may have added it meanwhile
		}
		if note, err = s.SaveNote(note); err != nil {
			return err
		}
		return cmp.Or(s.ReplaceInk(note, Inks(document)), saveText(s, note, pages, tag))
	})
}

func (l Library) read(ctx context.Context, note store.Note, document format.Document) ([]Page, error) {
	fixes, err := l.Home.Fixes(note.ID)
	if err != nil {
		return nil, err
	}
	lines, err := l.Model.NewReader(note.Language)
	if err != nil {
		return nil, err
	}
	defer lines.Close()
	return NewReader(lines).ReadDocument(ctx, document, fixes, l.Progress)
}

// Read reads a stored note, with its fixes.
func (l Library) Read(ctx context.Context, note store.Note) ([]Page, error) {
	inks, err := l.Home.Pages(note)
	if err != nil {
		return nil, err
	}
	document := format.Document{Pages: make([]format.Page, len(inks))}
	for i, strokes := range inks {
		document.Pages[i].Strokes = strokes
	}
	return l.read(ctx, note, document)
}

// Refresh reads again the notes whose ink, fixes or model have changed since their text was stored.
func (l Library) Refresh(ctx context.Context) error {
	tag, err := l.Model.Tag()
	if err != nil {
		return err
	}
	notes, err := l.Home.Notes(l.Writer.ID)
	for i := 0; err == nil && i < len(notes); i++ {
		if notes[i].ReadWith == tag {
			continue
		}
		var pages []Page
		if pages, err = l.Read(ctx, notes[i]); err == nil {
			err = l.Home.Atomically(func(s *store.Store) error {
				// A note that changed while it was read stays due.
				if now, err := s.Note(notes[i].ID); err != nil || now.ReadWith != notes[i].ReadWith {
					return nil //nolint:nilerr // so does nothing for one that was deleted
				}
				return saveText(s, notes[i], pages, tag)
			})
		}
	}
	return err
}

func saveText(s *store.Store, note store.Note, pages []Page, tag string) error {
	for p, page := range pages {
		var lines []store.NoteLine
		for n, line := range page.Lines {
			if line.Text == "" {
				continue
			}
			reading, err := json.Marshal(storedLine(line))
			if err != nil {
				return err
			}
			lines = append(lines, store.NoteLine{Number: n, Text: line.Text, Reading: reading, Terms: terms(line)})
		}
		if err := s.SetPageText(note.ID, p, lines); err != nil {
			return err
		}
	}
	return s.MarkRead(note.ID, tag)
}
