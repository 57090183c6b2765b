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
	"inkfit/models"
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
		return cmp.Or(s.ReplaceInk(note, Inks(document)), saveText(s, note, pages, tag))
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

// Refresh reads again the notes whose ink, fixes or model have changed since their text was stored.
// It loads a model only where some note is due. A note whose pack is gone or damaged keeps its
// text, so that one language never stops a search of the rest.
func (l *Library) Refresh(ctx context.Context) error {
	notes, err := l.Home.Notes(l.Writer.ID)
	if err != nil {
		return err
	}
	var due []store.Note
	tags, pages := map[string]string{}, 0
	for _, note := range notes {
		if _, known := tags[note.Language]; !known {
			if tags[note.Language], err = l.Home.Tag(personalize.In(l.Writer, note.Language)); err != nil && !isPackFault(err) {
				return err
			}
		}
		if tag := tags[note.Language]; tag != "" && tag != note.ReadWith {
			due, pages = append(due, note), pages+note.Pages
		}
	}
	whole, done := l.Progress, 0
	defer func() { l.Progress = whole }()
	for _, note := range due {
		if whole != nil {
			l.Progress = func(share float64) { whole((float64(done) + share*float64(note.Pages)) / float64(max(1, pages))) }
		}
		if err := l.refresh(ctx, note); err != nil && !isPackFault(err) {
			return err
		}
		done += note.Pages
	}
	return nil
}

func isPackFault(err error) bool {
	return errors.Is(err, models.ErrUnknownLanguage) || errors.Is(err, models.ErrDamagedPack)
}

func (l *Library) refresh(ctx context.Context, note store.Note) error {
	pages, tag, err := l.readStored(ctx, note)
	if err != nil {
		return err
	}
	return l.Home.Atomically(func(s *store.Store) error {
		// A note that changed while it was read stays due.
		now, err := s.Note(note.ID)
		if err == nil && now.ReadWith == note.ReadWith && now.Language == note.Language {
			return saveText(s, note, pages, tag)
		} else if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		return err
	})
}

// SetLanguage changes the language that a stored note is read in. Its fixes stay.
func SetLanguage(home *personalize.Home, id int64, language string) error {
	return home.Atomically(func(s *store.Store) error {
		note, err := s.Note(id)
		if err == nil {
			note.Language = language
			_, err = s.SaveNote(note)
		}
		return cmp.Or(err, s.MarkRead(id, ""))
	})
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
