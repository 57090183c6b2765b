package ui

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/personalize/notes"
	"inkfit/personalize/report"
	"inkfit/store"
)

func (a *app) showNotes() {
	writer := a.writer
	load(a, func() ([]store.Note, error) { return a.home.Notes(writer.ID) }, func(stored []store.Note) {
		a.primary = a.newNote
		open, create := widget.NewButton("Open a note file…", a.askNoteFile), primaryButton("New note", a.newNote)
		folder := widget.NewButton("Add a folder…", a.askNoteFolder)
		if len(stored) == 0 {
			a.present(emptyState("No notes yet", "Write a note here and watch it turn into text, or drop in a file from Xournal++, Rnote or a reMarkable.", create, open, folder))
			return
		}
		find := &widget.Entry{PlaceHolder: "Find by name"}
		rows := narrowedList(stored, find, 44, func(note store.Note) string { return note.Name }, a.noteRow, func(note store.Note) { a.showNote(note.ID) })
		a.present(page(rows, row(heading(report.Count(len(stored), "note")), sized(200, 0, find), folder, open, create)))
	})
}

func (a *app) noteRow(note store.Note) fyne.CanvasObject {
	details, consequence := report.Count(note.Pages, "page"), "Its ink will be erased for good."
	if note.Kind == store.File {
		details, consequence = details+", from a file", "Your fixes to it will be erased. The file itself stays."
	}
	return row(oneLine(note.Name), aside(details),
		widget.NewButton("Open", func() { a.showNote(note.ID) }),
		widget.NewButton("Rename", func() { a.askNoteName(note, func(string) { a.showNotes() }) }),
		widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
			a.confirm("Delete this note?", note.Name+"\n"+consequence, "Delete", func() {
				a.change(func() error { return a.home.DeleteNote(note.ID) }, a.showNotes)
			})
		}))
}

func (a *app) askNoteName(note store.Note, renamed func(name string)) {
	a.askText("Rename the note", "Name", note.Name, func(name string) {
		a.change(func() error { return a.home.RenameNote(note.ID, name) }, func() { renamed(name) })
	})
}

// needWriter says whether there is none yet, and if so asks for one.
func (a *app) needWriter() bool {
	return a.writer.ID == 0 && a.fail(errors.New("notes belong to a writer; give your name on the welcome screen first"))
}

func (a *app) newNote() {
	if a.needWriter() {
		return
	}
	note := store.Note{Writer: a.writer.ID, Kind: store.Written, Name: "Note of " + time.Now().Format("2 Jan 2006, 15:04"), Language: a.writer.Language, Pages: 1}
	load(a, func() (store.Note, error) { return a.home.SaveNote(note) }, func(note store.Note) { a.showNote(note.ID) })
}

func (a *app) askNoteFile() { a.askOpen(func(path string) { a.openFiles([]string{path}) }) }

func (a *app) askNoteFolder() { a.askFolder(func(path string) { a.openFiles([]string{path}) }) }

// openFiles adds note files and folders of them, and goes on past those that cannot be read.
func (a *app) openFiles(paths []string) {
	if a.inKiosk() || a.needWriter() {
		return
	}
	var added []store.Note
	var failures []error
	var unchanged int
	library, visit := notes.Library{Home: a.home, Writer: a.writer}, a.visit
	a.runJob("Reading", func(ctx context.Context, progress func(float64)) (err error) {
		var files []string
		for _, path := range paths {
			found, err := notes.Files(path)
			files, failures = append(files, found...), append(failures, err)
		}
		defer library.Close()
		for i := 0; err == nil && i < len(files); i++ {
			library.Progress = func(share float64) { progress((float64(i) + share) / float64(len(files))) }
			note, changed, failure := library.Add(ctx, files[i], "")
			if failures, err = append(failures, failure), ctx.Err(); failure == nil {
				if added = append(added, note); !changed {
					unchanged++
				}
			}
		}
		return err
	}, func() {
		if visit == a.visit && len(added) == 1 {
			a.showNote(added[0].ID)
		} else if visit == a.visit {
			a.show(notesScreen)
		}
		a.say(fmt.Sprintf("Read %s; %d unchanged.", report.Count(len(added)-unchanged, "note"), unchanged))
		a.fail(errors.Join(failures...))
	})
}
