package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/personalize"
	"inkfit/personalize/export"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
	"inkfit/store"
)

// editor is an open note: its pages, one below the other.
type editor struct {
	a      *app
	note   store.Note
	fixes  []store.Fix
	pages  []*notePage
	column *fyne.Container
	scroll *container.Scroll
	offer  *widget.Button
}

func (a *app) showNote(id int64, firstPage int) {
	a.enter(notesScreen)
	e, inks := &editor{a: a, column: container.NewVBox()}, []ink.Strokes{}
	a.change(func() (err error) {
		if e.note, err = a.home.Note(id); err != nil {
			return fmt.Errorf("the note cannot be opened: %w", err)
		}
		if e.fixes, err = a.home.Fixes(id); err == nil {
			inks, err = a.home.Pages(e.note)
		}
		return err
	}, func() {
		for _, strokes := range inks {
			e.addPage(strokes)
		}
		e.scroll = container.NewVScroll(e.column)
		e.scroll.OnScrolled = func(fyne.Position) { e.reveal() }
		a.present(page(e.scroll, e.toolbars()...))
		if firstPage < len(e.pages) {
			e.scroll.ScrollToOffset(e.pages[firstPage].view.Position())
		}
		a.onModel = func() {
			e.rereadAll()
			e.checkOffer()
		}
		e.reveal()
		e.checkOffer()
	})
}

func (e *editor) toolbars() []fyne.CanvasObject {
	a, title := e.a, heading(e.note.Name)
	e.offer = primaryButton("", func() {
		e.offer.Hide()
		writer := a.writer
		load(a, func() (personalize.Depth, error) { return a.home.ActiveDepth(writer) }, a.personalize)
	})
	e.offer.Hide()
	actions := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() {
			a.askNoteName(e.note, func(name string) {
				e.note.Name = name
				title.SetText(name)
			})
		}),
		fyne.NewMenuItem("Learn from this page…", e.learnPage),
		fyne.NewMenuItem("Match to copied sentences…", e.matchSentences),
		fyne.NewMenuItemSeparator(),
	}
	for _, kind := range export.Formats {
		actions = append(actions, fyne.NewMenuItem("Export as ."+kind+"…", func() { e.export(kind) }))
	}
	more := widget.NewButtonWithIcon("More", theme.MoreVerticalIcon(), nil)
	more.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", actions...), a.window.Canvas(), fyne.NewPos(0, more.Size().Height), more)
	}
	copyText := widget.NewButtonWithIcon("Copy text", theme.ContentCopyIcon(), func() {
		e.withReading(func(pages []notes.Page) {
			fyne.CurrentApp().Clipboard().SetContent(strings.TrimSpace(notes.Text(pages)))
			a.say("The note's text is on the clipboard.")
		})
	})
	var tools fyne.CanvasObject = oneLine("From " + e.note.Source)
	if e.note.Kind == store.Written {
		buttons := a.inkTools(func() { e.pageInView().pad.Clear() })
		buttons.Add(widget.NewButtonWithIcon("Add page", theme.ContentAddIcon(), func() {
			e.addPage(nil)
			e.scroll.Refresh()
			e.scroll.ScrollToOffset(e.pages[len(e.pages)-1].view.Position())
			e.reveal()
		}))
		tools = buttons
	}
	hint := &widget.Label{Text: "Click a word to fix or confirm it. Doubtful ones are orange.", Importance: widget.LowImportance}
	return []fyne.CanvasObject{row(title, e.offer, copyText, more), row(tools, hint)}
}

func (e *editor) addPage(strokes ink.Strokes) {
	p := newNotePage(e, len(e.pages), strokes)
	e.pages, e.column.Objects = append(e.pages, p), append(e.column.Objects, p.view)
}

// reveal builds the pages that are in view, and lets go of a file's pages that are not.
func (e *editor) reveal() {
	for _, p := range e.pages {
		top := p.view.Position().Y - e.scroll.Offset.Y
		p.setShown(top < e.scroll.Size().Height+pageHeight/2 && top+p.view.Size().Height > -pageHeight/2)
	}
}

func (e *editor) pageInView() *notePage {
	for _, p := range e.pages {
		if p.view.Position().Y+p.view.Size().Height > e.scroll.Offset.Y+e.scroll.Size().Height/2 {
			return p
		}
	}
	return e.pages[len(e.pages)-1]
}

func (e *editor) rereadAll() {
	for _, p := range e.pages {
		p.read()
	}
}

func (e *editor) fix(line notes.Line, strokes []int64, text string) {
	note := e.note
	load(e.a, func() ([]store.Fix, error) {
		if err := notes.Fix(e.a.home, note, line, strokes, text); err != nil {
			return nil, err
		}
		return e.a.home.Fixes(note.ID)
	}, func(fixes []store.Fix) {
		e.fixes = fixes
		e.a.reloadModel() // the lexicon has grown
	})
}

// checkOffer offers to learn once enough fixes have gathered.
func (e *editor) checkOffer() {
	writer := e.a.writer
	load(e.a, func() (int, error) { return e.a.home.NewExamples(writer) }, func(count int) {
		e.offer.Text, e.offer.Hidden = "Learn from "+report.Count(count, "new example"), count < personalize.WorthLearning
		e.a.body.Refresh()
	})
}

// withReading reads the whole note.
func (e *editor) withReading(use func([]notes.Page)) {
	note, model, library := e.note, e.a.model, notes.Library{Home: e.a.home}
	e.a.change(func() error { return nil }, func() { // after the strokes that are still being saved
		compute(e.a, func() (pages []notes.Page, err error) {
			if library.Model, err = model.load(); err == nil {
				note, err = library.Home.Note(note.ID)
			}
			if err != nil {
				return nil, err
			}
			return library.Read(context.Background(), note)
		}, use)
	})
}

func (e *editor) export(kind string) {
	note := e.note
	if note.Kind == store.File {
		note.Name = strings.TrimSuffix(note.Name, filepath.Ext(note.Source))
	}
	e.withReading(func(pages []notes.Page) {
		e.a.askSave(note.Name+"."+kind, func(path string) error { return export.Save(path, kind, pages, note.Source) })
	})
}

func (e *editor) learnPage() {
	a, note, p := e.a, e.note, e.pageInView()
	a.confirm(fmt.Sprintf("Learn from page %d?", p.number+1),
		"Every line of the page becomes an example of your hand, labelled with the text beside it. Fix any wrong words first.", "The text is right", func() {
			lines := p.lines
			load(a, func() (int, error) { return notes.LearnLines(a.home, note, lines) }, e.announceLines)
		})
}

func (e *editor) matchSentences() {
	a, writer, note := e.a, e.a.writer, e.note
	a.askOpen(func(path string) {
		e.withReading(func(pages []notes.Page) {
			load(a, func() (int, error) {
				sentences, err := notes.ReadSentences(path)
				if err != nil {
					return 0, err
				}
				lines, _ := notes.Label(pages, sentences)
				result, err := a.home.Import(writer.Name, note.Language, lines)
				return result.Added, err
			}, e.announceLines)
		})
	})
}

func (e *editor) announceLines(count int) {
	e.a.say("Added " + report.Count(count, "line") + " to learn from. They are under Lines.")
	e.checkOffer()
}
