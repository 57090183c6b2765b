package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/personalize/report"
)

func (a *app) showLexicon() {
	writer := a.writer
	edit := func(work func() error) {
		a.change(work, func() {
			a.reloadModel()
			a.showLexicon()
		})
	}
	load(a, func() ([]string, error) { return a.home.Lexicon(writer.ID) }, func(words []string) {
		entry := &widget.Entry{PlaceHolder: "Type a word to find it, or names and jargon to add, with spaces between them"}
		entry.OnSubmitted = func(text string) {
			edit(func() error { return a.home.AddWords(writer.ID, personalize.LexiconWords(text)) })
		}
		fromFile := widget.NewButton("Add from a text file…", func() {
			a.askOpen(func(path string) {
				edit(func() error {
					text, err := format.ReadText(path, personalize.MaxLexiconBytes)
					if err != nil {
						return err
					}
					return a.home.AddWords(writer.ID, personalize.LexiconWords(text))
				})
			})
		})
		content := emptyState("No words of your own yet", "Names and jargon that you add here are read more surely. Words that you fix in notes join them.")
		if len(words) > 0 {
			content = narrowedList(words, entry, 38, func(word string) string { return word }, func(word string) fyne.CanvasObject {
				return row(oneLine(word), widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
					edit(func() error { return a.home.RemoveWords(writer.ID, []string{word}) })
				}))
			}, nil)
		}
		a.present(page(content, heading("Lexicon: "+report.Count(len(words), "word")),
			row(entry, primaryButton("Add", func() { entry.OnSubmitted(entry.Text) }), fromFile)))
		a.window.Canvas().Focus(entry)
	})
}
