package notes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"inkfit/models"
	"inkfit/personalize"
	"inkfit/store"
)

// RefreshAll brings up to date the stored text of one writer's notes or, for the zero writer, of
// all.
func RefreshAll(ctx context.Context, home *personalize.Home, writer store.Writer, progress func(share float64)) error {
	writers := []store.Writer{writer}
	if writer.ID == 0 {
		named, err := home.Writers()
		if writers = append(writers, named...); err != nil {
			return err
		}
	}
	for _, writer := range writers {
		library := Library{Home: home, Writer: writer, Progress: progress}
		err := library.Refresh(ctx)
		if library.Close(); err != nil {
			return err
		}
	}
	return nil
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
			return saveText(s, note, 0, pages, tag)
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

// StorePage follows a fix to one page of a file, so that the next search need not read all the
// others again. before is the note as it was before that fix, and fixes are its fixes after it. It
// does nothing if the note was due already, or has changed again.
func (r *Reader) StorePage(ctx context.Context, home *personalize.Home, before store.Note, page int, fixes []store.Fix) error {
	tag, err := r.Model.Tag()
	if err != nil || before.ReadWith != tag {
		return err
	}
	strokes, err := home.Page(before.ID, page)
	if err != nil {
		return err
	}
	lines, err := r.ReadPage(ctx, strokes, fixes)
	if err != nil {
		return err
	}
	return home.Atomically(func(s *store.Store) error {
		now, err := s.Note(before.ID)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		stored, failure := s.Fixes(before.ID)
		if err = cmp.Or(err, failure); err != nil || now.Digest != before.Digest || now.Language != before.Language || !reflect.DeepEqual(stored, fixes) {
			return err
		}
		return saveText(s, before, page, []Page{{lines}}, tag)
	})
}

func saveText(s *store.Store, note store.Note, first int, pages []Page, tag string) error {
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
		if err := s.SetPageText(note.ID, first+p, lines); err != nil {
			return err
		}
	}
	return s.MarkRead(note.ID, tag)
}
