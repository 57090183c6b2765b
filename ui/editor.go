package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/models"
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
	enrol  *widget.Button
	top    *fyne.Container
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
		e.top = container.NewVBox(e.toolbars()...)
		a.present(page(e.scroll, e.top))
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
		writer := e.writer()
		load(a, func() (personalize.Depth, error) { return a.home.ActiveDepth(writer) }, func(depth personalize.Depth) { a.personalize(writer, depth) })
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
	e.enrol = primaryButton("Starter model: teach it your hand", func() { a.setLanguage(e.note.Language, teachScreen) })
	e.enrol.Hide()
	language := a.languagePicker(e.note.Language, func(code string) {
		id := e.note.ID
		a.change(func() error { return notes.SetLanguage(a.home, id, code) }, func() {
			e.note.Language = code
			a.onModel()
		})
	})
	return []fyne.CanvasObject{row(title, e.enrol, e.offer, language, copyText, more), row(tools, aside("Click a word to fix or confirm it. Doubtful ones are orange."))}
}

// writer is the note's owner, in the note's language.
func (e *editor) writer() store.Writer { return personalize.In(e.a.writer, e.note.Language) }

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

// checkOffer offers to learn once enough fixes have gathered, and until then to enrol with a starter model.
func (e *editor) checkOffer() {
	writer, home := e.writer(), e.a.home
	var count int
	var untaught bool
	e.a.change(func() (err error) {
		if count, err = home.NewExamples(writer); err == nil {
			untaught, err = home.Untaught(writer)
		}
		return map[bool]error{false: err}[errors.Is(err, models.ErrUnknownLanguage)] // reading the page says so
	}, func() {
		e.offer.Text, e.offer.Hidden = "Learn from "+report.Count(count, "new example"), count < personalize.WorthLearning
		e.enrol.Hidden = !untaught || !e.offer.Hidden
		e.top.Refresh()
	})
}

// withReading reads the whole note.
func (e *editor) withReading(use func([]notes.Page)) {
	a, id, visit := e.a, e.note.ID, e.a.visit
	library := notes.Library{Home: a.home, Writer: a.writer}
	var pages []notes.Page
	read := func(ctx context.Context, progress func(float64)) error {
		defer library.Close()
		note, err := a.home.Note(id)
		if library.Progress = progress; err == nil {
			pages, err = library.Read(ctx, note)
		}
		return err
	}
	done := func() {
		if visit == a.visit {
			use(pages)
		}
	}
	// A short note must not wait for a running job, and a long one must not look like a hang.
	const manyPages = 20
	if len(e.pages) > manyPages {
		a.runJob("Reading "+e.note.Name, read, done)
	} else {
		a.afterSaves(func() { a.compute(func() error { return read(context.Background(), nil) }, done) })
	}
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
