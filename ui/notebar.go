package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink/format"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/export"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
	"inkfit/store"
)

// noteBar is the two rows of buttons above an open note.
type noteBar struct {
	*editor
	view                *fyne.Container
	title               *widget.Label
	learn, enrol, place *widget.Button
}

func newNoteBar(e *editor) *noteBar {
	a, b := e.a, &noteBar{editor: e, title: heading(e.note.Name)}
	b.learn = primaryButton("", func() {
		b.learn.Hide()
		writer := e.writer()
		load(a, func() (personalize.Depth, error) { return a.home.ActiveDepth(writer) }, func(depth personalize.Depth) { a.personalize(writer, depth) })
	})
	b.enrol = primaryButton("Starter model: teach it your hand", func() { a.setLanguage(e.note.Language, teachScreen) })
	b.learn.Hidden, b.enrol.Hidden = true, true
	b.place = &widget.Button{Importance: widget.LowImportance, OnTapped: b.askPage}
	language := a.languagePicker(e.note.Language, func(code string) {
		id := e.note.ID
		a.change(func() error { return notes.SetLanguage(a.home, id, code) }, func() {
			e.note.Language = code
			a.onModel()
		})
	})
	copyText := widget.NewButtonWithIcon("Copy text", theme.ContentCopyIcon(), func() {
		e.withReading(func(pages []notes.Page) {
			fyne.CurrentApp().Clipboard().SetContent(strings.TrimSpace(notes.Text(pages)))
			a.say("The note's text is on the clipboard.")
		})
	})
	b.view = container.NewVBox(row(b.title, b.enrol, b.learn, language, copyText, b.moreButton()),
		row(b.tools(), b.place, aside("Click a word to fix or confirm it. Doubtful ones are orange.")))
	return b
}

// tools are the pen's for a written note. A file has its path, and an offer to read it again if it has changed.
func (b *noteBar) tools() fyne.CanvasObject {
	a, note := b.a, b.note
	if note.Kind == store.Written {
		buttons := a.inkTools(func() {
			if p := b.pageInView(); p.pad != nil {
				p.pad.Clear()
			}
		})
		buttons.Add(widget.NewButtonWithIcon("Add page", theme.ContentAddIcon(), func() {
			b.addPage()
			b.scroll.Refresh()
			b.goTo(len(b.pages)-1, 0)
		}))
		return buttons
	}
	update := primaryButton("The file has changed: read it again", func() { a.openFiles([]string{note.Source}) })
	update.Hide()
	compute(a, func() (bool, error) {
		digest, err := format.Digest(note.Source)
		return err == nil && digest != note.Digest, nil // the stored ink outlives its file
	}, func(changed bool) {
		update.Hidden = !changed
		b.view.Refresh()
	})
	return row(oneLine("From "+note.Source), update)
}

func (b *noteBar) moreButton() *widget.Button {
	actions := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() {
			b.a.askNoteName(b.note, func(name string) {
				b.note.Name = name
				b.title.SetText(name)
			})
		}),
		fyne.NewMenuItem("Learn from this page…", b.learnPage),
		fyne.NewMenuItem("Match to copied sentences…", b.matchSentences),
		fyne.NewMenuItemSeparator(),
	}
	for _, kind := range export.Formats {
		actions = append(actions, fyne.NewMenuItem("Export as ."+kind+"…", func() { b.export(kind) }))
	}
	more := widget.NewButtonWithIcon("More", theme.MoreVerticalIcon(), nil)
	more.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", actions...), b.a.window.Canvas(), fyne.NewPos(0, more.Size().Height), more)
	}
	return more
}

func (b *noteBar) showPlace() {
	text := ""
	if len(b.pages) > 1 {
		text = fmt.Sprintf("Page %d of %d", b.pageInView().number+1, len(b.pages))
	}
	if text != b.place.Text {
		b.place.Text = text
		b.view.Refresh()
	}
}

func (b *noteBar) askPage() {
	if len(b.pages) > 1 {
		number := wholeNumberEntry(strconv.Itoa(b.pageInView().number + 1))
		b.a.form("Go to a page", "Go", func() { b.goTo(wholeNumber(number)-1, 0) }, number, widget.NewFormItem("Page", number))
	}
}

// checkOffers offers to learn once enough fixes have gathered, and until then to enrol with a starter model.
func (b *noteBar) checkOffers() {
	writer, home := b.writer(), b.a.home
	var count int
	var untaught bool
	b.a.change(func() (err error) {
		if count, err = home.NewExamples(writer); err == nil {
			untaught, err = home.Untaught(writer)
		}
		if errors.Is(err, models.ErrUnknownLanguage) {
			return nil // reading the page says so
		}
		return err
	}, func() {
		b.learn.Text, b.learn.Hidden = "Learn from "+report.Count(count, "new example"), count < personalize.WorthLearning
		b.enrol.Hidden = !untaught || !b.learn.Hidden
		b.view.Refresh()
	})
}

func (b *noteBar) export(kind string) {
	note := b.note
	if note.Kind == store.File {
		note.Name = strings.TrimSuffix(note.Name, filepath.Ext(note.Source))
	}
	b.withReading(func(pages []notes.Page) {
		b.a.askSave(note.Name+"."+kind, func(path string) error { return export.Save(path, kind, pages, note.Source) })
	})
}

func (b *noteBar) learnPage() {
	if len(b.pages) == 0 {
		return
	}
	a, note, p := b.a, b.note, b.pageInView()
	a.confirm(fmt.Sprintf("Learn from page %d?", p.number+1),
		"Every line of the page becomes an example of your hand, labelled with the text beside it. Fix any wrong words first.", "The text is right", func() {
			lines := p.lines
			load(a, func() (int, error) { return notes.LearnLines(a.home, note, lines) }, b.announceLines)
		})
}

func (b *noteBar) matchSentences() {
	a, writer := b.a, b.writer()
	a.askOpen(func(path string) {
		b.withReading(func(pages []notes.Page) {
			load(a, func() (int, error) {
				sentences, err := notes.ReadSentences(path)
				if err != nil {
					return 0, err
				}
				lines, _ := notes.Label(pages, sentences)
				result, err := a.home.Import(writer.Name, writer.Language, lines)
				return result.Added, err
			}, b.announceLines)
		})
	})
}

func (b *noteBar) announceLines(count int) {
	b.a.say("Added " + report.Count(count, "line") + " to learn from. They are under Lines.")
	b.checkOffers()
}
