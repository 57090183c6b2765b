package notes

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/store"
)

// Library is one writer's stored notes, with the models that read them. The zero writer has the
// notes that belong to nobody. It is for one goroutine at a time, and must be closed.
type Library struct {
	Home     *personalize.Home
	Writer   store.Writer
	Progress func(share float64) // of the note being read, or the model being rebuilt; may be nil
	Live     bool                // its readers remember lines, for pages that are being written

	readers map[string]*Reader // by language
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
	collate.New(language.Und, collate.Numeric).SortStrings(files) // week 2 before week 10
	return files, errors.Join(failures...)
}

// Add stores a note file with its text, or brings it up to date and keeps its fixes. It does
// nothing, and says so, if neither the file nor the model has changed.
func (l *Library) Add(ctx context.Context, path, language string) (note store.Note, changed bool, err error) {
	source, err := filepath.Abs(path)
	if err != nil {
		return note, false, err
	}
	digest, err := format.Digest(path)
	if err != nil {
		return note, false, err
	}
	if note, err = l.Home.FileNote(l.Writer.ID, source); errors.Is(err, store.ErrNotFound) {
		note = store.Note{Writer: l.Writer.ID, Kind: store.File, Name: filepath.Base(path), Source: source}
	} else if err != nil {
		return note, false, err
	}
	writer := personalize.In(l.Writer, cmp.Or(language, note.Language))
	tag, err := l.Home.Tag(writer)
	if err != nil {
		return note, false, err
	}
	if note.Digest == digest && note.ReadWith == tag && note.Language == writer.Language {
		return note, false, nil
	}
	document, err := format.Read(path)
	if err != nil {
		return note, false, err
	}
	note.Language, note.Digest, note.Pages = writer.Language, digest, len(document.Pages)
	pages, tag, err := l.read(ctx, note, document)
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
		return cmp.Or(s.ReplaceInk(note, Inks(document)), saveText(s, note, 0, pages, tag))
	})
}

// read also gives the tag of the model that did the reading.
func (l *Library) read(ctx context.Context, note store.Note, document format.Document) (pages []Page, tag string, err error) {
	fixes, err := l.Home.Fixes(note.ID)
	if err != nil {
		return nil, "", err
	}
	reader, err := l.Reader(ctx, note.Language)
	if err != nil {
		return nil, "", err
	}
	if tag, err = reader.Model.Tag(); err == nil {
		pages, err = reader.ReadDocument(ctx, document, fixes, l.Progress)
	}
	return pages, tag, err
}

func (l *Library) readStored(ctx context.Context, note store.Note) ([]Page, string, error) {
	inks, err := l.Home.Pages(note)
	if err != nil {
		return nil, "", err
	}
	document := format.Document{Pages: make([]format.Page, len(inks))}
	for i, strokes := range inks {
		document.Pages[i].Strokes = strokes
	}
	return l.read(ctx, note, document)
}

// Read reads a stored note, with its fixes.
func (l *Library) Read(ctx context.Context, note store.Note) ([]Page, error) {
	pages, _, err := l.readStored(ctx, note)
	return pages, err
}
