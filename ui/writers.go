package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/store"
)

func (a *app) showWriters() {
	add := primaryButton("Add a writer", func() {
		name, language := &widget.Entry{}, models.DefaultLanguage
		a.form("Add a writer", "Add", func() { a.addWriter(name.Text, language) }, name,
			widget.NewFormItem("Name", name), widget.NewFormItem("Language", a.languagePicker(language, func(code string) { language = code })))
	})
	restore := widget.NewButton("Restore from a file…", func() { a.askOpen(func(path string) { a.restoreWriter(path, "") }) })
	load(a, a.home.Writers, func(writers []store.Writer) {
		if len(writers) == 0 {
			a.present(emptyState("No writers yet", "Each person who uses this computer gets their own lines, model and notes.", add, restore))
			return
		}
		find := &widget.Entry{PlaceHolder: "Find by name"}
		a.present(page(narrowedList(writers, find, 44, func(w store.Writer) string { return w.Name }, a.writerRow, nil),
			row(heading(report.Count(len(writers), "writer")), sized(200, 0, find), restore, add)))
	})
}

func (a *app) restoreWriter(path, name string) {
	var writer store.Writer
	var taken bool
	a.change(func() (err error) {
		if writer, err = a.home.RestoreWriter(path, name); errors.Is(err, store.ErrNameTaken) {
			taken, err = true, nil
		}
		return err
	}, func() {
		if taken {
			a.askText("A writer here already has that name", "Restore as", name, func(name string) { a.restoreWriter(path, name) })
		} else {
			a.switchWriter(writer.Name, writersScreen)
		}
	})
}

func (a *app) writerRow(w store.Writer) fyne.CanvasObject {
	name := oneLine(w.Name)
	name.TextStyle.Bold = w.ID == a.writer.ID
	return row(name, aside(report.Count(w.Lines, "line")),
		widget.NewButton("Switch to", func() { a.switchWriter(w.Name, writersScreen) }),
		widget.NewButton("Rename", func() {
			a.askText("Rename the writer", "Name", w.Name, func(name string) {
				if ink.CleanText(name) != w.Name {
					a.change(func() error { return a.home.RenameWriter(w.ID, name) }, func() { a.switchWriter("", writersScreen) })
				}
			})
		}),
		widget.NewButton("Export…", func() {
			a.askSave(w.Name+".inkfit-writer", func(path string) error { return a.home.ExportWriter(w, path) })
		}),
		widget.NewButton("Delete…", func() {
			a.confirm("Delete this writer?", w.Name+"'s lines, models, lexicon and notes will be erased for good.", "Delete for good", func() {
				a.change(func() error { return a.home.DeleteWriter(w.ID) }, func() { a.switchWriter("", writersScreen) })
			})
		}))
}
